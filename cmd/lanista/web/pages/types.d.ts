// What the calls return, as the Go types of cmd/internal/api have it.

type Choice = { value: string | number | boolean; label: string };
type Problem = { where?: string; text: string; word?: string; entrant?: number };
type Ticket = { id: string; rules: string; event?: boolean };
type ListedGame = Ticket & { name: string; mode?: string; entrants?: string[]; over?: boolean; saved: number };
type Download = { name: string; text: string };

type Bounds = { type: string; choices?: Choice[]; min?: number; max?: number };
type Blank = Bounds & { name: string; label: string; default?: string; secret?: boolean; asked?: boolean };
type Row = { kind: string; cells: Record<string, string>; person: boolean };
type Form = {
  name: string; title: string; about: string; fewest: number; most: number;
  kinds?: Choice[]; fields?: Blank[]; game?: Blank[]; sample: Row[]; sheet?: boolean;
};

type Hex = { label: string; column: number; row: number };
type Badge = { id: string; name: string; mark: string; colour: number; paint?: string; fallen?: boolean };
type Piece = Badge & { hex: Hex; facing?: number; thing?: boolean };
type Terrain = { sign: string; name: string; text: string; look: string; hexes: Hex[] };
type Board = { columns: number; rows: number; hexes: Hex[]; terrain?: Terrain[]; pieces: Piece[]; links?: { from: Hex; to: Hex }[] };
type SheetCell = { field: string; label: string; text: string; flag?: boolean; blank?: boolean };
type Sheet = Badge & { kind?: string; team?: string; playing?: boolean; hex?: Hex; cells?: SheetCell[]; pieces?: Sheet[] };
type Answer = { label: string; hex?: Hex; piece?: string; turn?: number; price?: string; aims?: Hex[] };
type Question = {
  who: string; name: string; text: string; options?: Answer[];
  several?: { min: number; max: number }; hint?: string;
  range?: { min: number; max: number }; dice?: string; from?: Hex; reach?: Hex[];
};
type Scene = { title: string; mode: string; heading?: string; board?: Board; game?: SheetCell[]; sheets: Sheet[]; question?: Question };

type Roll = { who?: string; name?: string; label: string; dice?: string; faces?: number[]; value: string };
type Line = { style: string; at: number; depth?: number; parts?: { text: string; number?: number }[]; rolls?: Roll[] };
type Seat = { id: string; name: string; place?: number; won?: boolean };
type Match = { title: string; entrants: Seat[]; over: boolean };
type Bracket = { knockout: boolean; stages: { title: string; games: Match[]; byes?: Seat[] }[] };
type Display = { scene?: Scene; story: Line[]; earlier?: boolean; bracket?: Bracket; secrets?: boolean; sets?: string[]; faults?: Problem[] };
type PlayDisplay = Display & {
  turn: number; over?: boolean; can_undo?: boolean; can_redo?: boolean; cover?: { viewer: string; name: string };
  holder?: string; refused?: string; unfit?: boolean; notice?: string[]; asks?: boolean; lacks?: string;
  people?: string[]; more?: boolean; event?: boolean; rounds?: number; roster?: string; entrants?: Choice[];
};

// What the page keeps over a reload.

type Lineup = { entrants: Row[]; game: Record<string, string>; sample?: boolean };
type Lineups = { mode: string; byMode: Record<string, Lineup> };
type Edits = Record<string, string>;
type Hand = { game: string; settingUp: boolean };
interface Kept {
  setup: Lineups & { options: Edits; referee: boolean; dice: boolean; seed: string; tried: boolean; opponent?: string };
  game: string;
  settingUp: boolean;
  desk?: Desk;
  replay: { id: string; golden: string; game?: string; step: number; referee: boolean } | null;
  trial: Lineups & { edits: Edits; table: string };
}

// What dom.js draws.

type Props = Record<string, unknown>;
type Tag = { name: string; props: Props; children: (Tag | string)[] };
type Child = Tag | string | number | false | null | undefined | Child[];

// What the Referee page is told, and what it keeps.

type Upload = { name: string; base64: string };
type EntryList = { entrants?: Choice[]; notes?: Problem[]; faults?: Problem[] };
type Desk = Hand & { mode: string; options: Edits; referee: boolean; dice: boolean };
type EventFiles = {
  entries?: Upload; roster?: Upload; new_roster: boolean; newcomers: string;
  today?: Upload; merge: boolean; view: string;
};
