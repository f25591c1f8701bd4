package odds

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

// MaxValues bounds the rows of a sweep.
const MaxValues = 1000

// An Axis is one setting, and the values to give it, as typed.
type Axis struct {
	Path   string
	Values []string
}

// A Sweep is the odds for each combination of the values of some settings. The last setting varies fastest.
type Sweep struct {
	Path    string   `json:"path,omitempty"` // if there is only one
	Paths   []string `json:"paths"`
	Rows    []Row    `json:"rows"`
	Partial bool     `json:"partial,omitempty"`
}

// A Row is a value for each path, and their odds.
type Row struct {
	Value  string   `json:"value,omitempty"` // if there is only one
	Values []string `json:"values"`
	*Result
}

var span = regexp.MustCompile(`^([-+]?\d+) *\.\. *([-+]?\d+)$`)

// ParseAxes reads each of PATH=1..5, PATH=a,b,c, or a mixture of the two.
func ParseAxes(texts []string) (axes []Axis, err error) {
	rows := 1
	for _, text := range texts {
		axis, err := parseAxis(text)
		if err != nil {
			return nil, err
		} else if rows *= len(axis.Values); rows > MaxValues {
			return nil, fault.BadInput(fmt.Errorf("a sweep of %s has more than %d values; sweep fewer", strings.Join(texts, " by "), MaxValues))
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

func parseAxis(text string) (Axis, error) {
	var values []string
	path, list, _ := strings.Cut(text, "=")
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		ends := span.FindStringSubmatch(item)
		if ends == nil && (item == "" || strings.Contains(item, "..")) {
			return Axis{}, fault.BadInput(fmt.Errorf("cannot sweep %q; write PATH=1..5 with whole numbers, or PATH=this,that", text))
		} else if ends == nil {
			values = append(values, item)
			continue
		}
		values = append(values, between(ends[1], ends[2])...)
	}
	return Axis{strings.TrimSpace(path), values}, nil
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

func combinations(axes []Axis) [][]string {
	if len(axes) == 0 {
		return [][]string{nil}
	}
	var all [][]string
	rests := combinations(axes[1:])
	for _, value := range axes[0].Values {
		for _, rest := range rests {
			all = append(all, append([]string{value}, rest...))
		}
	}
	return all
}

// WeighSweep weighs the game that load gives for each combination of values. If the context ends, the sweep is Partial.
// progress may be nil.
func WeighSweep(ctx context.Context, axes []Axis, load func(values []string) (ruleset.Setup, error), weigh Weigher, progress func(float64)) (*Sweep, error) {
	values := combinations(axes)
	results, partial, err := inTurn(ctx, len(values), func(i int) (ruleset.Setup, error) { return load(values[i]) }, weigh, progress)
	sweep := &Sweep{Partial: partial}
	for _, axis := range axes {
		sweep.Paths = append(sweep.Paths, axis.Path)
	}
	for i, result := range results {
		if sweep.Rows = append(sweep.Rows, Row{Values: values[i], Result: result}); len(axes) == 1 {
			sweep.Path, sweep.Rows[i].Value = axes[0].Path, values[i][0]
		}
	}
	return sweep, err
}
