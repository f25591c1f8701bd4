package entry

import (
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// SampleFile returns a mode's entries/MODE.csv, from the ruleset or from the nearest parent that has it.
func SampleFile(rules *ruleset.Ruleset, mode *ruleset.Mode) (string, error) {
	text, _, err := findSample(rules, mode)
	if text != "" || err != nil {
		return keepAsText(text), err
	}
	for _, other := range rules.Modes {
		if text, _, _ := findSample(rules, other); text != "" {
			return "", fault.Say("ui.sheet.other_sample", "rules", rules.Home.Name, "mode", mode.Name, "other", other.Name)
		}
	}
	return "", fault.Say("ui.sheet.no_sample", "rules", rules.Home.Name, "mode", mode.Name)
}

// formulaCell finds a cell that a spreadsheet would run, whichever separator it goes by.
var formulaCell = regexp.MustCompile(`(?m)((?:^|[,;\t])"?) *([=+@-][^,;\t\n]*)`)

// keepAsText puts a ' before each such cell, which the reader of entries takes off again. A whole number is left as one.
func keepAsText(sheet string) string {
	return formulaCell.ReplaceAllStringFunc(sheet, func(found string) string {
		parts := formulaCell.FindStringSubmatch(found)
		if _, err := strconv.Atoi(parts[2]); err == nil && !strings.HasSuffix(parts[1], `"`) {
			return found
		}
		return parts[1] + "'" + parts[2]
	})
}

// findSample also returns the variants that lie over the sample's ruleset.
func findSample(rules *ruleset.Ruleset, mode *ruleset.Mode) (text string, later []*ruleset.Layer, err error) {
	file := "entries/" + mode.Name + ".csv"
	for i, layer := range slices.Backward(rules.Layers) {
		if layer.Shared || layer.Home.Single {
			continue
		}
		err = layer.Home.Read(func(files fs.FS) (err error) {
			if _, err = fs.Stat(files, file); errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			text, err = textfile.ReadFS(files, file, layer.Home.FileName(file))
			return err
		})
		if text != "" || err != nil {
			return text, rules.Layers[i+1:], err
		}
	}
	return "", nil, nil
}

// sheetColumns returns the fields that a mode asks for: those of its sample, with any that a variant adds,
// or else all that are declared for entry.
func (h *headings) sheetColumns(rules *ruleset.Ruleset, mode *ruleset.Mode) []string {
	columns := []string{"name"}
	if h.sort.Kinds != nil {
		columns = append(columns, "kind")
	}
	add := func(name string) {
		if givable(h.sort.Field(name)) && !slices.Contains(columns, name) {
			columns = append(columns, name)
		}
	}
	sample, later, _ := findSample(rules, mode) // one that cannot be read only loses its say
	separator, header := h.findHeader(sample[:min(len(sample), MaxFile)], usualSeparators)
	if header >= 0 {
		for _, heading := range split(sample, separator, header+1)[header].cells {
			if fields := h.exactly(heading); len(fields) == 1 {
				add(fields[0])
			}
		}
	}
	for _, field := range h.sort.Declared() {
		declares := func(layer *ruleset.Layer) bool { return strings.HasPrefix(field.Place.File, layer.Home.FileName("")) }
		if field.Column && (header < 0 || slices.ContainsFunc(later, declares)) {
			add(field.Name)
		}
	}
	return columns
}
