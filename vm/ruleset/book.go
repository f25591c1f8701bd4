package ruleset

import (
	"lanista/vm/fault"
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
	for name, s := range book.tables {
		s.only(ChapterKeys...)
		chapter := Chapter{Name: name, Place: s.node.Place, Values: new(state.Record), Tables: s.texts("tables")}
		values := s.table("values")
		for key, node := range values.node.All {
			chapter.Values.Add(key, l.source(node, values.pathTo(key)))
		}
		l.Book = append(l.Book, chapter)
	}
}
