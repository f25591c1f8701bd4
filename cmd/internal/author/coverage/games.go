package coverage

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

const mostWork = 20 * vm.MaxWork // in all the games

// Games plays seeded games of every mode, with other entrants and options and with some choices left to chance.
// Many start as a known transcript does, a little changed, since its author knew what matters.
type Games struct {
	rules  *ruleset.Ruleset
	known  []*transcript.Transcript
	bots   bool // what they use counts as reached
	modes  []*ruleset.Mode
	random *rand.Rand
	played int
	work   int
	loaded map[string]*ruleset.Ruleset // by their settings; nil for those that do not load
}

// A Game is one of them.
type Game struct {
	*vm.Game
	Reach  Reach
	givens string
}

// NewGames returns the same games on every machine.
func NewGames(rules *ruleset.Ruleset, known []*transcript.Transcript, bots bool) *Games {
	return &Games{
		rules: rules, known: known, bots: bots, random: rand.New(rand.NewPCG(1, 1)), loaded: map[string]*ruleset.Ruleset{"": rules},
		modes: slices.DeleteFunc(slices.Clone(rules.Modes), func(mode *ruleset.Mode) bool { return mode.Inner }),
	}
}

// Tired reports whether the games have cost so much that a search should end.
func (s *Games) Tired() bool { return s.work >= mostWork || len(s.modes) == 0 }

// Next plays a game of about so many entries at most.
// It returns nil if the entrants are refused or the rules fail, which is for check to report.
func (s *Games) Next(longest int) *Game {
	t, givens := s.opening()
	s.played++
	rules := s.load(t.Sets)
	if rules == nil {
		return nil
	}
	l := &listener{Reach: Reach{}}
	replay, err := t.Start(rules, transcript.Options{Watch: l.watch()})
	if err != nil {
		return nil
	}
	game := replay.Game
	game.Source = s.player(replay, longest)
	l.attend(game, s.bots)
	if err = game.Run(); game.Runaway() {
		s.work = mostWork
	}
	if s.work += game.Work(); err != nil || givens != "" && !game.SetUp() {
		return nil
	}
	l.readLog()
	game.Watch = nil
	return &Game{game, l.Reach, givens}
}

// Record returns the game as far as the first die or question after so many entries, under a comment.
func (g *Game) Record(length int, comment string) Found {
	game := g.Game
	if length < len(g.Log) {
		game = g.upTo(length)
	}
	version, rest, _ := strings.Cut(transcript.Record(game, ruleset.Of(g.Lineup).Rules.Home.Base(), transcript.Seats{}, nil), "\n")
	head := headLines.FindString(rest)
	return Found{g.Mode.Name, version + "\n# " + comment + "\n" + head + g.givens + rest[len(head):]}
}

func (g *Game) upTo(length int) *vm.Game {
	game := g.Start(g.Seed, 0)
	game.Givens = g.Givens
	game.Source = func(game *vm.Game, _ *vm.Need) (state.Value, error) {
		if at := len(game.Log); at < len(g.Log) && (at <= length || g.givens != "" && !game.SetUp()) {
			return g.Log[at].Input(), nil
		}
		return nil, vm.ErrWait
	}
	_ = game.Run() // it ran before with no fault
	return game
}

var headLines = regexp.MustCompile(`^((rules|seed|enter) .*\n)*`)

// player follows most of an opening. Then it answers so many questions in three by chance, and leaves the rest to the bots.
func (s *Games) player(opening *transcript.Replay, longest int) vm.Source {
	thirds := s.random.IntN(4)
	return func(game *vm.Game, need *vm.Need) (state.Value, error) {
		if len(game.Log) > longest {
			return nil, vm.ErrWait
		}
		if v, err := opening.Supply(game, need); err == nil && s.random.IntN(10) > 0 {
			return v, nil
		}
		if need.Kind == vm.Answered && s.random.IntN(3) < thirds {
			return need.Choice(s.random.IntN(need.Count())), nil
		}
		return nil, nil
	}
}

func (s *Games) load(sets []string) *ruleset.Ruleset {
	key := strings.Join(sets, "\n")
	if _, ok := s.loaded[key]; !ok {
		rules, err := ruleset.Load(s.rules.Home, sets...)
		if s.loaded[key] = rules; err != nil {
			s.loaded[key] = nil
		}
	}
	return s.loaded[key]
}

