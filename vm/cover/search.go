package cover

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/entry"
	"lanista/vm/ruleset"
	"lanista/vm/state"
	"lanista/vm/transcript"
)

// How long a search goes on. They are counts, so that it finds the same games on every machine.
const (
	mostGames    = 5000
	mostEntries  = 3_000_000 // in all those games
	patience     = 200_000   // entries in which nothing new turns up, as with an item that no game can reach
	mostWork     = 20 * vm.MaxWork
	longestGame  = 5000 // entries
	enoughFinds  = 8    // games that reach an item, from which to take the shortest
	namesInATest = 6
)

// A Found game is a recording that reaches items which nothing else did.
type Found struct {
	Mode  string
	Text  string
	Items []Item
}

// A trial is one game of the search, and how far into its log each missed item comes.
type trial struct {
	game    *vm.Game
	reaches map[int]int
}

// Search plays seeded games of every mode, with other entrants and options and with some choices left to chance.
// It returns short ones that reach what is missed, and counts those items as reached.
// The entrants of the given transcripts are tried too, since their author knew which fields matter.
func (c *Coverage) Search(known []*transcript.Transcript) []Found {
	s := search{Coverage: c, known: known, random: rand.New(rand.NewPCG(1, 1)), loaded: map[string]*ruleset.Ruleset{"": c.rules}}
	modes := slices.DeleteFunc(slices.Clone(c.rules.Modes), func(mode *ruleset.Mode) bool { return mode.Inner })
	shortest, finds := map[int]*trial{}, map[int]int{}
	wanted := len(c.Missed())
	giveUp := patience
	for seed, entries := 0, 0; seed < mostGames && entries < giveUp && s.work < mostWork && wanted > 0 && len(modes) > 0; seed++ {
		t := s.try(modes[seed%len(modes)], uint64(seed))
		if t == nil {
			continue
		}
		entries += len(t.game.Log)
		for i, length := range t.reaches {
			if finds[i]++; finds[i] == 1 {
				giveUp = min(entries+patience, mostEntries)
			} else if finds[i] == enoughFinds {
				wanted--
			}
			if best := shortest[i]; best == nil || length < best.reaches[i] {
				shortest[i] = t
			}
		}
	}
	return c.choose(shortest)
}

// choose takes the item that needs the longest game first, since that game may reach others on its way.
func (c *Coverage) choose(shortest map[int]*trial) []Found {
	var found []Found
	for {
		furthest := -1
		for i := range c.Items {
			if t := shortest[i]; t != nil && !c.reached[i] && (furthest < 0 || t.reaches[i] > shortest[furthest].reaches[furthest]) {
				furthest = i
			}
		}
		if furthest < 0 {
			return found
		}
		found = append(found, c.keep(shortest[furthest], shortest[furthest].reaches[furthest]))
	}
}

// keep records a trial as far as the first die or question after so many entries.
func (c *Coverage) keep(t *trial, length int) Found {
	found := Found{Mode: t.game.Mode.Name}
	for i, item := range c.Items {
		if at, ok := t.reaches[i]; ok && at <= length && !c.reached[i] {
			c.reach(i)
			found.Items = append(found.Items, item)
		}
	}
	game := t.game.Start(t.game.Seed, 0)
	game.Source = func(game *vm.Game, _ *vm.Need) (state.Value, error) {
		if at := len(game.Log); at <= length && at < len(t.game.Log) {
			return t.game.Log[at].Input(), nil
		}
		return nil, vm.ErrWait
	}
	_ = game.Run() // it ran before with no fault
	version, rest, _ := strings.Cut(transcript.Record(game, c.rules.Home.Base(), transcript.Seats{}, nil), "\n")
	found.Text = version + "\n# Found by test --record, to reach " + summary(found.Items) + ".\n" + rest
	return found
}

func summary(items []Item) string {
	var names []string
	lines := 0
	for _, item := range items {
		if item.Sort == Line {
			lines++
		} else {
			names = append(names, item.Name)
		}
	}
	if len(names) > namesInATest {
		names = append(names[:namesInATest], "more")
	}
	if lines > 0 {
		names = append(names, "lines of Lua")
	}
	return strings.Join(names, ", ")
}

