package toml

import (
	"fmt"
	"math"
	"slices"

	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// A Row is what a ranges table gives for a span of numbers.
type Row struct {
	Key   string
	Span  Span
	Value state.Value
	Place fault.Place
	House bool
}

// Ranges is a table that is read by number.
type Ranges struct {
	Name  string
	Roll  *dice.Expr // nil if it has no roll of its own
	Rows  []Row      // ascending
	Place fault.Place
}

const rollKey = "roll"

// NewRanges checks the table ranges.NAME. With any faults it still returns the rows that could be read.
func NewRanges(name string, node *Node) (*Ranges, error) {
	r := &Ranges{Name: name}
	if node != nil {
		r.Place = node.Place
	}
	if !node.IsTable() {
		return r, fault.List{r.errorf(r.Place, `this is %s; write a table of rows, such as 1-3 = "miss"`, node.Describe())}
	}
	rows, others := splitRows(node)
	for _, row := range rows {
		r.Rows = append(r.Rows, Row{row.key, row.span, row.node.Data("ranges." + name + "." + row.key), row.node.Place, row.node.House})
	}
	faults := slices.Concat(r.readOthers(others), r.overlaps())
	switch {
	case len(r.Rows) == 0:
		faults = append(faults, r.errorf(r.Place, `there are no rows; add some, such as 1-3 = "miss"`))
	case r.Roll != nil:
		faults = append(faults, r.uncovered(node.Get(rollKey))...)
	case node.Get(rollKey) == nil:
		faults = append(faults, r.holes()...)
	}
	return r, faults.Err()
}

func (r *Ranges) errorf(at fault.Place, format string, args ...any) *fault.Fault {
	return at.Errorf("ranges.%s: %s", r.Name, fmt.Sprintf(format, args...))
}

// readOthers reads the roll. Any other key that is no span is a fault.
func (r *Ranges) readOthers(others *Node) (faults fault.List) {
	for key, node := range others.All {
		var err error
		switch text, isText := node.Value.(string); {
		case key == rollKey && isText:
			r.Roll, err = dice.Parse(text)
		case key == rollKey:
			err = fmt.Errorf(`roll is %s; write dice in quotes, such as "2d6"`, node.Describe())
		case fault.Nearest(key, []string{rollKey}) != "":
			err = fmt.Errorf("%q is not a number or a range; did you mean %q?", key, rollKey)
		default:
			_, err = ParseSpan(key)
		}
		if err != nil {
			faults = append(faults, r.errorf(node.Place, "%v", err))
		}
	}
	return faults
}

func (r *Ranges) overlaps() (faults fault.List) {
	var widest Row // of the rows so far, the one that reaches highest
	for i, row := range r.Rows {
		if i > 0 && row.Span.Low <= widest.Span.High {
			both := Span{row.Span.Low, min(row.Span.High, widest.Span.High)}
			faults = append(faults, r.errorf(row.Place, "rows %s (%s) and %s both cover %s; give each number one row",
				widest.Key, widest.Place, row.Key, inWords(both)))
		}
		if i == 0 || row.Span.High > widest.Span.High {
			widest = row
		}
	}
	return faults
}

// gaps returns the spans that no row covers, the open ends included.
func (r *Ranges) gaps() []Span {
	var gaps []Span
	next := math.MinInt
	for _, row := range r.Rows {
		if row.Span.Low > next {
			gaps = append(gaps, Span{next, row.Span.Low - 1})
		}
		if row.Span.High == math.MaxInt {
			return gaps
		}
		next = max(next, row.Span.High+1)
	}
	return append(gaps, Span{next, math.MaxInt})
}

func (r *Ranges) holes() (faults fault.List) {
	for _, gap := range r.gaps() {
		if gap.Low != math.MinInt && gap.High != math.MaxInt {
			faults = append(faults, r.errorf(r.Place, "no row covers %s; add a row, or widen one", inWords(gap)))
		}
	}
	return faults
}

// uncovered reports what the dice can show in each gap.
func (r *Ranges) uncovered(roll *Node) (faults fault.List) {
	odds, err := r.Roll.Odds()
	if err != nil {
		return r.holes() // dice too many to work out can still be rolled
	}
	openBelow, openAbove := r.Roll.Open()
	for _, gap := range r.gaps() {
		missed, found := reached(odds.Outcomes, gap)
		if openBelow && gap.Low == math.MinInt || openAbove && gap.High == math.MaxInt {
			missed, found = gap, true
		}
		if !found {
			continue
		}
		them := "them"
		if missed.Low == missed.High {
			them = "it"
		}
		faults = append(faults, r.errorf(r.Place, "%s can roll %s, and no row covers %s", roll.Value, inWords(missed), them))
	}
	return faults
}

// reached narrows a span to the least and the greatest outcome within it.
func reached(outcomes []dice.Outcome, span Span) (Span, bool) {
	first, found := slices.BinarySearchFunc(outcomes, span, func(o dice.Outcome, s Span) int { return -s.locate(o.Value) })
	if !found {
		return Span{}, false
	}
	last := first
	for last+1 < len(outcomes) && outcomes[last+1].Value <= span.High {
		last++
	}
	return Span{outcomes[first].Value, outcomes[last].Value}, true
}

func inWords(s Span) string {
	switch {
	case s.Low == s.High:
		return s.String()
	case s.Low == math.MinInt:
		return fmt.Sprintf("%d or less", s.High)
	case s.High == math.MaxInt:
		return fmt.Sprintf("%d or more", s.Low)
	}
	return fmt.Sprintf("%d to %d", s.Low, s.High)
}

func (r *Ranges) index(n int) (int, error) {
	i, found := slices.BinarySearchFunc(r.Rows, n, func(row Row, n int) int { return row.Span.locate(n) })
	if !found {
		return 0, fmt.Errorf(`ranges.%s (%s): no row covers %d; add one, or leave an end open, as in "10+" or "<=0"`, r.Name, r.Place, n)
	}
	return i, nil
}

// Find returns the row that covers n. Its error has no place, so that the caller can give the line that asked.
func (r *Ranges) Find(n int) (*Row, error) {
	i, err := r.index(n)
	if err != nil {
		return nil, err
	}
	return &r.Rows[i], nil
}

// Chances returns the chance of each row on the table's own roll.
func (r *Ranges) Chances() ([]float64, error) {
	if r.Roll == nil {
		return nil, r.errorf(r.Place, `there is no roll, so the rows have no odds; add one, such as roll = "d6"`)
	}
	odds, err := r.Roll.Odds()
	if err != nil {
		return nil, r.errorf(r.Place, "%v", err)
	}
	chances := make([]float64, len(r.Rows))
	for _, outcome := range odds.Outcomes {
		i, err := r.index(outcome.Value)
		if err != nil {
			return nil, err
		}
		chances[i] += outcome.Chance
	}
	return chances, nil
}

// Unreached returns the rows that the table's own roll cannot give.
func (r *Ranges) Unreached() []Row {
	if r.Roll == nil {
		return nil
	}
	odds, err := r.Roll.Odds()
	if err != nil {
		return nil
	}
	first, last := odds.Outcomes[0].Value, odds.Outcomes[len(odds.Outcomes)-1].Value
	below, above := r.Roll.Open()
	return slices.DeleteFunc(slices.Clone(r.Rows), func(row Row) bool {
		i, _ := slices.BinarySearchFunc(odds.Outcomes, row.Span.Low, func(o dice.Outcome, low int) int {
			return max(-1, min(1, o.Value-max(low, first)))
		})
		return i < len(odds.Outcomes) && odds.Outcomes[i].Value <= row.Span.High || above && row.Span.High > last || below && row.Span.Low < first
	})
}

// NeverRolled returns the fault of such a row, where no rule adds to the roll.
func (r *Ranges) NeverRolled(row Row) *fault.Fault {
	return r.errorf(row.Place, "%s cannot roll %s, so this row is never used; change the row or the dice", r.Roll, row.Key)
}
