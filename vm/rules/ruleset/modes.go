package ruleset

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// Limits on the pieces of one game, and on modes.
const (
	MaxEntrants = 1000
	MaxFields   = 1000      // of one sort, with those of its kinds
	MaxSlots    = 1_000_000 // fields of all the pooled pieces of one game
	MaxSorts    = 20        // of pooled pieces
	MaxModes    = 100
)

// The keys of a mode, and of one of its pools.
var (
	ModeKeys = []string{"like", "entrants", "kinds", "sample", "setup", "round", "max_rounds", "finish", "report", "pieces", "sort", "board", "inner", "roster"}
	PoolKeys = []string{"max", "kinds"}
)

func (l *loader) modeNames() []string { return l.Doc.Get("modes").Names() }

// modeKey returns the section that holds a mode's key: its own, or that of the mode that it is like.
func (l *loader) modeKey(name, key string) section {
	modes := l.section(l.Doc, "").table("modes")
	s := modes.table(name)
	for range MaxModes { // bounded, since like may go in a circle
		like, _ := s.node.Get("like").Data("").(string)
		if s.node.Get(key) != nil || !modes.node.Get(like).IsTable() {
			break
		}
		s = modes.table(like)
	}
	return s
}

// readModes reads all but the steps, which need the formulas, which need the fields.
func (l *loader) readModes(modes section) {
	for name, s := range modes.tables {
		if len(l.Modes) == MaxModes {
			s.errorf("", "there are more than %d modes; turn their differences into options", MaxModes)
			break
		}
		s.only(ModeKeys...)
		s.oneOf("like", "mode", l.modeNames())
		at := func(key string) section { return l.modeKey(name, key) }
		mode := &Mode{
			Kinds:    at("kinds").oneOf("kinds", "records table", l.Doc.Get("records").Names()),
			Sample:   at("sample").texts("sample"),
			SortName: at("sort").oneOf("sort", "[state] table", append(slices.Sorted(maps.Keys(l.declared)), "entrant")),
			Board:    at("board").flag("board", true) && l.Board != nil,
			Inner:    s.flag("inner", false),
		}
		mode.Name, mode.Place = name, s.node.Place
		if mode.SortName == "" || mode.SortName == "game" {
			mode.SortName = "entrant"
		}
		readEntrants(mode, at("entrants"))
		l.readPools(mode, at("pieces").table("pieces"))
		l.gatherSorts(mode, []*Mode{mode})
		l.Modes = append(l.Modes, mode)
	}
	if len(l.Modes) == 0 {
		l.faults.Addf(fault.Place{File: l.Home.FileName(MainFile), Line: 1}, `there is no mode to play; add a [modes.NAME] table, or extends = "RULESET"`)
	}
	l.checkSortsUsed()
}

func readEntrants(mode *Mode, s section) {
	mode.Fewest, mode.Most = 1, 1
	node := s.node.Get("entrants")
	if node == nil {
		s.errorf("entrants", `this mode does not say how many play; add entrants = 2, or a range such as "2-6"`)
		return
	}
	span, err := toml.ParseSpan(fmt.Sprint(node.Value))
	if err != nil || span.Low < 1 || span.Low > MaxEntrants {
		s.wants("entrants", fmt.Sprintf(`a number from 1 to %d, or a range such as "2-6"`, MaxEntrants))
		return
	}
	mode.Fewest, mode.Most = span.Low, min(span.High, MaxEntrants)
}

func (l *loader) readPools(mode *Mode, pools section) {
	for sort := range pools.node.All {
		pools.checkName(sort)
		most, rest := pools.long(sort, "max")
		rest.only(PoolKeys...)
		size, _ := most.Data("").(int)
		if size < 1 || sort == "game" {
			pools.errorf(sort, "say how many pieces of a sort can be in play at once, as in item = 12")
			continue
		}
		if len(l.Sorts) == MaxSorts && !slices.Contains(l.Sorts, sort) {
			pools.errorf(sort, "there are more than %d sorts of piece; make some of them kinds of one sort", MaxSorts)
			break
		}
		mode.Pieces = append(mode.Pieces, Pool{sort, rest.oneOf("kinds", "records table", l.Doc.Get("records").Names()), size})
		mode.Pools = append(mode.Pools, sort)
		if !slices.Contains(l.Sorts, sort) {
			l.Sorts = append(l.Sorts, sort)
		}
	}
}

