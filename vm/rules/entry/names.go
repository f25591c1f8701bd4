package entry

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"lanista/vm/fault"
	"lanista/vm/hex"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// Names understands kinds, fields and choices in any of a ruleset's languages and spellings.
type Names struct {
	layers   []lang.Layer
	glossary lang.Glossary
	aliases  *state.Record
	rows     []string // of the records and matrices, which the items of a list may name
}

// NewNames returns the names of a ruleset.
func NewNames(rules *ruleset.Ruleset) Names {
	n := Names{layers: rules.Lang(), glossary: lang.NewGlossary(rules.Lang()), aliases: rules.Aliases}
	for _, shape := range []string{"records", "matrix"} {
		for _, table := range rules.Doc.Get(shape).All {
			n.rows = append(n.rows, table.Names()...)
		}
	}
	return n
}

// Meaning returns the one of ids that typed means, or "". Their messages are the ids with a prefix.
func (n Names) Meaning(typed, prefix string, ids []string) (string, error) {
	if slices.Contains(ids, typed) {
		return typed, nil
	}
	folded := lang.Fold(typed)
	if i := slices.IndexFunc(ids, func(id string) bool { return lang.Fold(id) == folded }); i >= 0 {
		return ids[i], nil
	}
	if meant, ok := alias(n.aliases, typed).(string); ok && slices.Contains(ids, meant) {
		return meant, nil
	}
	messages := make([]string, len(ids))
	for i, id := range ids {
		messages[i] = prefix + id
	}
	meanings := n.glossary.Meanings(typed, messages)
	for i := range meanings {
		meanings[i] = strings.TrimPrefix(meanings[i], prefix)
	}
	if len(meanings) > 1 {
		return "", fault.Say("ui.entry.ambiguous", "typed", typed, "names", fault.Typed(meanings...).Either())
	}
	return strings.Join(meanings, ""), nil
}

func alias(aliases *state.Record, typed string) state.Value {
	for spelling, meant := range aliases.All {
		if lang.Fold(spelling) == lang.Fold(typed) {
			return meant
		}
	}
	return nil
}

// hint also knows a slip in a translated name.
func (n Names) hint(typed string, known fault.Names) error {
	if fault.Nearest(typed, known.IDs) == "" {
		typed = cmp.Or(n.glossary.Nearest(typed, known), typed)
	}
	return known.Hint(typed)
}

// Kind returns the kind that typed means.
func (n Names) Kind(sort *state.Sort, typed string) (string, error) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return "", fault.Say("ui.entry.no_kind", "hint", fault.Words(sort.Kinds.Keys...).Hint(""))
	}
	kind, err := n.Meaning(typed, "", sort.Kinds.Keys)
	if kind == "" && err == nil {
		err = fault.Say("ui.entry.kind", "typed", typed, "hint", n.hint(typed, fault.Words(sort.Kinds.Keys...)))
	}
	return kind, err
}

// Field returns the field that typed means.
func (n Names) Field(sort *state.Sort, typed string) (*state.Field, error) {
	name, err := n.Meaning(typed, "field.", sort.Names())
	if name == "" && err == nil {
		err = fault.Say("ui.entry.field", "typed", typed, "hint", n.hint(typed, fault.Fields(sort.Names()...)))
	}
	return sort.Field(name), err
}

// Value reads a text, or a list of texts, as a value of a field. It returns nil for a blank, which leaves the default.
// An error never quotes a secret.
func (n Names) Value(field *state.Field, cell state.Value) (state.Value, error) {
	v, err := n.value(field, cell)
	if err != nil && field.Secret {
		err = fault.Say("ui.value.secret", "field", fault.Fields(field.Name), "wanted", takes(field))
	}
	return v, err
}

// takes says what a field may hold.
func takes(field *state.Field) error {
	if field.Choices != nil {
		return fault.Say("ui.value.one_of", "names", fault.Words(field.ChoiceNames()...))
	} else if field.Type != state.NumberType {
		return fault.Say("ui.value." + string(field.Type))
	}
	wanted := fault.Say("ui.value.digits")
	if field.Min != nil {
		wanted = fault.Say("ui.value.from", "wanted", wanted, "least", *field.Min)
	}
	if field.Max != nil {
		wanted = fault.Say("ui.value.up_to", "wanted", wanted, "most", *field.Max)
	}
	return wanted
}

