// Package story puts what happened in a game into the reader's words.
package story

import (
	"strings"

	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A Style is the part that a line plays in the telling.
type Style string

// The styles.
const (
	Title   Style = "title"   // of the game, or of an inner one
	Heading Style = "heading" // of a round
	Event   Style = "event"
	Private Style = "private" // an event that the public does not hear
	Result  Style = "result"
	Aside   Style = "aside"  // about the game, and no part of it
	Detail  Style = "detail" // a die, a formula or a row, when explaining
)

// A Line is one line of the story.
type Line struct {
	Style Style
	Text  string
	Depth int    // of its game
	Where string // for a Detail, the file and line
	// Message and Values made the text, and Entry is the index of its entry in the log.
	Message string
	Values  *state.Record
	Entry   int
}

// A Teller tells one game from its start. It holds back a round's heading until something happens in that round.
type Teller struct {
	Rules   *ruleset.Ruleset
	Words   *lang.Catalog
	Explain *state.Layout // if not nil, dice, answers, changes and uses are told too

	owed      []Line
	length    int  // of all that has been told
	titled    bool // an event has given the next inner game its title
	explainer explainer
}

// Opening returns the title of a game between entrants, who are figures.
func (t *Teller) Opening(mode string, entrants state.List) []Line {
	values := new(state.Record).Add("entrants", entrants).Add("count", len(entrants))
	title := GameTitle(t.Rules, t.Words)
	if t.Words.Has("mode." + mode) {
		title += " · " + t.Words.Text("mode."+mode, nil)
	}
	return append([]Line{{Style: Title, Text: title}}, t.line(Event, t.forMode(mode, "entrants"), values, &vm.Entry{})...)
}

// GameTitle returns what a ruleset is called.
func GameTitle(rules *ruleset.Ruleset, words *lang.Catalog) string {
	return Label(words, "title", rules.Home.Base())
}

// Label returns a message's text, or else plain: a name that no language has is shown as it is.
func Label(words *lang.Catalog, id, plain string) string {
	if words.Has(id) {
		return words.Text(id, nil)
	}
	return words.Name(plain)
}

// Value returns a value in words. Its pieces must be figures.
func Value(words *lang.Catalog, v state.Value) string {
	return words.Say("ui.value", "value", v)
}

// Tell returns the lines for entries, which follow those told before.
func (t *Teller) Tell(entries []vm.Entry) []Line {
	var lines []Line
	for i := range entries {
		entry := &entries[i]
		told := t.tellWithin(entry)
		if entry.Kind == vm.Round || entry.Kind == vm.Ended || told != nil && told[0].Style == Heading {
			for len(t.owed) > 0 && t.owed[len(t.owed)-1].Depth >= entry.Depth {
				t.owed = t.owed[:len(t.owed)-1]
			}
		}
		if entry.Kind == vm.Round {
			t.owed = append(t.owed, told...)
		} else if told != nil {
			lines = append(append(lines, t.Owed()...), told...)
		}
	}
	return lines
}

// Owed returns the headings that have been held back, as before a question.
func (t *Teller) Owed() []Line {
	owed := t.owed
	t.owed = nil
	return owed
}

func (t *Teller) tell(entry *vm.Entry) []Line {
	values := new(state.Record)
	list, _ := entry.Value.(state.List)
	switch entry.Kind {
	case vm.Said:
		if line, ok := t.Caption(entry); ok {
			t.titled = line.Style == Title
			return []Line{line}
		} else if entry.Audience != nil {
			return t.line(Private, entry.Label, entry.Values, entry)
		}
		return t.line(Event, entry.Label, entry.Values, entry)
	case vm.Round:
		if mode, err := t.Rules.Mode(entry.Label); err == nil && mode.MaxRounds == 1 {
			return nil
		}
		return t.line(Heading, t.forMode(entry.Label, "round"), values.Add("round", entry.Value), entry)
	case vm.Began:
		if t.titled {
			t.titled = false
			return nil
		}
		values.Add("mode", Label(t.Words, "mode."+entry.Label, entry.Label)).Add("entrants", list).Add("count", len(list))
		return t.line(Title, t.forMode(entry.Label, "begin"), values, entry)
	case vm.Ended:
		if len(list) == 0 {
			return t.line(Result, t.forMode(entry.Label, "draw"), values, entry)
		} else if len(list) == 1 {
			values.Add("who", list[0])
		} else {
			values.Add("who", list)
		}
		return t.line(Result, t.forMode(entry.Label, "win"), values.Add("count", len(list)), entry)
	}
	if t.Explain == nil {
		return nil
	}
	return t.explainer.details(entry, t.Explain)
}

// Heading returns what a Round entry is called, even where the story leaves that out.
func (t *Teller) Heading(entry *vm.Entry) string {
	values := new(state.Record).Add("round", entry.Value)
	if lines := t.line(Heading, t.forMode(entry.Label, "round"), values, entry); lines != nil {
		return lines[0].Text
	}
	return t.Words.Text("ui.round", values)
}

// Caption returns an event whose message starts with "# " as the Heading of its round,
// and one that starts with "## " as the Title of the next inner game.
func (t *Teller) Caption(entry *vm.Entry) (Line, bool) {
	if entry.Kind != vm.Said {
		return Line{}, false
	}
	if m, _ := t.Words.Lookup(entry.Label); m == nil || !strings.HasPrefix(m.Forms["other"], "#") {
		return Line{}, false // sooner than by filling in a long message
	}
	// With no values, so that no entrant's name can pass for the mark.
	mark, _, _ := strings.Cut(t.Words.Text(entry.Label, nil), " ")
	if mark != "#" && mark != "##" {
		return Line{}, false
	}
	text := strings.TrimSpace(strings.TrimPrefix(t.Words.Text(entry.Label, entry.Values), mark))
	line := Line{Style: Heading, Text: text, Depth: entry.Depth, Message: entry.Label, Values: entry.Values, Entry: entry.Index}
	if mark == "##" {
		line.Style, line.Depth = Title, entry.Depth+1
	}
	return line, true
}

// forMode returns a mode's own message for a part of the story, or else the engine's.
func (t *Teller) forMode(mode, part string) string {
	if id := "mode." + mode + "." + part; t.Words.Has(id) {
		return id
	}
	return "ui." + part
}

// Silent is the text of a message that is not told at all.
const Silent = "-"

func (t *Teller) line(style Style, message string, values *state.Record, entry *vm.Entry) []Line {
	text := strings.TrimSpace(t.Words.Text(message, values))
	if text == "" || text == Silent {
		return nil
	}
	return []Line{{Style: style, Text: text, Depth: entry.Depth, Message: message, Values: values, Entry: entry.Index}}
}
