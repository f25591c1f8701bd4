package check

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/ruleset"
)

// chapters finds a value or a table that the rulebook speaks of and the rules lack.
func (c *checker) chapters() {
	if !c.loaded {
		return
	}
	for _, chapter := range c.Book {
		for key, source := range chapter.Values.All {
			var faults fault.List
			_, err := c.Constant(source.(formula.Source))
			faults.Add(err)
			for _, f := range faults {
				c.inChapter(source.(formula.Source).Place, "book.%s.values.%s: %s", chapter.Name, key, f.Text)
			}
		}
		c.chapterTables(chapter)
		if !c.hasMessage("book." + chapter.Name) {
			c.notef(chapter.Place, "book.%s has no words; add the message \"book.%[1]s\" to lang/%s.toml", chapter.Name, c.Language)
		}
	}
}

func (c *checker) chapterTables(chapter ruleset.Chapter) {
	known := slices.Concat(c.Tables.Names(), c.Doc.Get("modifiers").Names())
	for _, name := range chapter.Tables {
		if !slices.Contains(known, name) {
			c.inChapter(c.Doc.At("book", chapter.Name, "tables").Place, "book.%s.tables: there is no table %q; %s", chapter.Name, name, fault.Hint(name, known))
		}
	}
}

// inChapter gives only a note in a parent's chapter: a variant may remove what the book speaks of, and still be played.
func (c *checker) inChapter(at fault.Place, format string, args ...any) {
	c.add(!c.own(at), at, format, args...)
}
