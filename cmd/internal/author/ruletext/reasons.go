package ruletext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/state"
)

// mostReasons bounds one explanation, which could otherwise reach back through the whole game.
const mostReasons = 300

// A Reason is a value in a game, with what it was worked out from.
type Reason struct {
	Sign  string    `json:"sign,omitempty"` // how it joins the terms before it
	Label string    `json:"label"`
	Who   string    `json:"who,omitempty"`
	How   string    `json:"how,omitempty"` // its dice, or its formula in words
	Value string    `json:"value"`
	Where string    `json:"where,omitempty"`
	Terms []*Reason `json:"terms,omitempty"`

	origin *script.Origin
}

// Explain puts an origin into words, the nearest terms first. identify names the pieces in a value.
func Explain(rules *ruleset.Ruleset, words *lang.Catalog, origin *script.Origin, identify func(state.Value) state.Value) *Reason {
	b := &builder{rules: rules, words: words, named: map[string]int{}}
	root := &Reason{origin: origin}
	for queue, count := []*Reason{root}, 1; len(queue) > 0; queue = queue[1:] {
		r, o := queue[0], queue[0].origin
		r.Label, r.How = b.reason(o)
		if r.Where = o.Place.String(); isBrief(o.Value) {
			r.Value = story.Value(words, identify(o.Value))
		}
		if o.Who.Piece != state.Game {
			r.Who = story.Value(words, o.Who)
		}
		if count < mostReasons {
			r.Terms = termsOf(o)
			queue, count = append(queue, r.Terms...), count+len(r.Terms)
		}
	}
	return root
}

// isBrief reports whether a value is worth its room. A row is known by its label.
func isBrief(v state.Value) bool {
	const fewItems = 4
	list, _ := v.(state.List)
	_, isRecord := v.(*state.Record)
	return v != nil && !isRecord && len(list) <= fewItems && !slices.ContainsFunc(list, func(item state.Value) bool { return !isBrief(item) })
}

var operatorSigns = map[string]string{"+": "+", "-": "−", "*": "×", "/": "÷", "%": "%", "^": "^"}

func isSum(o *script.Origin) bool { return o.Sort == script.Worked && (o.Name == "+" || o.Name == "-") }

// termsOf makes one sum of a + b - c, as far as it is on one line.
func termsOf(o *script.Origin) (terms []*Reason) {
	for i, term := range o.Terms {
		if i == 0 && isSum(o) && isSum(term) && term.Place == o.Place {
			terms = termsOf(term)
		} else if terms = append(terms, &Reason{origin: term}); i > 0 && o.Sort == script.Worked {
			terms[len(terms)-1].Sign = operatorSigns[o.Name]
		}
	}
	return terms
}

// The words for what a script can work out.
var workWords = map[string]string{
	"+": "sum", "-": "sum", "*": "product", "/": "quotient", "%": "remainder", "^": "power", "#": "count",
	"max": "max", "min": "min", "floor": "floor", "ceil": "ceil", "abs": "abs", "negate": "negate", "distance": "distance",
}

func (b *builder) why(word string, pairs ...any) string {
	return b.words.Say("ui.web.why_"+word, pairs...)
}

func (b *builder) reason(o *script.Origin) (label, how string) {
	switch o.Sort {
	case script.Input:
		return b.input(o.Act)
	case script.Rule:
		return b.ruleReason(o.Name, o.Text)
	case script.Field:
		return b.plainName(o.Name), ""
	case script.Named:
		if nameShape.MatchString(o.Name) {
			return b.plainName(o.Name), ""
		}
		return b.why("item", "key", o.Name), ""
	case script.Worked:
		if word := workWords[o.Name]; word != "" {
			return b.why(word), ""
		}
		return b.why("worked", "name", o.Name), ""
	}
	return b.why("written"), ""
}

func (b *builder) input(act *vm.Act) (label, how string) {
	name := b.called("roll.", act.Label)
	if act.Kind == vm.Answered {
		return b.why("answer"), b.find(act.Label)
	} else if act.Kind == vm.Drew {
		return b.why("lot", "name", name), ""
	} else if how = act.Dice.String(); len(act.Faces) > 1 {
		how += ": " + strings.Trim(fmt.Sprint(act.Faces), "[]")
	}
	return b.why("roll", "name", name), how
}

// plainName returns what anything of this name is called in the reader's language, or else quotes the rules' own name.
func (b *builder) plainName(name string) string {
	return cmp.Or(b.find("field."+name, "formula."+name, "table."+name, "roll."+name, name), b.why("unnamed", "name", name))
}

func (b *builder) ruleReason(path, text string) (label, how string) {
	steps := strings.Split(path, ".")
	switch section := steps[0]; {
	case len(steps) == 1:
		return b.plainName(path), ""
	case section == "options":
		return b.glossName(path), ""
	case section == "formulas":
		return cmp.Or(b.find("formula."+steps[1]), b.plainName(steps[1])), b.formulaWords(steps[1], text)
	case section == "modifiers" && len(steps) == 3:
		return b.plainName(steps[2]), b.term(steps[1], steps[2], "when")
	case section == "ranges" && len(steps) > 2:
		return b.called("table.", steps[1]) + " › " + b.rangesCell(steps[1], strings.Join(steps[2:], ".")), ""
	}
	names := []string{b.called("table.", steps[1])}
	for _, step := range steps[2:] {
		names = append(names, cmp.Or(b.find(step), b.plainName(step)))
	}
	return strings.Join(names, " › "), ""
}

// formulaWords are the rulebook's, unless the formula is one that a variant has since replaced.
func (b *builder) formulaWords(name, text string) string {
	if f := b.formula(name); f == nil || f.Text != text {
		return b.gloss(text)
	} else if _, fixed := b.fixed(name); fixed {
		return ""
	}
	return b.rule("formulas", name)
}

// rangesCell words the end of a path. The key of a row may have dots of its own.
func (b *builder) rangesCell(table, rest string) string {
	if i := strings.LastIndex(rest, "."); i > 0 && b.rules.Doc.At("ranges", table, rest[:i]) != nil {
		return spanLabel(rest[:i]) + " › " + b.plainName(rest[i+1:])
	}
	return spanLabel(rest)
}
