// The ruleset in hand, and what the frame keeps.

interface Origin { file?: string; line?: number; house?: boolean; change?: string }
interface Cell extends Origin { path: string; value: unknown; toml: string; text: string; was?: Cell }
type RuleOption = Bounds & Cell & { name: string; about?: string };
interface RuleRow extends Origin { key: string; label: string; chance?: number; cells: (Cell | null)[] }
interface RuleTable extends Origin { name: string; kind: string; title: string; roll?: Cell; columns: { key: string; label: string }[]; rows: RuleRow[] }
interface RuleText {
  title: string; summary?: string; language: string; credits?: string[];
  options?: RuleOption[]; tables?: RuleTable[]; modifiers?: RuleTable[]; formulas?: (Cell & { name: string; title: string })[];
  fields?: { fields?: (Bounds & { name: string })[] }[];
}
interface Description {
  run: string; book: string; opened: boolean; preferred: string; version: number; rulesets: Choice[]; id: string; own: boolean; single: boolean;
  language: string; languages: string[]; words: Record<string, string>;
  faults?: Problem[]; ruletext?: RuleText; modes?: Form[]; goldens?: Choice[];
}
interface Store { run: string; page: string; rules: string; lang: string; kept: Record<string, Kept>; secrets: string[] }

interface Page {
  enter(): Promise<unknown>; leave(): void; view(): Child; drawn?(): void;
  /** The changes that it plays by, as --set takes them. */
  changes?(): string[];
}

/** How cells.js draws the rules. */
interface Editing {
  /** By path; an edit that restores a value is dropped. */
  edits?: Edits;
  /** Other edits, which these lie on top of. */
  under?: Edits;
  edited?(): void;
  /** The edits lie on top of the ruleset, where `base` would mean the very formula that is being edited. */
  onTop?: boolean;
  /** Draws values as their text, with no controls. */
  fixed?: boolean;
  /** Goes beside an option, a formula, a row (KIND.TABLE.ROW) or a cell (KIND.TABLE.ROW.COLUMN). */
  mark?(path: string): Child;
  /** These go in an empty cell, at the end of a row, and under a table. */
  blank?(table: RuleTable, row: RuleRow, column: number): Child;
  end?(table: RuleTable, row: RuleRow): Child;
  below?(table: RuleTable): Child;
}
