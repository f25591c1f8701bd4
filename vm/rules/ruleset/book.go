package ruleset

import (
	"errors"
	"regexp"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/formula"
	"lanista/vm/state"
)

// ChapterKeys lists the keys of a chapter of the rulebook.
var ChapterKeys = []string{"values", "tables"}

// A Chapter is one part of the rulebook. Its words are the messages "book.NAME" and "book.NAME.title".
// It is not checked on loading, so that a variant which removes what a chapter speaks of can still be played.
type Chapter struct {
	Name   string
	Place  fault.Place
	Values *state.Record // a formula.Source for each placeholder
	Tables []string      // the tables and modifiers printed with it
}

func (l *loader) readBook(book section) {
	parts := 0
	for name, s := range book.tables {
		s.only(ChapterKeys...)
		chapter := Chapter{Name: name, Place: s.node.Place, Values: new(state.Record), Tables: s.texts("tables")}
		values := s.table("values")
		if parts += 1 + len(values.node.Names()); parts > MaxBookParts {
			s.errorf("", "the book has more than %d chapters and values; print some of them as tables", MaxBookParts)
			return
		}
		for key, node := range values.node.All {
			chapter.Values.Add(key, l.source(node, values.pathTo(key)))
		}
		l.Book = append(l.Book, chapter)
	}
}

var errInPlay = errors.New("this depends on the state of play; use only options, tables and formulas of those")

// Formulas cannot read modes, but a chapter has to give a mode's length.
var modeRounds = regexp.MustCompile(`^\s*modes\.(\w+)\.max_rounds\s*$`)

func (r *Ruleset) roundLimit(name string, at fault.Place) (state.Value, error) {
	if mode, err := r.Mode(name); err == nil && mode.MaxRounds > 0 {
		return mode.MaxRounds, nil
	}
	return nil, at.Errorf("modes.%s.max_rounds: no mode of this name has a limit of rounds; give it one, or reword the chapter", name)
}

// Constant works out a formula of options and tables, or "modes.NAME.max_rounds".
// One that reads anything of a game in play is an error.
func (r *Ruleset) Constant(src formula.Source) (state.Value, error) {
	if r.Formulas == nil || len(r.Modes) == 0 {
		return nil, src.Place.Errorf("the ruleset did not load; mend its other faults first")
	}
	if match := modeRounds.FindStringSubmatch(src.Text); match != nil {
		return r.roundLimit(match[1], src.Place)
	}
	f, err := r.Formulas.Compile(src)
	if err != nil {
		return nil, err
	}
	// With real pieces to read, even me.wounds ?? 0 goes to the store and is noticed.
	mode := r.Modes[0]
	layout := state.NewLayout(mode.Game, nil, r.Board)
	me, foe := layout.Enter("me", mode.Entrant, nil), layout.Enter("foe", mode.Entrant, nil)
	layout.Work.Most = MaxBookWork
	store := &watchedStore{Values: layout.Start()}
	v, err := f.Eval(vm.Call{State: state.Access{Layout: layout, Store: store}, Me: me, Foe: foe})
	if store.read {
		return nil, src.Place.Wrap(errInPlay)
	} else if layout.Work.Spend(0) != nil {
		return nil, src.Place.Errorf("this takes more than %d steps; give the book a simpler formula", MaxBookWork)
	}
	return v, err
}

type watchedStore struct {
	state.Values
	read bool
}

func (s *watchedStore) Get(slot int) (state.Value, error) {
	s.read = true
	return s.Values.Get(slot)
}
