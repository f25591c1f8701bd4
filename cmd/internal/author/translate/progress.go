package translate

import (
	"maps"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
)

// keeps reports whether a file has every message of an older one, as it was.
func keeps(file, old *lang.File) bool {
	return !slices.ContainsFunc(old.IDs, func(id string) bool {
		return file.Messages[id] == nil || !maps.Equal(file.Messages[id].Forms, old.Messages[id].Forms)
	})
}

// count leaves out the messages that the file need not hold, since the engine or a parent has them.
func (t *Translation) count(file *lang.File, progress *Progress) {
	for _, e := range t.phrases {
		message := file.Messages[e.ID]
		slips := slices.Concat(t.slips(e, message, file), t.misplaced(message))
		progress.Slips = append(progress.Slips, slips...)
		if e.Optional || message == nil {
			continue
		}
		if e.Source == nil {
			if message.Empty() {
				progress.Unnamed = append(progress.Unnamed, e.ID)
			}
			continue
		}
		tally := &progress.Rules
		if e.Engine {
			tally = &progress.Engine
		}
		if tally.Total++; message.Empty() {
			progress.Missing = append(progress.Missing, e.ID)
		} else if slips == nil && !slices.Contains(progress.Changed, e.ID) {
			tally.Done++
		}
	}
}

// slips finds the placeholders and the plural forms that a translated message lacks, and any unknown placeholder.
func (t *Translation) slips(e phrase, message *lang.Message, file *lang.File) (slips []string) {
	if message == nil || message.Empty() || e.Source == nil || message.Forms["other"] == "-" {
		return nil
	}
	note := func(format string, args ...any) {
		if text := message.Place.Errorf("%s: "+format, append([]any{e.ID}, args...)...).Error(); !slices.Contains(slips, text) {
			slips = append(slips, text)
		}
	}
	for _, use := range e.Source.Uses() {
		if use.Choices == nil && !slices.Contains(message.Placeholders(), use.Name) {
			note("{%s} is missing; put it where the translation needs it", use.Name)
		}
	}
	known := t.library.values(e.ID)
	for _, name := range message.Placeholders() {
		if !slices.Contains(known, name) {
			note("there is no placeholder {%s}; keep their names untranslated: %s", name, braced(e.Source.Placeholders()))
		}
	}
	files := append(slices.Concat(t.library.layers...), file)
	for _, slip := range append(message.StrayChoices(e.Source, t.Tag, t.isName), message.StrayForms(e.Source, t.Tag, files)...) {
		note("%s", slip)
	}
	for _, form := range lang.PluralForms(t.Tag) {
		if message.Plural && message.Forms[form] == "" {
			note(`the plural form %q is empty; fill in %s = "..."`, form, form)
		}
	}
	return slips
}

func (t *Translation) isName(id string) bool {
	return t.library.scripts.Texts[id] || slices.ContainsFunc(t.phrases, func(e phrase) bool { return e.ID == id })
}

func braced(names []string) string {
	if len(names) == 0 {
		return "this message has none"
	}
	return "{" + strings.Join(names, "} {") + "}"
}
