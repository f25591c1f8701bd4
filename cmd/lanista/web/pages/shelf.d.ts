// The shelf's calls.

type Made = { id: string };
type ShelfItem = { id: string; name: string; title: string; summary: string; parents: string[] | null; place: string; shelved: boolean; broken: boolean };
type ShelfView = { folder: string; items: ShelfItem[] };
type Unzipped = Made & { opened: string[]; left: string[] | null };
