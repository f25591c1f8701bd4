package ruletext

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm/dice"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// Say returns one of the engine's own words about rules. pairs are the names and values of its placeholders.
func Say(words *lang.Catalog, word string, pairs ...any) string {
	return words.Say("ui.rules."+word, pairs...)
}

// Percent spells a chance to a tenth of a percent, and never rounds it to nothing or to certainty.
func Percent(words *lang.Catalog, chance float64) string {
	const speck = 1e-12 // what adding up fractions can be out by
	number := strings.TrimSuffix(strconv.FormatFloat(100*chance, 'f', 1, 64), ".0")
	if number == "0" && chance > 0 {
		number = "<0.1"
	} else if number == "100" && chance < 1-speck {
		number = ">99.9"
	}
	return strings.Replace(number, ".", Say(words, "decimal_point"), 1) + "%"
}

func (b *builder) want(id, plain string, optional bool) {
	if i, seen := b.named[id]; seen {
		b.names[i].Optional = b.names[i].Optional && optional
		return
	}
	b.named[id] = len(b.names)
	b.names = append(b.names, Name{id, plain, optional})
}

// find returns the first of the messages that can serve as a name, or "".
func (b *builder) find(ids ...string) string {
	for _, id := range ids {
		if message, _ := b.words.Lookup(id); message != nil && len(message.Placeholders()) == 0 && b.words.Name(id) != story.Silent {
			return b.words.Name(id)
		}
	}
	return ""
}

// called returns the message prefix+name, or else the name as it is.
func (b *builder) called(prefix, name string) string { return cmp.Or(b.find(prefix+name), name) }

// keyName returns what a key of a record is called: a field, or else a kind or a choice.
func (b *builder) keyName(key string) string { return cmp.Or(b.find("field."+key, key), key) }

// text returns a message that a finished translation has.
func (b *builder) text(id, plain string) string {
	b.want(id, plain, false)
	return cmp.Or(b.find(id), plain)
}

// extra returns a message that a translation may have.
func (b *builder) extra(id, plain string) string {
	b.want(id, plain, true)
	return cmp.Or(b.find(id), plain)
}

// Other texts, such as dice and people's names, are the same in every language.
var nameShape = regexp.MustCompile(`^[a-z_][A-Za-z0-9_]+$`)

// name returns what a kind, a choice, a row or a result is called. It may share the name of a field or a table.
func (b *builder) name(id string) string {
	if _, err := dice.Parse(id); err == nil || !nameShape.MatchString(id) {
		return cmp.Or(b.find(id), id)
	}
	found := b.find(id, "field."+id, "roll."+id, "table."+id)
	b.want(id, cmp.Or(found, id), found != "")
	return cmp.Or(found, id)
}

// field returns the name of a field or a column. A column may be named for a kind or a choice instead.
func (b *builder) field(name string, shown bool) string {
	found := b.find("field."+name, name)
	b.want("field."+name, cmp.Or(found, name), !shown || found != "")
	return cmp.Or(found, name)
}

// value puts a value into words.
func (b *builder) value(v state.Value) string {
	var parts []string
	switch v := v.(type) {
	case string:
		return b.name(v)
	case state.List:
		for _, item := range v {
			parts = append(parts, b.value(item))
		}
	case *state.Record:
		for key, item := range v.All {
			parts = append(parts, b.keyName(key)+" "+b.value(item))
		}
	default:
		return story.Value(b.words, v)
	}
	return strings.Join(parts, ", ")
}

// source returns a formula as written, on one line.
func source(node *toml.Node) string {
	if node == nil {
		return ""
	} else if text, ok := node.Value.(string); ok {
		return oneLine(text)
	}
	return toml.Literal(node.Data(""))
}

// spaced makes a name of an id that has no message.
func spaced(id string) string { return strings.ReplaceAll(id, "_", " ") }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// RollsText lists rolls in words, each with its dice.
func RollsText(words *lang.Catalog, rolls []Roll) string {
	var parts []string
	for _, roll := range rolls {
		if roll.Dice != "" {
			roll.Text += " (" + roll.Dice + ")"
		}
		parts = append(parts, roll.Text)
	}
	if parts == nil {
		return ""
	}
	return Say(words, "rolls", "what", strings.Join(parts, ", "))
}
