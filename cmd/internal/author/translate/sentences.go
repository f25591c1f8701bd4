package translate

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A setting is a sentence of the source language that shows how a bare word is used.
type setting struct {
	text   string
	id     string // the message that made it, with these values, if the word came in by a placeholder
	values *state.Record
}

// A bare word is short, and neither a sentence nor a frame for values.
var bareWord = regexp.MustCompile(`^\pL[^{.!?\s]*(\s[^{.!?\s]+){0,6}$`)

// setting returns the zero setting for a phrase that is not a bare word, or that no sentence has.
func (l *library) setting(e phrase) setting {
	found, known := l.settings[e.ID]
	name := strings.TrimSuffix(e.ID, "."+e.form)
	word := story.Label(l.words, name, cmp.Or(e.Plain, name))
	if known || !bareWord.MatchString(word) || e.form == "aliases" || e.ID == "title" || e.group == programs || name == namedName {
		return found
	}
	found = l.inMessage(name, e.form, func(s slot) bool { return slices.Contains(s.Names, name) })
	if found.text == "" && e.form != "" { // it has the form, so it comes up somewhere
		found = l.inMessage(name, e.form, func(s slot) bool { return s.use.Form != "" && s.Person == slices.Contains(l.Persons, name) })
	}
	for _, find := range []func(id, word string) string{l.inQuestion, l.inName, l.onSheet, l.inText} {
		if found.text == "" {
			found.text = find(name, word)
		}
	}
	l.settings[e.ID] = found
	return found
}

// inMessage puts a name into the first slot that fits, and that shows it in the form.
func (l *library) inMessage(name, form string, fits func(slot) bool) setting {
	gender := ""
	if form == "f" || strings.HasSuffix(form, ".f") {
		gender = "f"
	}
	asked := strings.TrimSuffix(form, ".f")
	for _, slot := range l.slots {
		if !fits(slot) || slot.use.Form != asked && asked != "" && asked != "f" && asked != "gender" {
			continue
		}
		values := new(state.Record).Add(slot.use.Name, standIn(slot.values.Get(slot.use.Name), name, gender))
		for key, v := range slot.values.Without(slot.use.Name).All {
			values.Add(key, v)
		}
		text := l.words.Text(slot.message.ID, values)
		shows := func(id string) bool {
			return strings.Contains(strings.ToLower(text), strings.ToLower(l.words.Name(id)))
		}
		if slices.ContainsFunc([]string{name, name + ".f", name + "." + form}, shows) { // a choice may have passed it over
			return setting{strings.TrimLeft(lang.OneLine(text), "# "), slot.message.ID, values}
		}
	}
	return setting{}
}

// standIn returns a value like another, but of a name.
func standIn(like state.Value, name, gender string) state.Value {
	switch like := like.(type) {
	case vm.Identity:
		return vm.Identity{Kind: name, Gender: gender}
	case state.List:
		if len(like) > 0 {
			at := max(slices.IndexFunc(like, func(v state.Value) bool { id, ok := v.(vm.Identity); return ok && id.Kind == name }), 0)
			return slices.Replace(slices.Clone(like), at, at+1, standIn(like[at], name, gender))
		}
	case *state.Record:
		if like.Row() == "" && like.Index(name) >= 0 {
			return like
		} else if like.Row() == "" {
			return new(state.Record).Add(name, 1)
		}
	}
	return name
}

func (l *library) inQuestion(name, word string) string {
	for _, set := range l.Sets {
		if question, _ := l.source(set.Question); question != nil && slices.Contains(set.Names, name) {
			choices := []string{word}
			for _, other := range set.Names[:min(len(set.Names), 4)] {
				if other != name {
					choices = append(choices, l.words.Name(other))
				}
			}
			return l.sentence(question) + " [" + strings.Join(choices, "] [") + "]"
		}
	}
	return ""
}