func (l *loader) checkSortsUsed() {
	used := append([]string{"entrant", "game"}, l.Sorts...)
	for _, mode := range l.Modes {
		used = append(used, mode.SortName)
	}
	for sort, node := range l.Doc.Get("state").All {
		if !slices.Contains(used, sort) && node.IsTable() {
			l.faults.Addf(node.Place, "state.%s: no mode has pieces of this sort; %s", sort, fault.Hint(sort, slices.Compact(used)))
		}
	}
}

// gatherSorts lays out the pieces of a game that starts in mode and reaches the given modes.
func (l *loader) gatherSorts(mode *Mode, reached []*Mode) {
	mode.Game, mode.Entrant = l.sortOnce("game", "", mode), l.sortOnce(mode.SortName, mode.Kinds, mode)
	mode.Sorts, mode.PoolSizes = nil, map[string]int{}
	for _, inner := range reached {
		for _, pool := range inner.Pieces {
			if mode.PoolSizes[pool.Sort] == 0 {
				mode.Sorts = append(mode.Sorts, l.sortOnce(pool.Sort, pool.Kinds, mode))
			}
			mode.PoolSizes[pool.Sort] = max(mode.PoolSizes[pool.Sort], pool.Size)
		}
	}
}

// sortOnce shares a sort between modes, since its kinds may be many.
func (l *loader) sortOnce(name, kinds string, mode *Mode) *state.Sort {
	records, _ := l.Tables.Get(kinds).(*state.Record)
	for _, other := range l.Modes {
		for _, sort := range append([]*state.Sort{other.Game, other.Entrant}, other.Sorts...) {
			if sort.Name == name && sort.Kinds == records {
				return sort
			}
		}
	}
	sort := l.sort(name, kinds)
	if declared := sort.Declared(); len(declared) > MaxFields {
		l.faults.Addf(cmp.Or(declared[MaxFields].Place, mode.Place), "%s has more than %d fields; keep some of them in a list or a table", name, MaxFields)
	}
	return sort
}

func (l *loader) checkSlots(mode *Mode) {
	slots := 0
	for _, sort := range mode.Sorts {
		slots += len(sort.Fields) * min(mode.PoolSizes[sort.Name], MaxSlots+1)
	}
	if slots > MaxSlots {
		l.faults.Addf(mode.Place, "modes.%s: its pieces have more than %d fields in all; use smaller pools", mode.Name, MaxSlots)
	}
}

func (l *loader) readSequences(top section) {
	l.steps.loader, l.steps.shared, l.steps.formulas = l, top.table("steps"), map[*toml.Node]turn.Formula{}
	for _, mode := range l.Modes {
		part := func(key string) []*turn.Step { return l.steps.list(l.modeKey(mode.Name, key), key, false) }
		mode.Setup, mode.Round, mode.Finish = part("setup"), part("round"), part("finish")
		mode.MaxRounds = l.maxRounds(mode, l.modeKey(mode.Name, "max_rounds"))
		mode.Seal()
	}
	for _, mode := range l.Modes {
		mode.Reached = l.reach(mode)
		l.gatherSorts(mode, mode.Reached)
		l.checkSlots(mode)
		mode.Roster = cmp.Or(l.modeKey(mode.Name, "roster").oneOf("roster", "field", mode.Entrant.Names()), "name")
		l.readReport(mode, l.modeKey(mode.Name, "report").table("report"))
	}
}

// maxRounds reads a number, or a formula of options and tables.
func (l *loader) maxRounds(mode *Mode, s section) int {
	f := l.formula(s, "max_rounds")
	if f == nil {
		return 0
	}
	layout := state.NewLayout(mode.Game, nil, l.Board)
	v, err := vm.Rule{Formula: f}.Eval(state.Access{Layout: layout, Store: layout.Start()})
	limit, _ := v.(int)
	if l.faults.Add(err); err == nil && limit < 1 {
		s.errorf("max_rounds", "this must come to a whole number of 1 or more, not %s", state.Describe(v))
	}
	return limit
}

// reach returns a mode and all the modes that it plays, and refuses a circle of them.
func (l *loader) reach(start *Mode) []*Mode {
	reached, seen := []*Mode{start}, map[*turn.Mode]bool{}
	for i := 0; i < len(reached); i++ {
		reached[i].Walk(func(step *turn.Step) {
			if step.Mode == nil || seen[step.Mode] {
				return
			}
			seen[step.Mode] = step.Mode != &start.Mode.Mode
			inner, _ := l.Mode(step.Mode.Name)
			if inner == start {
				l.faults.Addf(step.Place, "modes.%s: playing %s here leads back to %[1]s without end; play another mode", reached[i].Name, inner.Name)
			} else {
				reached = append(reached, inner)
			}
		})
	}
	return reached
}
