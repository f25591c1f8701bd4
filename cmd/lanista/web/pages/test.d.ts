// What the Test page's calls return.

type Verdict = { name: string; error?: string };
type Tally = { passed: number; failed: number; tests: Verdict[] };
type Work = { progress?: number; problems?: Problem[]; done?: boolean };
type TestRun = Work & { own?: Tally; stamps?: Record<string, string>; inherited?: Tally };

type StoryLine = { style: string; text: string; where?: string };
type StoryRow = { then?: StoryLine; now?: StoryLine; same?: boolean };
type Failure = {
  faults?: Problem[]; expected?: string; actual?: string; behind?: StoryLine[];
  rows?: StoryRow[]; typed?: string[]; line?: number; expects?: boolean; stamp?: string;
};

type Reach = Work & {
  coverage?: { items: Record<string, number>; missed: { sort: string; name: string; where: string }[] };
  mutants?: {
    changes: number; noticed: number; survivors: { path: string; file: string; line: number; change: string }[];
    harmless: unknown[]; stale: { name: string; where: string }[];
  };
};

type Keepable = { game: string } | { replay: string; step: number; referee: boolean };
type GoldenDraft = { name: string; secrets?: boolean; claims?: { line: string; text: string; field?: boolean }[] };

// And those of the Replay page.

type ReplayDisplay = Display & {
  name: string; step: number; steps: number; fresh: number; recorded?: boolean; parted?: boolean; open?: boolean; refused?: boolean;
};
type Reason = { sign?: string; label: string; who?: string; how?: string; value: string; where?: string; terms?: Reason[] };
type Why = { at: number; number: number; reason?: Reason; hidden?: boolean };
