package tune

import (
	"cmp"
	"slices"
	"strings"

	"lanista/cmd/internal/odds"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/state"
)

// How long all the line-ups are watched for.
const (
	watchedGames = 300
	watchedSteps = 5_000_000
)

// A watcher is a line-up's scripts. It notes what its rules read, and not what its bots do.
type watcher struct {
	vm.Scripts
	game    *vm.Game // nil while the scripts load
	botting bool
	reads   map[string]int // by dotted path
	loading map[string]int // read before any game, and so for a hook or for a bot
}

func watch(setup ruleset.Setup, steps int) *watcher {
	w := &watcher{reads: map[string]int{}, loading: map[string]int{}}
	setup.Watch = &script.Watch{Use: w.use}
	lineup, err := setup.Lineup()
	if err != nil {
		return w // it has been weighed, so this cannot be
	}
	w.Scripts, lineup.Scripts = lineup.Scripts, w
	for n := uint64(0); n < watchedGames && (steps > 0 || n < 3); n++ {
		w.game = lineup.Start(0, n)
		w.game.Quiet = true
		_ = w.game.Run() // what it read up to a fault counts too
		steps -= w.game.Work()
	}
	return w
}

func (w *watcher) Hook(world vm.World, name string, args state.List) error {
	return w.Scripts.Hook(watchedWorld{world, w}, name, args)
}

func (w *watcher) Bot(world vm.World, q *vm.Question) (int, error) {
	w.botting = true
	defer func() { w.botting = false }()
	return w.Scripts.Bot(world, q)
}

type watchedWorld struct {
	vm.World
	watcher *watcher
}

func (w watchedWorld) Get(slot int) (state.Value, error) {
	p, field := w.Layout().Owner(slot)
	w.watcher.field(p, field.Name)
	return w.World.Get(slot)
}

func (w *watcher) use(use state.Use) {
	switch {
	case w.botting:
		return
	case w.game == nil:
		w.loading[use.Name]++
	case use.Text == "" && (use.Who != state.Game || strings.HasPrefix(use.Name, "game.")):
		w.field(use.Who, use.Name[strings.LastIndex(use.Name, ".")+1:])
	default:
		w.reads[use.Name]++
	}
	for _, term := range use.Terms {
		w.use(term)
	}
}

// field notes the cell that a piece's field starts from: its kind's, or else its default.
// A default of 0, false or nothing is where a count starts, and no rule.
func (w *watcher) field(p state.Piece, name string) {
	game := w.game.State()
	sort := game.Sort(p)
	if sort.Field(name) == nil || game.Given(p).Get(name) != nil {
		return
	}
	kind, _ := game.Read(p, "kind")
	if record, _ := sort.Kinds.Get(spell(cmp.Or(kind, ""))).(*state.Record); record.Index(name) >= 0 {
		w.reads[record.Path+"."+name]++
	} else if start, _ := state.Float(sort.Field(name).Default); start != 0 {
		w.reads["state."+sort.Name+"."+name]++
	}
}

// count returns how often a cell was read, alone or in a row, a term or a formula.
func count(reads map[string]int, c *cell) (times int) {
	for n := range c.keys {
		if n == len(c.keys)-1 || c.keys[0] == "formulas" || n >= 2 && c.keys[0] != "records" {
			times += reads[strings.Join(c.keys[:n+1], ".")]
		}
	}
	return times
}

// keepRead leaves the cells that were named or that some line-up reads: first the entrants' own, and then the most read.
func (s *search) keepRead() {
	times := map[*cell]int{}
	for i, setup := range s.lineups {
		setup = odds.Rehearsal(setup, s.options.Seating)
		w := watch(setup, watchedSteps/len(s.lineups))
		for _, c := range s.cells {
			n := count(w.reads, c)
			if c.named || n == 0 && count(w.loading, c) > 0 && heeded(setup, c) {
				n++
			}
			if times[c] += n; c.unread == nil {
				c.unread = map[int]bool{}
			}
			c.unread[i], c.own = n == 0, c.own || c.isKindIn(setup)
		}
	}
	s.cells = slices.DeleteFunc(s.cells, func(c *cell) bool { return times[c] == 0 })
	slices.SortStableFunc(s.cells, func(a, b *cell) int { return times[b] - times[a] })
	own := slices.DeleteFunc(slices.Clone(s.cells), func(c *cell) bool { return !c.own })
	s.cells = append(own, slices.DeleteFunc(s.cells, func(c *cell) bool { return c.own })...)
}

func (c *cell) isKindIn(setup ruleset.Setup) bool {
	return len(c.keys) > 3 && c.keys[0] == "records" && c.keys[1] == setup.Mode.Kinds &&
		slices.ContainsFunc(setup.Entrants, func(e vm.Entrant) bool { return e.Kind == c.keys[2] })
}

// heeded reports whether changing a cell makes a game go otherwise on the same answers, as a bot's cell cannot.
func heeded(setup ruleset.Setup, c *cell) bool {
	return slices.ContainsFunc(c.changes(1), func(change Change) bool {
		rules, err := rebuild(setup.Rules, []Change{change})
		if err != nil {
			return false
		}
		changed, _ := under(setup, rules)
		before, errBefore := setup.Lineup()
		after, errAfter := changed.Lineup()
		for n := uint64(0); n < 20 && errBefore == nil && errAfter == nil; n++ {
			if differs(before.Start(0, n), after.Start(0, n)) {
				return true
			}
		}
		return false
	})
}

func differs(first, again *vm.Game) bool {
	_ = first.Run() // the other is to fail alike
	again.Source = func(g *vm.Game, need *vm.Need) (state.Value, error) {
		if at := len(g.Log); need.Kind == vm.Answered && at < len(first.Log) && first.Log[at].Kind == vm.Answered {
			return first.Log[at].Input(), nil
		}
		return nil, nil
	}
	_ = again.Run()
	return !slices.EqualFunc(first.Log, again.Log, func(a, b vm.Act) bool {
		return a.Kind == b.Kind && a.Label == b.Label && state.Format(a.Value) == state.Format(b.Value)
	})
}
