package ruletext

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	tableStep    = regexp.MustCompile(`\??\.\w+|\[[^\[\]]*\]`)
	formulaToken = regexp.MustCompile(`'[^']*'|"[^"]*"|tables(?:` + tableStep.String() + `)+|\.?[A-Za-z_][\w.]*|&&|\|\||[<>=!]=|\*\*|[!*]`)

	signs = map[string]string{">=": "≥", "<=": "≤", "==": "=", "!=": "≠", "*": "×"}
)

// A formula that is no longer than this is written out where its bare name is all that a step or a term says.
const shortFormula = 48

// gloss rewords a formula for a reader who is no programmer: me.shield && !foe.net is "shield and not net (foe)".
func (b *builder) gloss(text string) string {
	if f := b.rules.Formulas.Get(text); f != nil && !f.Modifiers && len(f.Text) <= shortFormula && b.find("formula."+text) == "" && !strings.Contains(f.Text, "base") {
		text = f.Text
	}
	return b.reword(text)
}

func (b *builder) reword(text string) string {
	return oneLine(formulaToken.ReplaceAllStringFunc(text, b.glossToken))
}

func (b *builder) glossToken(token string) string {
	switch token {
	case "&&", "and":
		return " " + b.words.Name("ui.and") + " "
	case "||", "or":
		return " " + Say(b.words, "or") + " "
	case "!", "not":
		return Say(b.words, "not") + " "
	case "game.over":
		return Say(b.words, "over")
	}
	switch owner, field, _ := strings.Cut(token, "."); {
	case token[0] == '\'' || token[0] == '"':
		return cmp.Or(b.find(token[1:len(token)-1]), token)
	case owner == "tables" && field != "":
		return b.glossCell(token)
	case b.rules.Formulas.Get(token) != nil:
		return cmp.Or(b.find("formula."+token, "table."+token), token)
	case field == "" || strings.Contains(field, "."):
		return cmp.Or(signs[token], b.find("field."+token), token)
	case owner == "me" || owner == "game":
		return b.called("field.", field)
	case owner == "foe":
		return Say(b.words, "of_foe", "name", b.called("field.", field))
	case owner == "options":
		return Say(b.words, "option", "name", field)
	}
	return token
}

// glossCell turns tables.tactics[me.tactic].points into "Tactics › tactic › points".
func (b *builder) glossCell(token string) string {
	var parts []string
	for i, step := range tableStep.FindAllString(token, -1) {
		switch key := strings.TrimLeft(step, "?."); {
		case step[0] == '[':
			parts = append(parts, b.reword(step[1:len(step)-1]))
		case i == 0:
			parts = append(parts, b.called("table.", key))
		default:
			parts = append(parts, b.keyName(key))
		}
	}
	return strings.Join(parts, " › ")
}
