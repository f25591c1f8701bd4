package check

import (
	"math"
)

// rows finds the rows of a ranges table that its dice cannot reach.
func (c *checker) rows() {
	for _, name := range sorted(c.Ranges) {
		ranges, roll := c.Ranges[name], c.Doc.At("ranges", name, "roll")
		if ranges.Roll == nil || len(ranges.Rows) == 0 {
			continue
		}
		shifted := c.Shifts(name)
		openEnded := ranges.Rows[0].Span.Low == math.MinInt || ranges.Rows[len(ranges.Rows)-1].Span.High == math.MaxInt
		for _, row := range ranges.Unreached() {
			switch {
			case shifted && openEnded: // it was written with modifiers in mind
			case shifted:
				c.notef(row.Place, "ranges.%s: %s cannot roll %s unless a rule adds to it; check the row and the dice", name, ranges.Roll, row.Key)
			case c.own(row.Place):
				c.faults(ranges.NeverRolled(row))
			default:
				c.notef(roll.Place, "ranges.%s: %s cannot roll the parent's row %s; check the dice", name, ranges.Roll, row.Key)
			}
		}
	}
}
