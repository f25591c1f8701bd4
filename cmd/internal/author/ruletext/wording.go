package ruletext

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm/fault"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// A Wording is a formula that a rulebook prints, and the message that can say it in words.
type Wording struct {
	Name
	Place  fault.Place
	Values *state.Record // the formula's numbers, which the message is given
	Code   string        // what is printed for want of that message; "" if there is no want
}

// wording returns a formula in its message's words, or else glossed. path is where the formula is, if it has a key.
func (b *builder) wording(id string, src formula.Source, path ...string) string {
	text := b.gloss(src.Text)
	w := Wording{Name: Name{id, text, b.isPlain(src.Text)}, Place: src.Place, Values: numbers(b.rules, src.Text)}
	message, _ := b.words.Lookup(id)
	if changed := b.changedSince(message, src.Text, path); changed != nil {
		message, w.Place = nil, changed.Place
	}
	if message != nil && !slices.ContainsFunc(message.Placeholders(), func(name string) bool { return w.Values.Index(name) < 0 }) {
		if text = b.words.Text(id, w.Values); text == story.Silent {
			text = ""
		}
	} else if !w.Optional {
		w.Code = text
	}
	b.wordings = append(b.wordings, w)
	return text
}

// isPlain reports whether a formula is one name, such as me.shield, whose gloss is words already.
func (b *builder) isPlain(text string) bool {
	name := strings.TrimLeft(text, "-! ")
	if owner, field, _ := strings.Cut(name, "."); owner == "me" || owner == "foe" || owner == "game" {
		return nameShape.MatchString(field)
	}
	return b.find("formula."+name, "table."+name) != ""
}

// numbers gives n1, n2... for the numbers written in a formula, and by its last name each fixed value that it reads.
func numbers(rules *ruleset.Ruleset, text string) *state.Record {
	values, written := new(state.Record), 0
	words := formula.Words(text)
	for i, word := range words {
		if isNumber(word) {
			written++
			v, _ := rules.Constant(formula.Source{Text: word.Text})
			values.Add("n"+strconv.Itoa(written), v)
		} else if word.Kind == formula.Name {
			for i+1 < len(words) && words[i+1].IsField() {
				i++
			}
			v, err := rules.Constant(formula.Source{Text: text[word.From:words[i].To]})
			if _, isNumber := state.Float(v); err == nil && isNumber && values.Index(words[i].Text) < 0 {
				values.Add(words[i].Text, v)
			}
		}
	}
	return values
}

func isNumber(w formula.Word) bool {
	_, err := strconv.ParseFloat(w.Text, 64)
	return w.Kind == formula.Mark && err == nil
}

// changedSince returns the formula at path, or one that it names, if a message was written for another.
func (b *builder) changedSince(message *lang.Message, text string, path []string) *toml.Node {
	if message == nil || path == nil {
		return nil
	}
	if now := formulaAt(b.rules.Doc, path); !alike(b.asOf(message, path), now, namesNumbers(message)) {
		return now
	}
	for _, word := range formula.Words(text) {
		named := []string{"formulas", word.Text, "is"}
		if now := formulaAt(b.rules.Doc, named); word.Kind == formula.Name && now != nil && !alike(b.asOf(message, named), now, false) {
			if _, fixed := b.fixed(word.Text); !fixed {
				return now
			}
		}
	}
	return nil
}

// namesNumbers reports whether a message has the formula's own numbers as placeholders, and so is true of any.
func namesNumbers(message *lang.Message) bool { return slices.Contains(message.Placeholders(), "n1") }

// asOf returns the formula at a path as it stood in the layer that has a message.
func (b *builder) asOf(message *lang.Message, path []string) (then *toml.Node) {
	for _, layer := range b.rules.Layers {
		then = cmp.Or(formulaAt(layer.Doc, path), then)
		if slices.ContainsFunc(layer.Lang, func(f *lang.File) bool { return f.Name == message.Place.File }) {
			break
		}
	}
	return then
}

// formulaAt returns the formula at a path, whether its entry is written short or long.
func formulaAt(doc *toml.Node, path []string) *toml.Node {
	entry, key := path[:len(path)-1], path[len(path)-1]
	return part(doc.At(entry...), key, toml.MainKey(entry) == key)
}

// alike reports whether two formulas have the same words and, unless any will do, the same numbers.
func alike(then, now *toml.Node, anyNumbers bool) bool {
	return then == nil || slices.EqualFunc(formula.Words(source(then)), formula.Words(source(now)), func(x, y formula.Word) bool {
		return x.Text == y.Text || anyNumbers && isNumber(x) && isNumber(y)
	})
}

func sourceOf(node *toml.Node) formula.Source {
	return formula.Source{Text: source(node), Place: node.Place}
}

// fixed returns a formula's number, if that never varies in play.
func (b *builder) fixed(text string) (string, bool) {
	v, _ := b.rules.Constant(formula.Source{Text: text})
	if _, ok := state.Float(v); !ok {
		return "", false
	}
	return toml.Literal(v), true
}

// term returns the add or the when of a modifier in words. An amount that never varies is its number.
func (b *builder) term(table, name, key string) string {
	path := []string{"modifiers", table, name, key}
	node := formulaAt(b.rules.Doc, path)
	if node == nil {
		return ""
	}
	number, fixed := b.fixed(source(node))
	switch {
	case !fixed:
		return b.wording("modifier."+table+"."+name+"."+key, sourceOf(node), path...)
	case number == "0" || strings.HasPrefix(number, "-"):
		return number
	}
	return "+" + number
}

// rule returns a formula or an entry rule in words, or its number if that never varies.
func (b *builder) rule(section, name string) string {
	key := map[string]string{"formulas": "is", "entry_rules": "require"}[section]
	node := b.rules.Doc.At(section, name).Main(key)
	if node == nil {
		return ""
	} else if number, fixed := b.fixed(name); fixed && section == "formulas" {
		return number
	}
	return b.wording("rule."+name, sourceOf(node), section, name, key)
}
