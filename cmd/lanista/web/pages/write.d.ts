// The calls of the Write page, and what it keeps.

interface RuleText { hooks?: (Origin & { name: string; bot?: boolean; about?: string })[] }
type Finding = { file: string; line: number; text: string; note: boolean };
/** A file is the ruleset's own if it has a name. */
type ListedFile = { name?: string; shown: string };
type Preview = { files: ListedFile[]; findings: Finding[]; refused?: Problem[]; changed: Record<string, string>; ruletext?: RuleText; tried?: RuleText };

/** Changes to cells lie on top of the unsaved files. */
type Draft = { view: 'tables' | 'hooks' | 'files'; part: string; file: string; files: Record<string, { last: string; text: string }>; edits: Edits };
interface Kept { draft?: Draft }
