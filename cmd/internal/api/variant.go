package api

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"lanista/cmd/internal/author/compare"
	"lanista/vm/rules/ruleset"
	toml "lanista/vm/rules/toml"
)

// variant returns a file with only what a page has changed. It is loaded first, to be sure that it is what was tried.
func (s *Service) variant(request rulesRequest) (any, error) {
	src, tried, err := s.load(request)
	if err != nil {
		return nil, err
	}
	loaded, err := ruleset.Load(src.variantOf(tried))
	if err != nil {
		return nil, err
	}
	if lost := compare.Cells(tried, loaded); len(lost) > 0 {
		return nil, fmt.Errorf("the change to %s cannot be written as a variant; take it back, and make it in the file by hand", lost[0].Path)
	}
	text := extending(src.reference()) + src.changesTo(tried)
	if src.home.Path != "" {
		text = "# Keep this file in the folder that holds " + toml.Literal(path.Base(src.reference())) + ".\n" + text
	}
	return Download{src.home.Base() + "-variant.toml", text}, nil
}

// heading splits a cell's path into a table's heading and a key under it.
var heading = regexp.MustCompile(`^(?:([\w-]+(?:\.[\w-]+)?)\.)?(.+)$`)

// variantOf returns a home in memory for a variant that has the tried rules.
func (src *source) variantOf(tried *ruleset.Ruleset) ruleset.Home {
	text := extending(src.location()) + src.changesTo(tried)
	return ruleset.Home{Name: "variant", Store: src.home.Store, Files: fstest.MapFS{ruleset.MainFile: {Data: []byte(text)}}}
}

// changesTo returns the body of a variant that has the tried rules.
func (src *source) changesTo(tried *ruleset.Ruleset) string {
	saved, _ := src.load()
	headings, lines := []string{""}, map[string]string{}
	for _, cell := range compare.Cells(saved, tried) {
		if cell.After == "" { // a row whose numbers another has taken over
			continue
		}
		parts := heading.FindStringSubmatch(cell.Path)
		if !slices.Contains(headings, parts[1]) {
			headings, lines[parts[1]] = append(headings, parts[1]), "\n["+parts[1]+"]\n"
		}
		lines[parts[1]] += parts[2] + " = " + cell.After + "\n"
	}
	var text strings.Builder
	for _, name := range headings {
		text.WriteString(lines[name])
	}
	return text.String()
}

func extending(parent string) string {
	return fmt.Sprintf("format = %d\nextends = %s\n", ruleset.Format, toml.Literal(parent))
}
