package check

import (
	"math"
	"slices"

	"lanista/vm/dice"
	"lanista/vm/table"
)

// rows finds the rows of a ranges table that its dice cannot reach.
func (c *checker) rows() {
	for _, name := range sorted(c.Ranges) {
		ranges, roll := c.Ranges[name], c.Doc.At("ranges", name, "roll")
		if ranges.Roll == nil || len(ranges.Rows) == 0 {
			continue
		}
		shifted := !c.Whole || mentions(c.All.Shifted, name) || c.lookedUp[name] || c.lookedUp["*"]
		openEnded := ranges.Rows[0].Span.Low == math.MinInt || ranges.Rows[len(ranges.Rows)-1].Span.High == math.MaxInt
		for _, row := range unreached(ranges) {
			switch {
			case shifted && openEnded: // it was written with modifiers in mind
			case shifted:
				c.notef(row.Place, "ranges.%s: %s cannot roll %s unless a rule adds to it; check the row and the dice", name, ranges.Roll, row.Key)
			case c.own(row.Place):
				c.errorf(row.Place, "ranges.%s: %s cannot roll %s, so this row is never used; change the row or the dice", name, ranges.Roll, row.Key)
			default:
				c.notef(roll.Place, "ranges.%s: %s cannot roll the parent's row %s; check the dice", name, ranges.Roll, row.Key)
			}
		}
	}
}

func unreached(ranges *table.Ranges) []table.Row {
	odds, err := ranges.Roll.Odds()
	if err != nil {
		return nil
	}
	first, last := odds.Outcomes[0].Value, odds.Outcomes[len(odds.Outcomes)-1].Value
	below, above := ranges.Roll.Open()
	return slices.DeleteFunc(slices.Clone(ranges.Rows), func(row table.Row) bool {
		i, _ := slices.BinarySearchFunc(odds.Outcomes, row.Span.Low, func(o dice.Outcome, low int) int {
			return max(-1, min(1, o.Value-max(low, first)))
		})
		return i < len(odds.Outcomes) && odds.Outcomes[i].Value <= row.Span.High || above && row.Span.High > last || below && row.Span.Low < first
	})
}
