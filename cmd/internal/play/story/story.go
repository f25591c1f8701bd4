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
	// Message and Values made the text.
	Message string
	Values  *state.Record
	Text    string
	Where   string // for a Detail, the file and line
	Depth   int    // of its game
	Act     int    // the index of its act in the log
}

// A Teller tells one game from its start. It holds back a round's heading until something happens in that round.
type Teller struct {
	Rules   *ruleset.Ruleset
	Words   *lang.Catalog
	Explain IDs // if not nil, dice, answers, changes and uses are told too

	owed      []Line
	length    int  // of all that has been told
	titled    bool // an event has given the next inner game its title
	explainer explainer
}

// Opening returns the title of a game between entrants, who are identities.
func (t *Teller) Opening(mode string, entrants state.List) []Line {
	values := new(state.Record).Add("entrants", entrants).Add("count", len(entrants))
	title := GameTitle(t.Rules, t.Words)
	if t.Words.Has("mode." + mode) {
		title += " · " + t.Words.Text("mode."+mode, nil)
	}
	return append([]Line{{Style: Title, Text: title}}, t.line(Event, t.forMode(mode, "entrants"), values, &vm.Act{})...)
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

// Tell returns the lines for acts, which follow those told before.
func (t *Teller) Tell(acts []vm.Act) []Line {
	var lines []Line
	for i := range acts {
		act := &acts[i]
		told := t.tellWithin(act)
		if act.Kind == vm.Round || act.Kind == vm.Ended || told != nil && told[0].Style == Heading {
			for len(t.owed) > 0 && t.owed[len(t.owed)-1].Depth >= act.Depth {
				t.owed = t.owed[:len(t.owed)-1]
			}
		}
		if act.Kind == vm.Round {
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

func (t *Teller) tell(act *vm.Act) []Line {
	values := new(state.Record)
	list, _ := act.Value.(state.List)
	switch act.Kind {
	case vm.Said:
		if line, ok := t.Caption(act); ok {
			t.titled = line.Style == Title
			return []Line{line}
		} else if act.Audience != nil {
			return t.line(Private, act.Label, act.Values, act)
		}
		return t.line(Event, act.Label, act.Values, act)
	case vm.Round:
		if mode, err := t.Rules.Mode(act.Label); err == nil && mode.MaxRounds == 1 {
			return nil
		}
		return t.line(Heading, t.forMode(act.Label, "round"), values.Add("round", act.Value), act)
	case vm.Began:
		if t.titled {
			t.titled = false
			return nil
		}
		values.Add("mode", Label(t.Words, "mode."+act.Label, act.Label)).Add("entrants", list).Add("count", len(list))
		return t.line(Title, t.forMode(act.Label, "begin"), values, act)
	case vm.Ended:
		if len(list) == 0 {
			return t.line(Result, t.forMode(act.Label, "draw"), values, act)
		} else if len(list) == 1 {
			values.Add("who", list[0])
		} else {
			values.Add("who", list)
		}
		return t.line(Result, t.forMode(act.Label, "win"), values.Add("count", len(list)), act)
	}
	if t.Explain == nil {
		return nil
	}
	return t.explainer.details(act, t.Explain)
}

// Heading returns what a Round act is called, even where the story leaves that out.
func (t *Teller) Heading(act *vm.Act) string {
	values := new(state.Record).Add("round", act.Value)
	if lines := t.line(Heading, t.forMode(act.Label, "round"), values, act); lines != nil {
		return lines[0].Text
	}
	return t.Words.Text("ui.round", values)
}

// Caption returns an event whose message starts with "# " as the Heading of its round,
// and one that starts with "## " as the Title of the next inner game.
func (t *Teller) Caption(act *vm.Act) (Line, bool) {
	if act.Kind != vm.Said {
		return Line{}, false
	}
	if m, _ := t.Words.Lookup(act.Label); m == nil || !strings.HasPrefix(m.Forms["other"], "#") {
		return Line{}, false // sooner than by filling in a long message
	}
	// With no values, so that no entrant's name can pass for the mark.
	mark, _, _ := strings.Cut(t.Words.Text(act.Label, nil), " ")
	if mark != "#" && mark != "##" {
		return Line{}, false
	}
	text := strings.TrimSpace(strings.TrimPrefix(t.Words.Text(act.Label, act.Values), mark))
	line := Line{Style: Heading, Text: text, Depth: act.Depth, Message: act.Label, Values: act.Values, Act: act.Index}
	if mark == "##" {
		line.Style, line.Depth = Title, act.Depth+1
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

func (t *Teller) line(style Style, message string, values *state.Record, act *vm.Act) []Line {
	text := strings.TrimSpace(t.Words.Text(message, values))
	if text == "" || text == Silent {
		return nil
	}
	return []Line{{Style: style, Text: text, Depth: act.Depth, Message: message, Values: values, Act: act.Index}}
}
