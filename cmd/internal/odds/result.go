package odds

import (
	"lanista/cmd/internal/odds/best"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// A Result is the chance of each end of a game, and the means of the values that its mode reports.
type Result struct {
	Method  string        `json:"method"`
	Players entry.Players `json:"players"` // who chose for each entrant
	Figures
	Unresolved float64        `json:"unresolved"`     // the chance that an exact result did not follow to the end
	Best       *best.Play     `json:"best,omitempty"` // what best play does, in an exact result that has it
	Charts     []Chart        `json:"charts,omitempty"`
	Flags      ruleset.Report `json:"-"` // the values that are true or false, and whose means are so chances

	// The rest is for a simulated result.
	Margins *Figures `json:"margins,omitempty"` // each figure is within its margin, 95 times in 100
	Games   int      `json:"games,omitempty"`
	Seed    *uint64  `json:"seed,omitempty"`
	Lengths []Length `json:"lengths,omitempty"`
	Events  []Event  `json:"events,omitempty"`
	Partial bool     `json:"partial,omitempty"` // it was stopped before all its games were played
	Paired  *Paired  `json:"-"`                 // for each but the first of those that were weighed together
}

// Paired is how a simulated result stands to another on the same dice, which narrow the margins of the change.
type Paired struct {
	Margins Figures // of the change
	Differ  bool    // some game gave the two different figures
}

// Figures are one number for each thing that is measured: its chance or its mean, or else a margin or a change of that.
type Figures struct {
	Draw     float64            `json:"draw"`
	Means    map[string]float64 `json:"means"`
	Entrants []Entrant          `json:"entrants"` // in entry order
}

// An Entrant is one entrant's share of Figures.
type Entrant struct {
	Name  string             `json:"name"`
	Win   float64            `json:"win"`
	Means map[string]float64 `json:"means"`
}

// A Length is how many games lasted so many rounds.
type Length struct {
	Rounds int `json:"rounds"`
	Games  int `json:"games"`
}
