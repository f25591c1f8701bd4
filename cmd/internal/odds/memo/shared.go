package memo

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// Shared is what Explorers have learnt, kept for those of other lineups and other rules. The zero value is empty.
// Goroutines may share it.
//
// A tree asks the state, and each formula that reads it, afresh in every game. All else that a run with hidden dice
// depends on is the scripts, the layout, and the tables, options and formulas that it has noted.
// So such trees are passed on if those are the same. Other trees are passed on only under the very same rules.
type Shared struct {
	mu   sync.Mutex
	idle []*lore // the latest first
}

// So many are kept, each only while it takes a small part of its room.
const (
	mostIdle = 4
	idlePart = 4
)

// Lore is what the Explorers of one game know together.
type lore struct {
	dictionary *dictionary
	lineup     *vm.Lineup
	helped     atomic.Bool // it has had more than one Explorer at a time

	mu     sync.Mutex
	forest *forest
	noted  map[string]bool
}

func (l *lore) note(name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.noted[name] = true
}

// replace returns the forest that has followed one which is full. If none has, it makes one.
func (l *lore) replace(full *forest, fresh func() *forest) *forest {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.forest == full {
		l.forest = fresh()
	}
	return l.forest
}

// Keep takes what an explorer and its helpers have learnt. They must not be used again.
func (s *Shared) Keep(e *Explorer) {
	l := e.lore
	if f := l.forest; s == nil || f.used > explorerCells/idlePart ||
		explorerTrees-f.left.Load()+explorerCodes-l.dictionary.left.Load() > explorerTrees/idlePart {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append([]*lore{l}, s.idle[:min(len(s.idle), mostIdle-1)]...)
}

// take returns lore that holds for a lineup, which is then no other's.
func (s *Shared) take(lineup *vm.Lineup) *lore {
	if l := s.remove(lineup); l != nil {
		l.adapt(lineup)
		return l
	}
	return &lore{dictionary: newDictionary(explorerCodes), lineup: lineup, noted: map[string]bool{}}
}

func (s *Shared) remove(lineup *vm.Lineup) *lore {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, l := range s.idle {
		if l.holdsFor(lineup) {
			s.idle = slices.Delete(s.idle, i, i+1)
			return l
		}
	}
	return nil
}

// mayName reports whether a script may ask for a piece's name at entry, which is no part of the state.
func mayName(source script.Source) bool { return strings.Contains(source.Text, "tostring") }

// adapt forgets what may not hold of that which ran with no notes taken, and points the trees at the new formulas.
func (l *lore) adapt(lineup *vm.Lineup) {
	if rules := ruleset.Of(lineup).Rules; rules != ruleset.Of(l.lineup).Rules || slices.ContainsFunc(slices.Concat(rules.Program.Layers...), mayName) {
		maps.DeleteFunc(l.forest.trees, func(_ string, t *tree) bool { return !t.vague })
	}
	l.lineup = lineup
	l.helped.Store(false)
	for _, o := range l.forest.ops.items {
		if o.habits.Store(0); o.kind == reckons {
			o.rule.Formula = ruleset.Of(lineup).Rules.Formulas.Get(o.rule.Formula.(*formula.Formula).Name)
		}
	}
}

func (l *lore) holdsFor(lineup *vm.Lineup) bool {
	old, now := ruleset.Of(l.lineup).Rules, ruleset.Of(lineup).Rules
	if !sameLayout(l.lineup.Layout, lineup.Layout) {
		return false
	} else if old == now {
		return true
	}
	sameUse := func(a, b string) bool {
		return a == b && old.Formulas.Get(a).Modifiers == now.Formulas.Get(b).Modifiers
	}
	edit := edit{old, now, map[string]bool{}}
	return slices.EqualFunc(old.Program.Layers, now.Program.Layers, slices.Equal) && slices.Equal(old.Sorts, now.Sorts) &&
		slices.EqualFunc(old.Formulas.Names(), now.Formulas.Names(), sameUse) &&
		!slices.ContainsFunc(slices.Collect(maps.Keys(l.noted)), edit.reaches) && !l.holdsRuleData()
}

// sameLayout compares all that a hook can learn of a layout. An entrant's kind reaches it only by way of the state.
func sameLayout(a, b *state.Layout) bool {
	sameField := func(a, b state.Field) bool {
		a.Place, b.Place = fault.Place{}, fault.Place{}
		return reflect.DeepEqual(a, b)
	}
	same := a.Entrants == b.Entrants && a.Pieces() == b.Pieces() && a.Work.Most == b.Work.Most && reflect.DeepEqual(a.Board, b.Board)
	for p := state.Game; same && int(p) < a.Pieces(); p++ {
		if x, y := a.Sort(p), b.Sort(p); x != y {
			same = x.Name == y.Name && slices.EqualFunc(x.Fields, y.Fields, sameField) && (int(p) <= a.Entrants || state.Equal(x.Kinds, y.Kinds))
		}
	}
	return same
}

// An edit is the difference of two rulesets.
type edit struct {
	old, now *ruleset.Ruleset
	seen     map[string]bool
}

// A formula that matches this may read any table or option, and not only those that it mentions.
var roving = regexp.MustCompile(`(tables|options)([^.]|$)|lookup`)

// reaches reports whether the table, option or formula of a name may give anything else than it did.
func (e edit) reaches(name string) bool {
	if e.seen[name] {
		return false
	} else if e.seen[name] = true; name == script.AllData {
		return !state.Equal(e.old.Tables, e.now.Tables) || !state.Equal(e.old.Options, e.now.Options)
	} else if !state.Equal(e.old.Tables.Get(name), e.now.Tables.Get(name)) || !state.Equal(e.old.Options.Get(name), e.now.Options.Get(name)) {
		return true
	}
	f := e.now.Formulas.Get(name)
	if f == nil {
		return false
	}
	text := func(rules *ruleset.Ruleset) string {
		return written(rules.Doc.At("formulas", name)) + written(rules.Doc.At("modifiers", name))
	}
	m, now := f.Mentions(), text(e.now)
	return now != text(e.old) || roving.MatchString(now) && e.reaches(script.AllData) ||
		slices.ContainsFunc(slices.Concat(m.Formulas, m.Tables, m.Options), e.reaches)
}

// written returns a node's text, with that of all it has replaced, which a formula can use as its base.
func written(node *toml.Node) string {
	if node == nil {
		return ""
	}
	text := "(" + state.Format(node.Data("")) + written(node.Replaced)
	for _, inner := range node.All {
		text += written(inner)
	}
	return text + ")"
}

// holdsRuleData reports whether a row or a table has been remembered. Lua would tell it from that of other rules.
func (l *lore) holdsRuleData() bool {
	values := slices.Clone(l.dictionary.values.items)
	add := func(writes []write) {
		for _, w := range writes {
			values = append(values, w.value)
		}
	}
	for _, o := range l.forest.ops.items {
		if add(o.writes); o.question != nil {
			values = append(values, o.question.Offer(), o.question.Values)
		}
		values = append(values, o.items, o.rule.Values)
	}
	for _, end := range l.forest.leaves.items[1:] {
		add(end.writes)
	}
	return isRuleData(state.List(values))
}

func isRuleData(v state.Value) bool {
	inner, _ := v.(state.List)
	if record, _ := v.(*state.Record); record != nil {
		inner = record.Values
	}
	return state.PathOf(v) != "" || slices.ContainsFunc(inner, isRuleData)
}
