package lang

import (
	"cmp"
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/state"
)

// numberOf reports whether the figure has no name of its own, and if so the number that sets it apart from its kind.
func numberOf(f vm.Identity) (number string, nameless bool) {
	number, ofKind := strings.CutPrefix(f.Name, f.Kind)
	if f.Name == "" {
		return "", true
	}
	return number, ofKind && f.Kind != "" && strings.Trim(number, "0123456789") == ""
}

// grammar returns the name of id, and the languages that may give its forms and gender.
// Those are only the name's own, lest one language's article or gender meet another's noun.
func (c *Catalog) grammar(id string) (string, []*lexicon) {
	name, found := findName(c.chain, id)
	if found == nil {
		return "", c.chain
	}
	upTo := slices.Clone(c.chain[:slices.Index(c.chain, found)+1])
	return name, slices.DeleteFunc(upTo, func(l *lexicon) bool { return Base(l.tag) != Base(found.tag) })
}

// inflect returns the name of id in a form such as "the", else its plain name, else "".
func (c *Catalog) inflect(id, form string, feminine bool) string {
	name, chain := c.grammar(id)
	get := func(suffix string, wanted bool) string {
		if !wanted {
			return ""
		}
		text, _ := findName(chain, id+"."+suffix)
		return text
	}
	return cmp.Or(get(form+".f", feminine && form != ""), get(form, form != ""), get("f", feminine), name)
}

// gender returns the grammatical gender of a value, or "". A list has one only if all its items agree.
func (c *Catalog) gender(v state.Value) string {
	list, isList := v.(state.List)
	if !isList || len(list) == 0 {
		return c.genderOfOne(v)
	}
	gender := c.genderOfOne(list[0])
	if slices.ContainsFunc(list, func(item state.Value) bool { return c.genderOfOne(item) != gender }) {
		return ""
	}
	return gender
}

func (c *Catalog) genderOfOne(v state.Value) string {
	id, _ := v.(string)
	if row, ok := v.(*state.Record); ok {
		id = row.Row()
	} else if f, ok := v.(vm.Identity); ok {
		if id = f.Kind; f.Gender != "" {
			return f.Gender
		}
	}
	_, chain := c.grammar(id)
	gender, _ := findName(chain, id+".gender")
	return strings.ToLower(strings.TrimSpace(gender))
}
