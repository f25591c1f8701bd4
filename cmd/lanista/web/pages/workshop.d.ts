// The calls of the shelf and of Write, and what Write keeps.

type Made = { id: string };
type ShelfItem = { id: string; name: string; title: string; summary: string; parents: string[] | null; place: string; shelved: boolean; broken: boolean };
type ShelfView = { folder: string; items: ShelfItem[] };
type Unzipped = Made & { opened: string[]; left: string[] | null };

interface RuleText { hooks?: (Origin & { name: string; bot?: boolean; about?: string })[] }
type Finding = { file: string; line: number; text: string; note: boolean };
/** A file is the ruleset's own if it has a name. */
type ListedFile = { name?: string; shown: string };
type Preview = { files: ListedFile[]; findings: Finding[]; refused?: Problem[]; changed: Record<string, string>; ruletext?: RuleText; tried?: RuleText };

/** Changes to cells lie on top of the unsaved files. */
type Draft = { view: 'tables' | 'hooks' | 'files'; part: string; file: string; files: Record<string, { last: string; text: string }>; edits: Edits };
interface Kept { draft?: Draft }
