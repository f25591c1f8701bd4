// Package formula checks and evaluates a ruleset's formulas and modifiers tables.
//
// It takes only the parser from expr, and compiles the tree to closures. That is faster than expr's
// own machine, gives Lua's arithmetic, and lets every name be checked and every value be explained.
package formula

import (
	"cmp"
	"slices"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// The limits, all far above real use.
const (
	MaxSource = 10_000    // bytes in one formula
	MaxDepth  = 200       // operations inside one another
	MaxChain  = 100       // formulas that use one another in a row
	MaxSteps  = 1_000_000 // work in one evaluation
	MaxItems  = 10_000    // in a list that a formula builds, counting the lists inside it
)

// A Source is a formula as written.
type Source struct {
	Text  string
	Place fault.Place
}

// A Term is one named part of a modifiers table. With no When it always applies.
type Term struct {
	Name string
	Add  Source
	When Source
}

// A Definition is a formula, or a modifiers table if Modifiers is set.
type Definition struct {
	Name      string
	Place     fault.Place
	Takes     []string
	Is        Source
	Base      *Definition // the parent's formula that this one replaces
	Modifiers bool
	Terms     []Term
}

// A Scope is what formulas can name, besides one another.
type Scope struct {
	Options, Tables         *state.Record
	GameFields, PieceFields []string // PieceFields are those of all sorts together
	Sorts                   []string
	Ranges                  []string
	Lookup                  func(table string, n int) (state.Value, state.Use, error)
	Words                   map[string]state.Word // keyed without "hex."
}

// Mentions lists what a formula and its base name directly, each sorted.
type Mentions struct {
	Fields   []string // of pieces, of the game and of records
	Formulas []string
	Tables   []string // those given to lookup too
	Options  []string
	Strings  []string
}

// A Formula is ready to evaluate, from any goroutine. One with a fault gives that fault when evaluated.
type Formula struct {
	Name      string
	Place     fault.Place
	Takes     []string
	Text      string
	Modifiers bool

	id       uint64 // in a cache
	origin   origin
	body     valueFunc
	terms    []term
	broken   error
	cost     int // steps for one pass through it
	height   int // the longest chain of formulas that starts here
	shape    shape
	mentions Mentions
}

// Eval returns the formula's value, or the sum of a modifiers table.
func (f *Formula) Eval(c vm.Call) (state.Value, error) {
	v, err := f.cached(&c)
	if f.Modifiers && err == nil {
		v = v.(state.List)[0]
	}
	return v, err
}

// Explain returns the same value as Eval, with everything that went into it.
func (f *Formula) Explain(c vm.Call) (use state.Use, err error) {
	r := start(&c)
	defer r.finish(&err)
	return f.explain(r), nil
}

// Terms returns the value of each term of a modifiers table that applies and is not 0.
func (f *Formula) Terms(c vm.Call) (*state.Record, error) {
	if !f.Modifiers {
		return nil, cmp.Or[error](f.broken, f.origin.errorf("only a modifiers table has terms, and this is a formula"))
	}
	v, err := f.cached(&c)
	if err != nil {
		return nil, err
	}
	return v.(state.List)[1].(*state.Record), nil
}

// Mentions returns the names that the formula uses.
func (f *Formula) Mentions() Mentions {
	set := func(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
	m := f.mentions
	return Mentions{set(m.Fields), set(m.Formulas), set(m.Tables), set(m.Options), set(m.Strings)}
}

func (m *Mentions) add(more Mentions) {
	m.Fields = append(m.Fields, more.Fields...)
	m.Formulas = append(m.Formulas, more.Formulas...)
	m.Tables = append(m.Tables, more.Tables...)
	m.Options = append(m.Options, more.Options...)
	m.Strings = append(m.Strings, more.Strings...)
}

func (f *Formula) enter(r *run) {
	if f.broken != nil {
		panic(failure{f.broken})
	}
	r.at = &f.origin
	r.spend(f.cost)
}

func (f *Formula) run(r *run) state.Value {
	f.enter(r)
	if !f.Modifiers {
		return f.body(r)
	}
	return f.sum(r, nil)
}

// sum adds the terms up. Those that are not 0 are put in a record, if one is given.
func (f *Formula) sum(r *run, terms *state.Record) state.Value {
	sum := 0.0
	for i := range f.terms {
		x := f.terms[i].run(r)
		if sum = r.usable(sum + x); x != 0 && terms != nil {
			terms.Add(f.terms[i].name, box(x))
		}
	}
	r.at = &f.origin
	return box(sum)
}

// A term is a compiled Term.
type term struct {
	name, text    string
	addAt, whenAt origin
	add           numberFunc
	when          testFunc
}

func (t *term) run(r *run) float64 {
	if r.trace != nil {
		return t.explain(r)
	}
	x, _ := t.value(r)
	return x
}

func (t *term) value(r *run) (x float64, applies bool) {
	if r.at = &t.whenAt; t.when != nil && !t.when(r) {
		return 0, false
	}
	r.at = &t.addAt
	return t.add(r), true
}
