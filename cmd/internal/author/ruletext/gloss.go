package ruletext

import (
	"cmp"
	"strings"

	"lanista/vm/rules/formula"
)

var signs = map[string]string{">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "*": "×"}

// A formula that is no longer than this is written out where its bare name is all that a step or a term says.
const shortFormula = 48

// gloss rewords a formula for a reader who is no programmer: me.shield && !foe.net is "shield and not net (foe)".
func (b *builder) gloss(text string) string {
	if f := b.formula(text); f != nil && !f.Modifiers && len(f.Text) <= shortFormula && b.find("formula."+text) == "" && !strings.Contains(f.Text, "base") {
		text = f.Text
	}
	return b.reword(text)
}

// reword keeps the spaces and the brackets as they are written.
func (b *builder) reword(text string) string {
	var out strings.Builder
	copied := 0
	for words := formula.Words(text); len(words) > 0; {
		said, length := b.glossNext(text, words)
		from, to := words[0].From, words[length-1].To
		out.WriteString(text[copied:from] + cmp.Or(said, text[from:to]))
		copied, words = to, words[length:]
	}
	return oneLine(out.String() + text[copied:])
}

// glossNext rewords what words begin with, and says how many of them that is. "" leaves them as written.
func (b *builder) glossNext(text string, words []formula.Word) (said string, length int) {
	first := words[0]
	switch first.Kind {
	case formula.Quoted:
		return b.find(first.Text), 1
	case formula.Mark:
		return b.glossOperator(first.Text), 1
	case formula.Field, formula.MaybeField:
		return "", 1
	}
	if first.Text == "tables" {
		if steps, rest := formula.Steps(words[1:]); steps != nil {
			return b.glossCell(text, steps), len(words) - len(rest)
		}
	}
	if said := b.glossOperator(first.Text); said != "" {
		return said, 1
	}
	name := first.Text
	for length = 1; length < len(words) && words[length].Kind == formula.Field; length++ {
		name += "." + words[length].Text
	}
	return b.glossName(name), length
}

func (b *builder) glossOperator(operator string) string {
	switch operator {
	case "&&", "and":
		return " " + b.words.Name("ui.and") + " "
	case "||", "or":
		return " " + Say(b.words, "or") + " "
	case "!", "not":
		return Say(b.words, "not") + " "
	}
	return signs[operator]
}

// glossName rewords a name with its fields, such as foe.net.
func (b *builder) glossName(name string) string {
	switch owner, field, _ := strings.Cut(name, "."); {
	case name == "game.over":
		return Say(b.words, "over")
	case b.formula(name) != nil:
		return b.find("formula."+name, "table."+name)
	case field == "" || strings.Contains(field, "."):
		return b.find("field." + name)
	case owner == "me" || owner == "game":
		return b.called("field.", field)
	case owner == "foe":
		return Say(b.words, "of_foe", "name", b.called("field.", field))
	case owner == "options":
		return Say(b.words, "option", "name", cmp.Or(b.find("option."+field+".title"), field))
	}
	return ""
}

// glossCell turns the steps of tables.tactics[me.tactic].points into "Tactics › tactic › points".
func (b *builder) glossCell(text string, steps [][]formula.Word) string {
	var parts []string
	for i, step := range steps {
		switch first := step[0]; {
		case !first.IsField():
			parts = append(parts, b.reword(text[first.To:step[len(step)-1].From]))
		case i == 0:
			parts = append(parts, b.called("table.", first.Text))
		default:
			parts = append(parts, b.keyName(first.Text))
		}
	}
	return strings.Join(parts, " › ")
}

// formula returns nil if there is none, as in a parent that only its variants complete.
func (b *builder) formula(name string) *formula.Formula {
	if b.rules.Formulas == nil {
		return nil
	}
	return b.rules.Formulas.Get(name)
}
