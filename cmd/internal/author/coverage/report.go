package coverage

import (
	"lanista/cmd/internal/author/suite"
	"lanista/vm/rules/ruleset"
)

// A Report is one ruleset's coverage.
type Report struct {
	Ruleset  string       `json:"ruleset"`
	Items    map[Sort]int `json:"items"`
	Missed   []Miss       `json:"missed"`
	Recorded []string     `json:"recorded,omitempty"` // the games that a search has added
}

// A Miss is an Item that no test reaches.
type Miss struct {
	Sort  Sort   `json:"sort"`
	Name  string `json:"name"`
	Where string `json:"where"`
}

// Of returns what a ruleset's tests reach, each under its own settings.
func Of(rules *ruleset.Ruleset, results []suite.Result) *Coverage {
	c := New(rules)
	for _, result := range results {
		reach, _ := Replay(result.Transcript, result.Rules, true)
		c.count(reach)
		c.known = append(c.known, result.Transcript)
	}
	return c
}

// Report says what has been reached so far.
func (c *Coverage) Report() Report {
	r := Report{Ruleset: c.rules.Home.Name, Items: map[Sort]int{}, Missed: []Miss{}}
	for _, item := range c.Items {
		r.Items[item.Sort]++
	}
	for _, item := range c.Missed() {
		r.Missed = append(r.Missed, Miss{item.Sort, item.Name, item.Place.String()})
	}
	return r
}
