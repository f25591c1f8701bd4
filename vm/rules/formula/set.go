package formula

import (
	"cmp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// reserved names mean the same in every formula.
var reserved = []string{"me", "foe", "game", "entrants", "options", "tables"}

// A Set is the formulas of one ruleset. It never changes once made.
type Set struct {
	scope    Scope
	names    []string
	formulas map[string]*Formula
	keys     map[string]bool // every key anywhere in the rule data
}

// NewSet compiles defs. It returns all their faults at once, and a usable Set even so.
func NewSet(defs []Definition, scope Scope) (*Set, error) {
	s := &Set{scope: scope, formulas: map[string]*Formula{}, keys: map[string]bool{}}
	s.gatherKeys(state.List{scope.Tables, scope.Options})
	l := &loader{Set: s, waiting: map[*Formula]*Definition{}}
	for i := range defs {
		l.declare(&defs[i])
	}
	for _, name := range s.names {
		l.load(s.formulas[name])
	}
	return s, l.faults.Err()
}

// Get returns the named formula or modifiers table, or nil.
func (s *Set) Get(name string) *Formula { return s.formulas[name] }

// Names returns the names of all formulas and modifiers tables, in the order given.
func (s *Set) Names() []string { return slices.Clone(s.names) }

// Compile compiles a formula that has no name, such as a step's condition.
// If it has faults, the Formula returned gives them again when evaluated.
func (s *Set) Compile(src Source, takes ...string) (*Formula, error) {
	l := &loader{Set: s}
	def := &Definition{Is: src, Takes: takes}
	f := newFormula(def)
	l.compile(f, def)
	return f, l.faults.Err()
}

func (s *Set) gatherKeys(v state.Value) {
	if record, ok := v.(*state.Record); ok {
		for _, key := range record.Names() {
			s.keys[key] = true
		}
	}
	for _, item := range contents(v) {
		s.gatherKeys(item)
	}
}

func newFormula(def *Definition) *Formula {
	f := &Formula{
		Name: def.Name, Place: cmp.Or(def.Place, def.Is.Place), Takes: slices.Clone(def.Takes),
		Text: def.Is.Text, Modifiers: def.Modifiers, id: made.Add(1),
	}
	f.origin.place = cmp.Or(def.Is.Place, def.Place)
	if def.Modifiers {
		f.origin.path = "modifiers." + def.Name
	} else if def.Name != "" {
		f.origin.path = "formulas." + def.Name
	}
	return f
}

// A loader compiles each formula when it is first needed, which is also how it finds circles.
type loader struct {
	*Set
	waiting map[*Formula]*Definition
	open    []*Formula // being compiled, outermost first
	faults  fault.List
}

func (l *loader) declare(def *Definition) {
	f := newFormula(def)
	at := origin{f.origin.path, f.Place}
	switch other := l.formulas[def.Name]; {
	case slices.Contains(reserved, def.Name):
		l.faults.Add(at.errorf("%s already has a meaning in formulas; choose another name", def.Name))
	case other != nil:
		l.faults.Add(at.errorf("%s (%s) has the same name; rename one of them", other.origin.path, other.Place))
	default:
		l.names, l.formulas[def.Name], l.waiting[f] = append(l.names, def.Name), f, def
	}
}

func (l *loader) load(f *Formula) {
	if def := l.waiting[f]; def != nil {
		delete(l.waiting, f)
		l.compile(f, def)
	}
}

// mostFaults is where compiling stops, since each hint is sought among all the names.
const mostFaults = 100

func (l *loader) compile(f *Formula, def *Definition) {
	if len(l.faults) >= mostFaults {
		f.broken = l.faults[0]
		return
	}
	l.open = append(l.open, f)
	c := &compiler{loader: l, formula: f, def: def, at: f.origin}
	for _, name := range def.Takes {
		c.checkOwnName(name)
	}
	if def.Modifiers {
		for _, t := range def.Terms {
			f.terms = append(f.terms, c.term(t))
		}
	} else {
		p := c.source(def.Is.Text, f.origin)
		f.body, f.shape = p.value, p.shape
	}
	f.broken = c.found.Err()
	l.faults.Add(f.broken)
	l.open = l.open[:len(l.open)-1]
}

func (c *compiler) term(t Term) term {
	path, place := c.formula.origin.path+"."+t.Name, cmp.Or(t.Add.Place, t.When.Place, c.formula.Place)
	made := term{name: t.Name, text: t.Add.Text, addAt: origin{path, place}, whenAt: origin{path, cmp.Or(t.When.Place, place)}}
	if t.When.Text != "" {
		made.when = c.asTest(c.source(t.When.Text, made.whenAt))
	}
	made.add = c.asNumber(c.source(t.Add.Text, made.addAt))
	return made
}

// need compiles a formula that this one uses, and reports whether it can be used.
func (c *compiler) need(f *Formula) bool {
	if i := slices.Index(c.open, f); i >= 0 {
		var names []string
		for _, link := range c.open[i:] {
			names = append(names, link.Name)
		}
		c.faultf("it depends on itself (%s -> %s); %s", strings.Join(names, " -> "), f.Name, c.wayOut(f))
		return false
	}
	if len(c.open) < MaxChain {
		c.load(f)
	}
	if len(c.open) >= MaxChain || f.height+1 >= MaxChain {
		c.faultf("more than %d formulas use one another in a row; join some of them", MaxChain)
		return false
	}
	c.formula.height = max(c.formula.height, f.height+1)
	return true
}

func (c *compiler) wayOut(f *Formula) string {
	switch {
	case f == c.formula && c.def.Base != nil:
		return "write base for the formula that this one replaces"
	case f == c.formula && slices.Contains(c.scope.PieceFields, f.Name):
		return "write me." + f.Name + " for the field"
	}
	return "break the circle"
}

// parent returns the formula that this one replaces. It is compiled only if used,
// since it may name things that the variant has removed.
func (c *compiler) parent() *Formula {
	if c.base != nil {
		return c.base
	}
	if c.def.Base == nil {
		c.faultf("base is the formula that a variant replaces, and this replaces none; check its name against the parent's")
		return nil
	}
	c.base = newFormula(c.def.Base)
	c.waiting[c.base] = c.def.Base
	if !c.need(c.base) {
		c.base = nil
		return nil
	}
	c.formula.mentions.add(c.base.Mentions())
	return c.base
}