func (n Names) value(field *state.Field, cell state.Value) (state.Value, error) {
	if list, ok := cell.(state.List); ok {
		v, err := n.items(list)
		if err != nil {
			return nil, err
		}
		return v, field.Check(v)
	}
	text := strings.TrimSpace(fmt.Sprint(cell))
	if text == "" {
		return nil, nil
	}
	text, err := plainNumber(field, text)
	if err != nil {
		return nil, err
	}
	v, err := n.read(field, text)
	if err != nil {
		return nil, err
	}
	if err = field.Check(v); err != nil && field.Choices != nil {
		for _, wording := range []string{text, n.bare(field, text)} {
			if choice := n.labelled(field, wording); choice != nil {
				return choice, nil
			}
		}
	}
	return v, err
}

var (
	oneGroup   = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]000$`)
	grouped    = regexp.MustCompile(`^([-+]?[1-9]\d{0,2}(?:(?:[\p{Zs}'’]\d{3})+|(?:,\d{3})+|(?:\.\d{3})+))(?:[.,]00?)?$`)
	groupMarks = regexp.MustCompile(`[\p{Zs}'’.,]`)
	noFraction = regexp.MustCompile(`^([-+]?\d+)[.,]0+$`)
	exponent   = regexp.MustCompile(`^[-+]?\d(\.\d+)?[eE]\+?\d\d?$`)
	labelMarks = regexp.MustCompile(`\s[-–—]\s|[():=]|\.\s`)
)

// plainNumber takes a spreadsheet's formatting off a whole number.
func plainNumber(field *state.Field, text string) (string, error) {
	if field.Type == state.ListType || field.Type == state.TextType && field.Choices == nil {
		return text, nil
	}
	text = strings.Replace(width.Fold.String(text), "−", "-", 1)
	if x, err := strconv.ParseFloat(text, 64); err == nil && exponent.MatchString(text) {
		return strconv.FormatFloat(x, 'f', -1, 64), nil
	}
	if oneGroup.MatchString(text) && field.Type == state.NumberType {
		return "", fault.Say("ui.value.mark", "field", fault.Fields(field.Name), "value", text)
	} else if match := grouped.FindStringSubmatch(text); match != nil && field.Type == state.NumberType {
		return groupMarks.ReplaceAllString(match[1], ""), nil
	}
	return noFraction.ReplaceAllString(text, "$1"), nil
}

// labelled reads a choice as forms word them, such as "1 - Careful" or "Careful (+2)". The parts that it knows must agree.
func (n Names) labelled(field *state.Field, text string) (choice state.Value) {
	for _, part := range labelMarks.Split(text, 4) {
		v, err := n.read(field, strings.TrimSpace(part))
		if err != nil || strings.TrimSpace(part) == "" || field.Check(v) != nil {
			if choice == nil {
				return nil
			}
		} else if choice != nil && !state.Equal(choice, v) {
			return nil
		} else {
			choice = v
		}
	}
	return choice
}

// bare takes quotation marks and the field's own name off a choice, as in: 1."Careful" plan.
func (n Names) bare(field *state.Field, text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"“”«»`, r) })
	if len(words) > longestName {
		return text
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		meant, _ := n.Meaning(strings.TrimSuffix(word, "."), "field.", append(strings.Split(field.Name, "_"), field.Name))
		return meant != ""
	}), " ")
}

func (n Names) read(field *state.Field, text string) (state.Value, error) {
	if meant := alias(field.Aliases, text); meant != nil {
		return meant, nil
	}
	if field.Choices != nil {
		choice, err := n.Meaning(text, "", field.ChoiceNames())
		if choice != "" || err != nil {
			return field.Choices[max(slices.Index(field.ChoiceNames(), choice), 0)], err
		}
	}
	switch field.Type {
	case state.TextType:
		return text, nil
	case state.BooleanType:
		if answer, _ := n.Meaning(text, "ui.", []string{"yes", "no"}); answer != "" {
			return answer == "yes", nil
		}
	case state.HexType:
		if h, ok := hex.Parse(text); ok {
			return h, nil
		}
	case state.ListType:
		return n.items(n.splitList(text))
	}
	return Scalar(text), nil
}

// Scalar reads text as a number, true or false if it is one.
func Scalar(text string) state.Value {
	if strings.Trim(text, "+-.0123456789") == "" {
		if x, err := strconv.ParseFloat(text, 64); err == nil {
			if number, err := state.Number(x); err == nil {
				return number
			}
		}
	}
	if lower := strings.ToLower(text); lower == "true" || lower == "false" {
		return lower == "true"
	}
	return text
}
