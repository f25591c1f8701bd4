// Package outline reads a ruleset's scripts without running them, and says what each hook and bot uses.
//
// It walks the trees again and again, gathering what each variable, parameter and table cell may hold, until
// nothing new turns up. So it knows that dice.mercy.roll is "d6", or that a helper's parameter is a piece.
package outline

import (
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/script"
)

// An Outline is what the scripts use.
type Outline struct {
	Hooks, Bots map[string]*Routine // those in force
	// Loading is what the top levels of the files use.
	Loading Uses
	// All is what any line uses, in replaced hooks and uncalled functions too.
	All Uses
	// Texts holds every text in quotes and every key. One that is joined from parts is like "hit_*".
	Texts map[string]bool
	// Keys holds the texts that may be keys of the scripts' own tables: all but those that only follow a dot to be read.
	Keys map[string]bool
	// Variables holds the name of every local, parameter and global that the scripts declare.
	Variables map[string]bool
	// Whole is false if a file could not be parsed, so that some uses are unknown.
	Whole bool
}

// A Routine is a hook or a bot. Its Uses take in those of the functions and hooks that it calls.
type Routine struct {
	Name    string
	Place   fault.Place
	Comment string // the comment above it, on one line, without dashes or annotations
	Source  string
	Uses
}

// Uses lists what some Lua uses, in the order written. A name comes once for each place that uses it.
type Uses struct {
	Rolls     []Roll // by roll, roll_on and lot
	Questions []Message
	Messages  []Message
	Formulas  []Use // rule.NAME
	Terms     []Use // terms.NAME
	Tables    []Use // tables.NAME, and those given to lookup and roll_on
	Ranges    []Use // given to lookup and roll_on
	Shifted   []Use // given to lookup with a number that may not be the table's own roll
	Options   []Use
	Fields    []Field
	Members   []Field
	Calls     []Use // hook.NAME
	Bases     []Use // base.NAME where the parents have no such hook, bot or global function
	Sorts     []Use // pieces.SORT and spawn
	Words     []Use // hex.NAME
	Globals   []Use // globals that nothing defines, and such as math.random that the library lacks
	Kept      []Use // writes to globals, file-level locals and their tables
}

// KeptTable is the Name of a write to a table that was made while the scripts loaded.
const KeptTable = "{}"

// A Use is a name at a place. Where the script builds the name, * stands for the part that is not known.
type Use struct {
	Name    string
	Place   fault.Place
	Certain bool // the name is written out at that place; otherwise it is only one that may get there
	Tested  bool // the script is ready for it to be nil
}

// Dynamic reports whether part of the name is unknown.
func (u Use) Dynamic() bool { return strings.Contains(u.Name, wildcard) }

// Matches reports whether the use may be of name.
func (u Use) Matches(name string) bool { return matches(u.Name, name) }

// A Roll is named by its label.
type Roll struct {
	Use
	Dice string // "" for a lot, and where they may vary
}

// A Message is an event or a question.
type Message struct {
	Use
	Keys []string // the values that it may be given
	Open bool     // it may be given others too

	Choices []string // the texts that a question may offer; "*" stands for those that are not known
}

// A Holder is what a field is read from or written to.
type Holder int

// The holders.
const (
	Anything Holder = iota // perhaps a piece, rule data or a table
	Piece
	Game
	PieceOrGame
	Data  // surely rule data
	Table // surely a table that a script made
	Open  // perhaps a table with keys that are not written out
)

// A Field is a key of a piece, of the game or of rule data; or, in Members, of a script's table.
type Field struct {
	Use
	Of    Holder
	Write bool
	Paths []string // the records that it may be read from, such as "records.styles.gaul"
}

// Names returns the names that are wholly known, each once, in order.
func Names[U interface{ use() Use }](uses []U) []string {
	var names []string
	for _, u := range uses {
		if use := u.use(); !use.Dynamic() && !slices.Contains(names, use.Name) {
			names = append(names, use.Name)
		}
	}
	return names
}

// Mentions reports whether any of the uses may be of name.
func Mentions[U interface{ Matches(string) bool }](uses []U, name string) bool {
	return slices.ContainsFunc(uses, func(use U) bool { return use.Matches(name) })
}

func (u Use) use() Use { return u }

// Of outlines a program, which may have faults.
func Of(program *script.Program) *Outline {
	w := newWalker(program)
	w.settle()
	o := &Outline{Hooks: w.routines("hook", program.Hooks), Bots: w.routines("bot", program.Bots), Whole: w.whole}
	o.Texts, o.Keys, o.Variables = w.texts, w.given, w.declared
	seen := map[*function]bool{}
	for _, f := range w.files {
		f.top.gather(&o.Loading, nil)
		f.top.gather(&o.All, seen)
	}
	for _, f := range w.order {
		f.gather(&o.All, seen)
	}
	return o
}

func (w *walker) routines(registry string, places map[string]fault.Place) map[string]*Routine {
	routines := map[string]*Routine{}
	for name, place := range places {
		r := &Routine{Name: name, Place: place}
		seen := map[*function]bool{}
		for _, v := range w.registered(registry, name, len(w.program.Layers)) {
			if v.kind == isFunction {
				r.Comment, r.Source = v.function.comment(), v.function.source()
				v.function.gather(&r.Uses, seen)
			}
		}
		routines[name] = r
	}
	return routines
}
