package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lanista/cmd/internal/odds"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A lineup is entrants as they are typed on a command line.
type lineup []string

func sampleOf(mode *ruleset.Mode) (l lineup) {
	if mode.Sample != nil {
		return mode.Sample
	}
	rows, _ := entry.Sample(mode) // only a written sample can be at fault
	for _, row := range rows {
		l = append(l, row.Kind)
	}
	return l
}

func kindOf(entrant string) string {
	kind, _, _ := strings.Cut(entrant, ",")
	return kind
}

// withFirst returns the line-up with another first entrant.
func (l lineup) withFirst(entrant string) lineup { return append(lineup{entrant}, l[1:]...) }

// mentions counts each key in the paths of the cells that an edit changes.
type mentions map[string]int

func mentionsOf(cells []Cell) mentions {
	m := mentions{}
	for _, cell := range cells {
		for key := range strings.SplitSeq(cell.Path, ".") {
			m[strings.Trim(key, `"`)]++
		}
	}
	return m
}

func (m mentions) name(l lineup) bool {
	return slices.ContainsFunc(l, func(entrant string) bool { return m[kindOf(entrant)] > 0 })
}

// first moves the items that pass a test to the front.
func first[T any](items []T, test func(T) bool) []T {
	others := slices.DeleteFunc(slices.Clone(items), test)
	return append(slices.DeleteFunc(items, func(item T) bool { return !test(item) }), others...)
}

// ofKinds returns the sample and each two kinds, or in a mode that two cannot play, the sample led by each kind.
// What the edit mentions comes early, in case there is no time for all.
func (s *search) ofKinds(mode string) (lineups []lineup) {
	a, b := s.both(mode)
	sample := sampleOf(a)
	kinds := ruleset.Unique(a.Entrant.Kinds.Names(), b.Entrant.Kinds.Names())
	slices.SortStableFunc(kinds, func(x, y string) int { return s.edit[y] - s.edit[x] })
	if a.Fewest > 2 || a.Most < 2 {
		for _, kind := range kinds {
			lineups = append(lineups, sample.withFirst(kind+strings.TrimPrefix(sample[0], kindOf(sample[0]))))
		}
	} else {
		some := kinds[:min(len(kinds), odds.MaxContenders)]
		s.LeftOut.Untried += len(kinds)*len(kinds) - len(some)*len(some)
		for _, one := range some {
			for _, other := range some {
				lineups = append(lineups, lineup{one, other})
			}
		}
	}
	lineups = slices.DeleteFunc(first(lineups, s.edit.name), func(l lineup) bool { return slices.Equal(l, sample) })
	return append([]lineup{sample}, lineups...)
}

// ofFields returns the sample with one field of its first entrant changed, for each that an entry sheet asks for.
func ofFields(mode *ruleset.Mode) (lineups []lineup) {
	sample := sampleOf(mode)
	for _, field := range mode.Entrant.Declared() {
		if !field.Column || field.Fixed {
			continue
		}
		others := slices.DeleteFunc(strings.Split(sample[0], ","), func(part string) bool { return strings.HasPrefix(part, field.Name+"=") })
		for _, v := range otherValues(field) {
			lineups = append(lineups, sample.withFirst(fmt.Sprintf("%s,%s=%v", strings.Join(others, ","), field.Name, v)))
		}
	}
	return lineups
}

func otherValues(field state.Field) state.List {
	switch v := field.Default.(type) {
	case bool:
		return state.List{!v}
	case int:
		if field.Choices == nil {
			return state.List{*cmp.Or(field.Max, new(v+1))}
		}
	}
	return field.Choices
}
