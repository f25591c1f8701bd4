package lang

import (
	"fmt"
	"slices"
	"strings"
)

func isNumeral(key string) bool { return strings.Trim(key, "-.0123456789") == "" }

func ofNumber(key string) bool { return isNumeral(key) || slices.Contains(Categories, key) }

// choices returns the keys of all the message's choices by one value.
func (m *Message) choices(name string) (keys []string) {
	for _, use := range m.Uses() {
		if use.Name == name {
			keys = append(keys, use.Choices...)
		}
	}
	return keys
}

// StrayChoices tells of each choice in a translation that no value can take, most often a key that was translated.
// isName reports whether the rules have a kind, a choice or a text of that name.
func (m *Message) StrayChoices(source *Message, tag string, isName func(string) bool) (slips []string) {
	for _, use := range m.Uses() {
		original := source.choices(use.Name)
		counts := use.Name == "count" || slices.ContainsFunc(original, func(key string) bool { return key != "other" && ofNumber(key) })
		for _, key := range use.Choices {
			switch {
			case ofNumber(key) || slices.Contains(original, key):
			case counts:
				slips = append(slips, fmt.Sprintf("{%s} is a number, and is never %q; keep the words before each = in English: %s, or a number",
					use.Name, key, strings.Join(PluralForms(tag), ", ")))
			case !slices.Contains([]string{"m", "f", "n", "true", "false"}, key) && !isName(key):
				slips = append(slips, fmt.Sprintf("{%s} is never %q; keep the words before each = in English, as in {%[1]s:m=...|f=...}", use.Name, key))
			}
		}
	}
	return slips
}

// StrayForms tells of each form in a translation, such as {who:le}, that no name has in that language's files.
func (m *Message) StrayForms(source *Message, tag string, files []*File) (slips []string) {
	for _, use := range m.Uses() {
		same := func(other Use) bool { return other.Form == use.Form }
		has := func(f *File) bool { return Base(f.Tag) == Base(tag) && f.hasForm(use.Form) }
		if use.Form != "" && use.Form != "the" && !slices.ContainsFunc(source.Uses(), same) && !slices.ContainsFunc(files, has) {
			slips = append(slips, fmt.Sprintf(`no name has the form %q; write {%s:the}, which stays in English, or give each name a "NAME.%[1]s"`, use.Form, use.Name))
		}
	}
	return slips
}

func (f *File) hasForm(form string) bool {
	return slices.ContainsFunc(f.IDs, func(id string) bool {
		return (strings.HasSuffix(id, "."+form) || strings.HasSuffix(id, "."+form+".f")) && !f.Messages[id].Empty()
	})
}
