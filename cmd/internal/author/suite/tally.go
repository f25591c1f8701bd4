package suite

import (
	"slices"

	"lanista/vm/rules/ruleset"
)

// A Tally is the verdicts of a run.
type Tally struct {
	Passed  int       `json:"passed"`
	Failed  int       `json:"failed"`
	Updated int       `json:"updated"`
	Tests   []Verdict `json:"tests"`
}

// A Verdict has no Error if its test passed.
type Verdict struct {
	Name  string `json:"name"`
	Error string `json:"error,omitempty"`
}

// NewTally returns that of a run which has not begun.
func NewTally() Tally { return Tally{Tests: []Verdict{}} }

// Count adds a result.
func (t *Tally) Count(result Result) {
	verdict := Verdict{Name: result.Name}
	if result.Updated {
		t.Updated++
	}
	if result.Err == nil {
		t.Passed++
	} else {
		t.Failed++
		verdict.Error = result.Err.Error()
	}
	t.Tests = append(t.Tests, verdict)
}

// Under returns the results of the tests that were played under one ruleset.
func Under(home ruleset.Home, results []Result) []Result {
	return slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Rules == nil || r.Broken || !r.Rules.Home.Same(home) })
}
