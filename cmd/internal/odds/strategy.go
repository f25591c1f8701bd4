package odds

import (
	"fmt"
	"slices"
	"strings"

	"lanista/cmd/internal/odds/best"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A Strategy is a choice made at entry, as a game of its own: both entrants give a field a value, neither seeing the other's.
type Strategy struct {
	Field  string      `json:"field"`
	Values []string    `json:"values"`
	Scores best.Matrix `json:"scores"` // of the first entrant: its value by row, and the other's by column
	Score  float64     `json:"score"`  // of the first entrant, when both follow their mixes
	Sides  [2]Side     `json:"entrants"`
	Rows   []Row       `json:"rows"`
}

// A Side is one entrant's part in a Strategy.
type Side struct {
	Name   string `json:"name"`
	Values []Pick `json:"values"`
}

// A Pick is one value of the field.
type Pick struct {
	Value       string   `json:"value"`
	Share       float64  `json:"share"`                  // in the best mix
	SameAs      string   `json:"same_as,omitempty"`      // an earlier value that scores alike against each, and has the share of both
	DominatedBy []string `json:"dominated_by,omitempty"` // a value that is never worse, or those of a mix that is always better
}

// StrategyAxes reads FIELD or FIELD=VALUES, and returns the field, and its axis for each of a setup's two entrants.
func StrategyAxes(setup ruleset.Setup, text string) (name string, axes []Axis, err error) {
	name, values, listed := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	var names []string
	for _, field := range setup.Mode.Entrant.Fields {
		names = append(names, field.Name)
	}
	field := setup.Mode.Entrant.Field(name)
	if field != nil && !listed {
		values = valuesOf(field)
	}
	switch {
	case field == nil || field.Fixed:
		err = fmt.Errorf("%q is no field that an entrant chooses; %s", name, fault.Hint(name, names))
	case len(setup.Entrants) != 2:
		err = fmt.Errorf("a strategy is weighed between two entrants, not %d; name two", len(setup.Entrants))
	case values == "":
		err = fmt.Errorf("%s has no list of choices; give the values to try, as in %[1]s=1..5 or %[1]s=this,that", name)
	default:
		axes, err = ParseAxes([]string{setup.Entrants[0].Name + "." + name + "=" + values, setup.Entrants[1].Name + "." + name + "=" + values})
	}
	return name, axes, fault.BadInput(err)
}

func valuesOf(field *state.Field) string {
	switch {
	case field.Choices != nil:
		return strings.Join(field.ChoiceNames(), ",")
	case field.Type == state.BooleanType:
		return "false,true"
	case field.Min != nil && field.Max != nil:
		return fmt.Sprintf("%d..%d", *field.Min, *field.Max)
	}
	return ""
}

// NewStrategy solves a whole sweep of StrategyAxes. A win that both share counts as a draw.
func NewStrategy(field string, values []string, sweep *Sweep) *Strategy {
	s := &Strategy{Field: field, Values: values, Rows: sweep.Rows}
	for line := range slices.Chunk(sweep.Rows, len(values)) {
		var scores []float64
		for _, cell := range line {
			scores = append(scores, (1+cell.Entrants[0].Win-cell.Entrants[1].Win)/2)
		}
		s.Scores = append(s.Scores, scores)
	}
	mixes := s.Scores.Mixes()
	s.Score, _ = s.Scores.Bounds(mixes)
	for side, scores := range []best.Matrix{s.Scores, s.Scores.Turned()} {
		s.Sides[side].Name = sweep.Rows[0].Entrants[side].Name
		for i, value := range values {
			pick := Pick{Value: value, Share: mixes[side][i]}
			if twin := scores.Twin(i); twin < i {
				s.Sides[side].Values[twin].Share += pick.Share
				pick.Share, pick.SameAs = 0, values[twin]
			}
			for _, better := range scores.Betters(i) {
				pick.DominatedBy = append(pick.DominatedBy, values[better])
			}
			s.Sides[side].Values = append(s.Sides[side].Values, pick)
		}
	}
	return s
}
