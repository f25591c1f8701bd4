package survey

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/odds"
)

// MaxValues bounds a sweep.
const MaxValues = 1000

// A Sweep is the odds for each value of one setting.
type Sweep struct {
	Path    string `json:"path"`
	Rows    []Row  `json:"rows"`
	Partial bool   `json:"partial,omitempty"`
}

// A Row is one value, as typed, and its odds.
type Row struct {
	Value string `json:"value"`
	*odds.Result
}

var span = regexp.MustCompile(`^([-+]?\d+) *\.\. *([-+]?\d+)$`)

// ParseSweep reads PATH=1..5, PATH=a,b,c, or a mixture of the two.
func ParseSweep(text string) (path string, values []string, err error) {
	path, list, _ := strings.Cut(text, "=")
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		ends := span.FindStringSubmatch(item)
		if ends == nil && (item == "" || strings.Contains(item, "..")) {
			return "", nil, fault.BadInput(fmt.Errorf("cannot sweep %q; write PATH=1..5 with whole numbers, or PATH=this,that", text))
		} else if ends == nil {
			values = append(values, item)
			continue
		}
		values = append(values, between(ends[1], ends[2])...)
	}
	if len(values) > MaxValues {
		return "", nil, fault.BadInput(fmt.Errorf("%s has more than %d values; sweep fewer", text, MaxValues))
	}
	return strings.TrimSpace(path), values, nil
}

// between counts from one end to the other, and gives up just past MaxValues.
func between(first, last string) (values []string) {
	from, _ := strconv.Atoi(first) // too large a number comes back as the largest
	to, _ := strconv.Atoi(last)
	for n := min(from, to); len(values) <= MaxValues; n++ {
		if values = append(values, strconv.Itoa(n)); n == max(from, to) {
			break
		}
	}
	if from > to {
		slices.Reverse(values)
	}
	return values
}

// Values weighs the game that load gives for each value. If the context ends, the sweep is Partial. progress may be nil.
func Values(ctx context.Context, path string, values []string, load func(value string) (vm.Setup, error), method Method, progress func(float64)) (*Sweep, error) {
	results, partial, err := weigh(ctx, len(values), func(i int) (vm.Setup, error) { return load(values[i]) }, method, progress)
	sweep := &Sweep{Path: path, Partial: partial}
	for i, result := range results {
		sweep.Rows = append(sweep.Rows, Row{values[i], result})
	}
	return sweep, err
}
