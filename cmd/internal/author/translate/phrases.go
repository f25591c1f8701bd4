package translate

import (
	"regexp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/play/story"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// A phrase is one message that a translation should or may have.
type phrase struct {
	ID       string
	Source   *lang.Message // nil if no language has it
	Tag      string        // the language of Source
	Plain    string        // with no Source, what is shown for it
	Optional bool
	Engine   bool // it is one of the engine's own words

	group string
	spare bool   // the game cannot say it, so it is not offered, though a translation of it is kept
	form  string // for a form of a name, such as "the" or "gender"
}

// The groups of phrases, in their order. The last is offered only to one who asks for all.
const (
	inPlay   = "play"
	seldom   = "rest"
	inBook   = "book"
	programs = "program"
)

var groupTitles = map[string]string{
	inPlay: "What a player meets first", seldom: "The rest of the game", inBook: "The rulebook", programs: "Lanista's pages, screens and errors",
}

type gatherer struct {
	*library
	own     *lang.File
	forms   map[string][]string // by name, those that the game can ask for
	phrases []phrase
	seen    map[string]bool
}

// The engine's words that any game has, though listening to one does not bring them up.
var everyGame = strings.Fields(`ui.yes ui.no field.name field.kind field.team field.gender ui.unfinished
	ui.help ui.undo ui.sheet ui.save ui.quit ui.undone ui.nothing_to_undo ui.saved ui.resume`)

// phrases lists what there is to translate into tag, with first what a player meets first. own is the file so far.
func (l *library) phrases(tag string, own *lang.File) []phrase {
	g := &gatherer{library: l, own: own, seen: map[string]bool{}}
	g.findForms(tag)
	for _, form := range g.forms[namedName] {
		g.addForm(phrase{ID: namedName, group: inPlay}, form, false)
	}
	g.meet(l.Met)
	rest := slices.Concat(l.written, l.unworded, everyGame, l.storyWords())
	g.addAll(seldom, slices.DeleteFunc(rest, func(id string) bool { return slices.Contains(l.Printed, id) }))
	g.addAll(inBook, l.Printed)
	g.addAll(programs, l.ids(engineLayer))
	return g.phrases
}

// meet follows each message with the names that it may hold.
func (g *gatherer) meet(ids []string) {
	for _, id := range ids {
		g.add(inPlay, id)
		if source, _ := g.source(id); source != nil {
			for _, name := range source.Placeholders() {
				g.addAll(inPlay, g.Holds(id, name).Names)
			}
		}
	}
}

// storyWords returns the engine's words for the parts of the story that some mode has none of its own for.
func (l *library) storyWords() (ids []string) {
	for _, part := range []string{"entrants", "round", "win", "draw"} {
		if slices.ContainsFunc(l.rules.Modes, func(mode *ruleset.Mode) bool {
			return !l.words.Has("mode."+mode.Name+"."+part) && (part != "round" || mode.MaxRounds != 1) && (part != "entrants" || !mode.Inner)
		}) {
			ids = append(ids, "ui."+part)
		}
	}
	return ids
}

// The messages for which the engine has words of its own, so that a language need not follow another in having one.
var replacement = regexp.MustCompile(`^(mode\.[^.]+\.(entrants|begin|round|win|draw)|ui\..*)$`)

func (g *gatherer) addAll(group string, ids []string) {
	for _, id := range ids {
		g.add(group, id)
	}
}

func (g *gatherer) add(group, id string) {
	if _, form := g.split(id); g.seen[id] || form != "" {
		return // a form follows its name
	}
	e := phrase{ID: id, group: group}
	name, wanted := g.names[id]
	if e.Source, e.Tag = g.source(id); e.Source != nil {
		fallback, _ := g.in(lang.Canonical(g.rules.Language), id)
		english, _ := g.in("en", id)
		e.Optional = id == "credits" || fallback == nil && english == nil && replacement.MatchString(id)
		e.Engine = !slices.Contains(g.written, id)
		e.spare = !e.Engine && !wanted && !g.says(id) || e.Source.Forms["other"] == story.Silent
	} else if wanted && id != "summary" {
		e.Plain, e.Optional, e.spare = name.Plain, name.Optional, g.servesAlready(name)
	} else {
		return
	}
	g.seen[id], g.phrases = true, append(g.phrases, e)
	g.addForms(e)
}

// servesAlready reports whether a name with no text is one that players are shown only in other words, if at all.
// A book with no chapters prints them all, and any book prints the credits and what a changed hook is about.
func (l *library) servesAlready(name ruletext.Name) bool {
	return name.Optional && len(l.rules.Book) > 0 && name.ID != "credits" && !strings.HasPrefix(name.ID, "hook.")
}
