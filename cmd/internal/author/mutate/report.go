package mutate

// A Report is what became of one ruleset's mutants.
type Report struct {
	Ruleset   string     `json:"ruleset"`
	Changes   int        `json:"changes"`
	Noticed   int        `json:"noticed"`
	OfBots    int        `json:"of_bots"`
	Survivors []Survivor `json:"survivors"`
	Harmless  []Excuse   `json:"harmless"`
	Stale     []Excuse   `json:"stale"`              // they fit no survivor
	Recorded  []string   `json:"recorded,omitempty"` // the games that a search has added
}

// A Survivor is a change that no test notices.
type Survivor struct {
	Path   string `json:"path"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Change string `json:"change"`
}

// Report says how the run stands.
func (r *Run) Report() Report {
	report := Report{
		Ruleset: r.rules.Home.Name, Changes: r.tried, Noticed: r.tried - len(r.survivors) - len(r.harmless), OfBots: r.ofBots,
		Survivors: []Survivor{}, Harmless: append([]Excuse{}, r.harmless...), Stale: append([]Excuse{}, r.stale...),
	}
	for _, m := range r.survivors {
		report.Survivors = append(report.Survivors, Survivor{m.Path, m.Place.File, m.Place.Line, m.Change})
	}
	return report
}

// Fails reports whether a change is neither noticed nor listed as harmless, or is listed wrongly.
func (r Report) Fails() bool { return len(r.Survivors)+len(r.Stale) > 0 }
