// What a weighing and a tuning send, as the Go types of cmd/internal/api have it.

type Figures = { draw: number; means: Record<string, number>; entrants: { name: string; win: number; means: Record<string, number> }[] };
type Odds = Figures & { margins?: Figures; games?: number };
type Chart = {
  method: string; before: Odds; after: Odds; change: Figures; margins?: Figures;
  parent: string; names: string[]; labels: Record<string, string>; chances: string[];
};
type Ending = { winners: string[]; rounds: number };
type Goldens = { total: number; changed: { name: string; where: string; expected?: string; actual: string; before?: Ending; after?: Ending }[] };
type HeatCell = { side: string; first: string; second: string; win: number; margin?: number; games?: number };
type Tuning = { changes: { path: string; was: string; now: string }[]; reached: boolean; lineups: Odds[]; others?: (Odds | null)[] };
type Tuned = { goals: { within: number }[]; now: Tuning; findings: Tuning[] };

interface News {
  stage?: string; progress?: number; problems?: Problem[]; done?: boolean;
  playable?: boolean; odds?: Chart; goldens?: Goldens; heat?: { kinds: Choice[] }; cell?: HeatCell; tuned?: Tuned;
}
