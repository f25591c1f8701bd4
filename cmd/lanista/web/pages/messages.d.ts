// The Translate page's calls, and what it keeps.

/** A message's texts by plural form. Plain text is `other` alone. */
type Forms = Record<string, string>;

type MessageRow = {
  id: string; group: string; source: Forms; tag?: string; form?: string; optional?: boolean; sentence?: string; placeholders?: string[];
  boxes: string[]; text: Forms; was?: string; examples?: string[]; slips?: { text: string; note?: boolean }[];
};

type Translation = { tag: string; from: string; sources: string[] | null; file: string; plurals: string[]; rows: MessageRow[]; refused: Record<string, Problem> };

/** What has been typed and is not saved yet, by id, with the text that it was typed over. */
type Typed = Record<string, { text: Forms; over: Forms }>;

type Translating = { tag: string; from: string; all: boolean; filter: string; search: string; typed: Record<string, Typed> };

interface Kept { translating?: Translating }
