package toml

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// A Span is the whole numbers from Low to High. An open end is math.MinInt or math.MaxInt.
type Span struct{ Low, High int }

var (
	spanMarks = strings.NewReplacer("–", "-", "—", "-", "−", "-", "≤", "<=", "≥", ">=", "…", "..", "\u00a0", " ")
	spanShape = regexp.MustCompile(`^\s*(<=|>=|<|>)?\s*([+-]?)\s*(\d+)\s*(?:(\+)|(?:-|\.\.)\s*([+-]?)\s*(\d+))?\s*$`)
)

// ParseSpan reads the key of a row: 6, 2-6, 01-05, 99-00, 10+, <=0, >3 or -1..1.
func ParseSpan(key string) (Span, error) {
	parts := spanShape.FindStringSubmatch(spanMarks.Replace(key))
	if parts == nil || parts[1] != "" && parts[4]+parts[6] != "" {
		return Span{}, fmt.Errorf(`%q is not a number or a range; write it like 6, 2-6, "10+", "<=0" or "-1..1"`, short(key))
	}
	low, lowOK := spanNumber(parts[2], parts[3])
	high, highOK := low, true
	if parts[6] != "" {
		high, highOK = spanNumber(parts[5], parts[6])
	}
	switch {
	case !lowOK || !highOK:
		return Span{}, fmt.Errorf(`%q is too large; for a row with no end, write it like "10+"`, short(key))
	case low > high && parts[3] == "00":
		return Span{}, fmt.Errorf("%q runs backwards, since 00 is 100; write 0 for zero", short(key))
	case low > high:
		return Span{}, fmt.Errorf("%q runs backwards; write %s", short(key), Key(Span{high, low}.String()))
	}
	switch parts[1] + parts[4] {
	case "<":
		return Span{math.MinInt, low - 1}, nil
	case "<=":
		return Span{math.MinInt, low}, nil
	case ">":
		return Span{low + 1, math.MaxInt}, nil
	case ">=", "+":
		return Span{low, math.MaxInt}, nil
	}
	return Span{low, high}, nil
}

// spanNumber reads 00 as 100 and 000 as 1000, as percentile dice are read.
func spanNumber(sign, digits string) (int, bool) {
	if len(digits) > 1 && strings.Trim(digits, "0") == "" {
		digits = "1" + digits
	}
	n, err := strconv.Atoi(sign + digits)
	return n, err == nil && -state.MaxNumber <= n && n <= state.MaxNumber
}

// String spells the span as ParseSpan reads it.
func (s Span) String() string {
	switch {
	case s.Low == s.High:
		return strconv.Itoa(s.Low)
	case s.Low == math.MinInt:
		return fmt.Sprintf("<=%d", s.High)
	case s.High == math.MaxInt:
		return fmt.Sprintf("%d+", s.Low)
	case s.Low < 0:
		return fmt.Sprintf("%d..%d", s.Low, s.High)
	}
	return fmt.Sprintf("%d-%d", s.Low, s.High)
}

func (s Span) compare(other Span) int {
	return cmp.Or(cmp.Compare(s.Low, other.Low), cmp.Compare(s.High, other.High))
}

// locate is negative if the span lies below n, positive if above, and 0 if it holds n.
func (s Span) locate(n int) int {
	switch {
	case s.High < n:
		return -1
	case s.Low > n:
		return 1
	}
	return 0
}

var thousands = regexp.MustCompile(`^\d{1,3}(,\d{3})+$`)

// oneKeyEach writes a row that has several keys, as in "2,12", as a row for each.
func oneKeyEach(table *Node, faults *fault.List) *Node {
	if !slices.ContainsFunc(table.Keys, func(key string) bool { return strings.Contains(key, ",") }) {
		return table
	}
	rows := table.emptied()
	for keys, row := range table.All {
		if thousands.MatchString(keys) {
			faults.Addf(row.Place, "%q could be one number or several; leave out the comma, or put a space after it", keys)
		}
		for key := range strings.SplitSeq(keys, ",") {
			if key = strings.TrimSpace(key); rows.Get(key) != nil {
				faults.Addf(row.Place, "two rows cover %s, here and at %s; give each number one row", key, rows.Get(key).Place)
			}
			rows.put(key, row.copied())
		}
	}
	return rows
}

// copied returns a node that shares no part with n, so that either can be told from the other.
func (n *Node) copied() *Node {
	other := n.clone()
	other.Items = slices.Clone(n.Items)
	for i, item := range n.Items {
		other.Items[i] = item.copied()
	}
	for key, inner := range n.All {
		other.put(key, inner.copied())
	}
	return other
}
