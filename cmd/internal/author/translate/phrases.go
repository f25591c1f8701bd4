package translate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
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
	form  string // for a form of a name, such as "the" or "gender"
}

type gatherer struct {
	*library
	from    string
	forms   []string // of names, that messages ask for
	nouns   map[string]bool
	phrases []phrase
	seen    map[string]bool
}

// phrases lists what there is to translate: the ruleset's messages, its parents' and its includes', the names in
// its rules that have no message yet, and last the engine's words. It also offers the forms
// of names that the messages of own ask for.
func (l *library) phrases(from string, own *lang.File) []phrase {
	g := &gatherer{library: l, from: from, seen: map[string]bool{}}
	g.findForms(own)
	g.findNouns()
	for i := len(l.layers) - 1; i > engineLayer; i-- {
		for _, id := range l.ids(i, from) {
			if source, _ := l.source(from, id); source != nil {
				g.add(phrase{ID: id, Optional: id == "credits", group: l.rules.Layers[i-1].Home.Base()})
			}
		}
	}
	words := lang.New(l.layers, []string{from}, l.rules.Language)
	laidOut := ruletext.New(l.rules, words)
	l.wordings = laidOut.Wordings
	for _, name := range laidOut.Names {
		g.addName(name)
	}
	for _, chapter := range l.rules.Book {
		if !ruletext.Unprinted(words, chapter) {
			g.addName(ruletext.Name{ID: "book." + chapter.Name + ".title", Plain: chapter.Name})
		}
		g.addName(ruletext.Name{ID: "book." + chapter.Name})
	}
	for _, id := range l.ids(engineLayer, from) {
		g.add(phrase{ID: id, Engine: true, group: "Lanista's own words"})
	}
	return g.phrases
}

func (g *gatherer) findForms(own *lang.File) {
	g.forms = []string{"the"}
	for _, file := range append(slices.Concat(g.layers...), cmp.Or(own, &lang.File{})) {
		for _, id := range file.IDs {
			for _, use := range file.Messages[id].Uses() {
				if use.Form != "" && !slices.Contains(g.forms, use.Form) {
					g.forms = append(g.forms, use.Form)
				}
			}
		}
	}
}

// findNouns finds the names that may need an article and a gender, and notes which can be said of a woman too.
func (g *gatherer) findNouns() {
	g.nouns = map[string]bool{}
	for _, file := range slices.Concat(g.layers[engineLayer+1:]...) {
		for _, id := range file.IDs {
			if name, form := g.split(id); form != "" && form != "aliases" {
				g.addNoun(name, form == "f" || strings.HasSuffix(form, ".f"))
			}
		}
	}
	for _, mode := range g.rules.Modes {
		for _, sort := range append([]*state.Sort{mode.Entrant, mode.Game}, mode.Sorts...) {
			for _, field := range sort.Declared() {
				for _, choice := range field.ChoiceNames() {
					g.addNoun(choice, false)
				}
			}
			for _, kind := range sort.Kinds.Names() {
				g.addNoun(kind, sort == mode.Entrant)
			}
		}
	}
}

func (g *gatherer) addNoun(name string, person bool) { g.nouns[name] = g.nouns[name] || person }

// split divides "tiger.the.f" into a name and a form. Any other id has no form.
func (g *gatherer) split(id string) (name, form string) {
	if name, ok := strings.CutSuffix(id, ".aliases"); ok {
		return name, "aliases"
	}
	name, form, _ = strings.Cut(id, ".")
	if form != "f" && form != "gender" && !slices.Contains(g.forms, strings.TrimSuffix(form, ".f")) {
		return id, ""
	}
	// field.gender is no form, since nothing is called "field"; but a game may well have a hook or a table.
	_, noun := g.nouns[name]
	if named, _ := g.source(g.from, name); named == nil && !noun {
		return id, ""
	}
	return name, form
}

func (g *gatherer) addName(name ruletext.Name) {
	if source, _ := g.source(g.from, name.ID); source == nil && name.ID != "summary" {
		g.add(phrase{ID: name.ID, Plain: name.Plain, Optional: name.Optional, group: "Names in the rules that have no text yet"})
	}
}

// The messages for which the engine has words of its own, so that a language need not follow another in having one.
var replacement = regexp.MustCompile(`^(mode\.[^.]+\.(entrants|begin|round|win|draw)|ui\..*)$`)

func (g *gatherer) add(e phrase) {
	if g.seen[e.ID] {
		return
	}
	g.seen[e.ID] = true
	e.Source, e.Tag = g.source(g.from, e.ID)
	_, e.form = g.split(e.ID)
	fallback, _ := g.in(lang.Canonical(g.rules.Language), e.ID)
	english, _ := g.in("en", e.ID)
	e.Optional = e.Optional || e.form != "" || fallback == nil && english == nil && replacement.MatchString(e.ID)
	g.phrases = append(g.phrases, e)
	if person, noun := g.nouns[e.ID]; noun {
		g.addForms(e, person)
	}
}

func (g *gatherer) addForms(name phrase, person bool) {
	forms := append(slices.Clone(g.forms), "gender")
	if person {
		forms = append(forms, "f")
		for _, form := range g.forms {
			forms = append(forms, form+".f")
		}
	}
	for _, form := range forms {
		g.add(phrase{ID: name.ID + "." + form, group: name.group})
	}
}
