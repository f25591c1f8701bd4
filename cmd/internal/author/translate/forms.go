package translate

import (
	"slices"
	"strings"

	"lanista/vm/rules/lang"
)

var genders = []string{"m", "f", "n"}

func isGender(key string) bool { return slices.Contains(genders, key) }

// namedName stands among the names for all those that entrants are given.
var namedName = strings.TrimSuffix(lang.Named, ".")

// findForms works out which forms of each name the game can ask for, by the source's messages and the translation's.
func (g *gatherer) findForms(tag string) {
	g.forms = map[string][]string{}
	for _, kind := range g.Persons {
		g.want(kind, "the")
	}
	for _, id := range slices.Concat(g.written, g.own.IDs) {
		source, _ := g.source(id)
		known, _ := g.in(tag, id)
		for _, message := range []*lang.Message{source, known, g.own.Messages[id]} {
			if message != nil {
				g.wantFor(message)
			}
		}
	}
}

func (g *gatherer) wantFor(message *lang.Message) {
	for _, use := range message.Uses() {
		if use.Form == "" && !slices.ContainsFunc(use.Choices, isGender) {
			continue
		}
		holds := g.Holds(message.ID, use.Name)
		if holds.Person && use.Form != "" && use.Form != "the" {
			g.want(namedName, use.Form)
		}
		names := holds.Names
		if holds.Sample == nil && !holds.Person && names == nil {
			names = g.nouns() // there is no telling which it holds
		}
		for _, name := range names {
			g.want(name, use.Form)
		}
		for _, id := range g.written { // whoever gave a name this form knew of a use for it
			if name, ok := strings.CutSuffix(id, "."+use.Form); ok && !g.included(id) {
				g.want(name, use.Form)
			}
		}
	}
}

// nouns returns the kinds, and the names that have a form in some language.
func (l *library) nouns() (names []string) {
	for _, mode := range l.rules.Modes {
		for _, sort := range mode.Sorts {
			names = append(names, sort.Kinds.Names()...)
		}
	}
	for _, id := range l.written {
		if name, ok := strings.CutSuffix(id, ".the"); ok {
			names = append(names, name)
		}
	}
	return append(names, l.Persons...)
}

// want notes that a name may be asked for in a form or, for "", only for its gender.
func (g *gatherer) want(name, form string) {
	if !slices.Contains(g.forms[name], form) {
		g.forms[name] = append(g.forms[name], form)
	}
}

// split divides "tiger.the.f" into a name and a form. Any other id has no form.
func (g *gatherer) split(id string) (name, form string) {
	if name, ok := strings.CutSuffix(id, ".aliases"); ok {
		return name, "aliases"
	} else if form, ok := strings.CutPrefix(id, lang.Named); ok {
		return namedName, form
	}
	name, form, _ = strings.Cut(id, ".")
	bare := strings.TrimSuffix(form, ".f")
	if form == "" || form != "f" && form != "gender" && !slices.Contains(g.formWords, bare) && !slices.Contains(g.forms[name], bare) {
		return id, ""
	}
	// field.gender is no form, since nothing is called "field"; but a game may well have a hook or a table.
	_, wanted := g.names[name]
	if named, _ := g.source(name); named == nil && !wanted {
		return id, ""
	}
	return name, form
}

// addForms offers those that the game can ask of a name, and lists as spare any others that the file has.
func (g *gatherer) addForms(name phrase) {
	var offered []string
	if asked := slices.DeleteFunc(slices.Clone(g.forms[name.ID]), func(form string) bool { return form == "" }); g.forms[name.ID] != nil {
		offered = append(slices.Clone(asked), "gender")
		if slices.Contains(g.Persons, name.ID) {
			offered = append(offered, "f")
			for _, form := range asked {
				offered = append(offered, form+".f")
			}
		}
	}
	if aliases, _ := g.in(g.from, name.ID+".aliases"); aliases != nil {
		offered = append(offered, "aliases")
	}
	for _, form := range offered {
		g.addForm(name, form, name.spare)
	}
	for _, id := range g.own.IDs {
		if strings.HasPrefix(id, name.ID+".") {
			if of, form := g.split(id); of == name.ID {
				g.addForm(name, form, true)
			}
		}
	}
}

func (g *gatherer) addForm(name phrase, form string, spare bool) {
	e := phrase{ID: name.ID + "." + form, Optional: true, Engine: name.Engine, group: name.group, spare: spare, form: form}
	if !g.seen[e.ID] {
		e.Source, e.Tag = g.source(e.ID)
		g.seen[e.ID], g.phrases = true, append(g.phrases, e)
	}
}