type search struct {
	*Coverage
	known  []*transcript.Transcript
	random *rand.Rand
	work   int
	loaded map[string]*ruleset.Ruleset // by their settings; nil for those that do not load
}

// try plays one game. It returns nil if the entrants are refused or the rules fail, which is for check to report.
func (s *search) try(mode *ruleset.Mode, seed uint64) *trial {
	sets, rows := s.vary(mode)
	rules := s.load(sets)
	if rules == nil {
		return nil
	}
	setup, err := entry.Setup(rules, mode.Name, rows)
	if err != nil {
		return nil
	}
	t := &trial{reaches: map[int]int{}}
	at := func() int { return 0 }
	reach := func(i int) {
		if _, before := t.reaches[i]; !before && !s.reached[i] {
			t.reaches[i] = at()
		}
	}
	setup.Watch = s.watch(reach)
	lineup, err := vm.NewLineup(setup)
	if err != nil {
		return nil
	}
	t.game = lineup.Start(seed, 0)
	t.game.Source = s.player(s.random.IntN(4))
	s.entered(t.game, reach)
	at = func() int { return len(t.game.Log) }
	if err = t.game.Run(); t.game.Runaway() {
		s.work = mostWork
	}
	if s.work += t.game.Work(); err != nil {
		return nil
	}
	for i := range t.game.Log {
		at = func() int { return i }
		s.logged(t.game, &t.game.Log[i], reach)
	}
	return t
}

// player answers so many questions in three by chance, and leaves the rest to the bots.
func (s *search) player(thirds int) vm.Source {
	return func(game *vm.Game, need *vm.Need) (state.Value, error) {
		if len(game.Log) > longestGame {
			return nil, vm.ErrWait
		}
		if need.Kind == vm.Answered && s.random.IntN(3) < thirds {
			return need.Choice(s.random.IntN(need.Count())), nil
		}
		return nil, nil
	}
}

func (s *search) load(sets []string) *ruleset.Ruleset {
	key := strings.Join(sets, "\n")
	if _, ok := s.loaded[key]; !ok {
		rules, err := ruleset.Load(s.rules.Home, sets...)
		if s.loaded[key] = rules; err != nil {
			s.loaded[key] = nil
		}
	}
	return s.loaded[key]
}

// vary returns a known transcript's settings and entrants, the sample, or the sample with some changes.
func (s *search) vary(mode *ruleset.Mode) (sets []string, rows []entry.Row) {
	known := slices.DeleteFunc(slices.Clone(s.known), func(t *transcript.Transcript) bool { return t.Mode != mode.Name })
	rows, _ = entry.Sample(mode)
	if len(known) > 0 && s.random.IntN(2) == 0 {
		t := pick(s, known)
		sets, rows = t.Sets, slices.Clone(t.Rows)
	} else if len(s.rules.OptionFields) > 0 && s.random.IntN(2) == 0 {
		option := pick(s, s.rules.OptionFields)
		if v := s.value(&option); v != nil {
			sets = []string{fmt.Sprint(option.Name, "=", v)}
		}
	}
	for changes := s.random.IntN(4); changes > 0 && len(rows) > 0; changes-- {
		s.change(&rows[s.random.IntN(len(rows))], mode.Entrant)
	}
	return sets, rows
}

// change gives an entrant another kind, or another of a field's choices.
func (s *search) change(row *entry.Row, sort *state.Sort) {
	if sort.Kinds != nil && s.random.IntN(2) == 0 {
		row.Kind = pick(s, sort.Kinds.Keys)
		return
	}
	fields := slices.DeleteFunc(slices.Clone(sort.Declared()), func(f state.Field) bool { return f.Choices == nil || row.Cells.Index(f.Name) >= 0 })
	if len(fields) == 0 {
		return
	}
	field := pick(s, fields)
	cells := new(state.Record).Add(field.Name, fmt.Sprint(s.value(&field)))
	for key, cell := range row.Cells.All {
		cells.Add(key, cell)
	}
	row.Cells = cells
}

func (s *search) value(field *state.Field) state.Value {
	if on, ok := field.Default.(bool); ok {
		return !on
	} else if field.Choices != nil {
		return pick(s, field.Choices)
	}
	return nil
}

func pick[T any](s *search, items []T) T { return items[s.random.IntN(len(items))] }