// inName shows the name of a roll, a mode or a formula as the engine does.
func (l *library) inName(id, word string) string {
	switch sort, name, _ := strings.Cut(id, "."); {
	case name == "" || strings.Contains(name, "."):
	case sort == "mode":
		return l.laidOut.Title + " · " + word
	case sort == "formula":
		return word + " = …"
	case sort == "roll":
		dice := "…"
		for _, hook := range l.laidOut.Hooks {
			if i := slices.IndexFunc(hook.Rolls, func(r ruletext.Roll) bool { return r.Label == name && r.Dice != "" }); i >= 0 {
				dice = hook.Rolls[i].Dice
			}
		}
		return l.words.Say("ui.ask_roll", "dice", dice, "label", word)
	}
	return ""
}

func (l *library) sentence(message *lang.Message) string {
	return lang.OneLine(l.words.Text(message.ID, l.sampler(l.words, message).values("m", 2)))
}

// inText looks for a word in the story and the rulebook: as a heading or a cell, and within a sentence.
func (l *library) inText(id, word string) string {
	word = strings.ToLower(word)
	alone := regexp.MustCompile(`(^|\PL)` + regexp.QuoteMeta(word) + `(\PL|$)`)
	var heading, cell, within string
	for i, line := range l.lines {
		switch lower := strings.ToLower(line); {
		case !strings.Contains(lower, word):
		case lower == word && i+1 < len(l.lines):
			heading = cmp.Or(heading, line+": "+l.lines[i+1])
		case slices.Contains(strings.Split(lower, cellMark), word):
			cell = cmp.Or(cell, line)
		case within == "" && alone.MatchString(lower):
			within = line
		}
	}
	switch {
	case strings.HasPrefix(id, "field.") && slices.Contains(l.Met, id):
		return cmp.Or(within, cell, word+": …")
	case strings.HasPrefix(id, "field."): // a line of the record sheet only looks like a heading
		return cmp.Or(cell, within, word+": …")
	}
	return cmp.Or(heading, cell, within)
}

// onSheet shows a choice with its field.
func (l *library) onSheet(id, word string) string {
	for _, set := range l.Sets {
		if set.Field != "" && slices.Contains(set.Names, id) {
			return story.Label(l.words, "field."+set.Field, set.Field) + ": " + word
		}
	}
	return ""
}

const cellMark = " | "

var (
	unread      = regexp.MustCompile(`(?s)<head>.*?</head>|<svg.*?</svg>|<nav.*?</nav>`)
	cellEnd     = regexp.MustCompile(`</t[dh]>`)
	lineEnd     = regexp.MustCompile(`</(tr|p|li|h\d|caption|dt|dd|div)>`)
	anyTag      = regexp.MustCompile(`<[^>]*>`)
	sentenceEnd = regexp.MustCompile(`([.!?]) `)
)

// readLines returns the sentences of the game's messages and of its rulebook, and the headings and rows of any other tables.
func (l *library) readLines() (lines []string) {
	for _, id := range ruleset.Unique(l.Met, l.written, everyGame) {
		message, _ := l.source(id)
		if _, isName := l.names[id]; message != nil && id != "summary" && !strings.HasSuffix(id, ".aliases") && (!isName || !strings.Contains(id, ".")) &&
			!bareWord.MatchString(message.Forms["other"]) {
			lines = append(lines, sentences(strings.TrimLeft(l.sentence(message), "# "))...)
		}
	}
	lines = append(lines, l.bookLines()...)
	for _, table := range l.laidOut.Tables {
		var labels []string
		for _, column := range table.Columns {
			labels = append(labels, column.Label)
		}
		lines = append(lines, table.Title, strings.Join(labels, cellMark))
		for _, row := range table.Rows {
			lines = append(lines, table.Title+cellMark+row.Label)
		}
	}
	return lines
}

// bookLines cuts the rulebook into sentences, headings and rows.
func (l *library) bookLines() []string {
	page := lineEnd.ReplaceAllString(cellEnd.ReplaceAllString(lang.OneLine(unread.ReplaceAllString(l.Book, "")), cellMark), "\n")
	return sentences(html.UnescapeString(anyTag.ReplaceAllString(page, " ")))
}

func sentences(text string) (all []string) {
	for line := range strings.Lines(sentenceEnd.ReplaceAllString(text, "$1\n")) {
		if line = strings.Trim(lang.OneLine(line), " |†"); line != "" {
			all = append(all, line)
		}
	}
	return all
}