// opening returns the start of a known transcript or a mode's sample, with some changes, and its given lines.
func (s *Games) opening() (t *transcript.Transcript, givens string) {
	t = &transcript.Transcript{Seed: uint64(s.played)}
	mode := s.modes[s.played%len(s.modes)]
	t.Rows, _ = entry.Sample(mode)
	if len(s.known) > 0 && s.random.IntN(3) > 0 {
		known := pick(s, s.known)
		if other, err := s.rules.Mode(known.Mode); err == nil {
			mode, t.Sets, t.Rows = other, known.Sets, slices.Clone(known.Rows)
			t.Lines, givens = s.stage(known, mode)
		}
	} else if len(s.rules.OptionFields) > 0 && s.random.IntN(2) == 0 {
		option := pick(s, s.rules.OptionFields)
		if v := s.value(&option); v != nil {
			t.Sets = []string{fmt.Sprint(option.Name, "=", v)}
		}
	}
	if t.Mode = mode.Name; mode.Entrant.Kinds != nil && s.random.IntN(5) == 0 {
		for i := range t.Rows {
			t.Rows[i].Kind = pick(s, mode.Entrant.Kinds.Keys)
		}
	}
	for changes := s.random.IntN(4); changes > 0 && len(t.Rows) > 0; changes-- {
		s.change(&t.Rows[s.random.IntN(len(t.Rows))], mode.Entrant)
	}
	return t, givens
}

// stage returns a transcript's givens, some a little changed, and its dice and answers up to some point.
func (s *Games) stage(known *transcript.Transcript, mode *ruleset.Mode) (lines []transcript.Line, givens string) {
	end := s.random.IntN(2*len(known.Lines) + 1)
	for i, line := range known.Lines {
		switch kind := vm.Kind(line.Verb); {
		case line.Verb == "given":
			givens += givenNumber.ReplaceAllStringFunc(strings.TrimSpace(strings.TrimSuffix(line.Raw, line.Note)), s.nudge) + "\n"
		case i < end && (kind == vm.Rolled || kind == vm.Drew || kind == vm.Answered):
			lines = append(lines, line)
		}
	}
	if givens == "" && mode.MaxRounds > 1 && s.random.IntN(10) == 0 { // few games get there by themselves
		givens = fmt.Sprintf("given game.round = %d\n", mode.MaxRounds-1)
	}
	staged, err := transcript.Parse(known.Name, fmt.Sprintf("lanista %d\n%s", transcript.Format, givens))
	if err != nil {
		return lines, ""
	}
	return append(lines, staged.Lines...), givens
}

var givenNumber = regexp.MustCompile(` \d+$`)

func (s *Games) nudge(number string) string {
	n, err := strconv.Atoi(number[1:])
	if err != nil || s.random.IntN(2) == 0 {
		return number
	}
	return fmt.Sprint(" ", max(0, s.near(n)))
}

func (s *Games) near(n int) int { return n + pick(s, []int{-2, -1, -1, 1, 1, 2}) }

// change gives an entrant another kind, or another value of a field.
func (s *Games) change(row *entry.Row, sort *state.Sort) {
	if sort.Kinds != nil && s.random.IntN(2) == 0 {
		row.Kind = pick(s, sort.Kinds.Keys)
		return
	}
	fields := slices.DeleteFunc(slices.Clone(sort.Declared()), func(f state.Field) bool {
		return f.Choices == nil && row.Cells.Index(f.Name) < 0 && (f.Type != state.NumberType || !f.Column)
	})
	if len(fields) == 0 {
		return
	}
	field := pick(s, fields)
	if given, err := strconv.Atoi(fmt.Sprint(row.Cells.Get(field.Name))); err == nil {
		field.Default = given
	} else if sort.Kinds != nil {
		if record, _ := sort.Kinds.Get(pick(s, sort.Kinds.Keys)).(*state.Record); record.Get(field.Name) != nil {
			field.Default = record.Get(field.Name) // so as to tie with that kind, or nearly
		}
	}
	v := s.value(&field)
	if v == nil {
		return
	}
	cells := new(state.Record).Add(field.Name, fmt.Sprint(v))
	for key, cell := range row.Cells.All {
		if key != field.Name {
			cells.Add(key, cell)
		}
	}
	row.Cells = cells
}

// value returns another value for a field, or nil.
func (s *Games) value(field *state.Field) state.Value {
	if field.Choices != nil {
		return pick(s, field.Choices)
	}
	switch v := field.Default.(type) {
	case bool:
		return !v
	case int:
		if n := s.near(v); field.Check(n) == nil {
			return n
		}
	}
	return nil
}

func pick[T any](s *Games, items []T) T { return items[s.random.IntN(len(items))] }
