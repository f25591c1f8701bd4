package web

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"testing/fstest"

	"lanista/vm/compare"
	"lanista/vm/ruleset"
	toml "lanista/vm/table"
)

// variant returns a file with only what a page has changed. It is loaded first, to be sure that it is what was tried.
func (s *Server) variant(request rulesRequest) (any, error) {
	o, tried, err := s.load(request)
	if err != nil {
		return nil, err
	}
	text, home := o.variantOf(tried)
	loaded, err := ruleset.Load(home)
	if err != nil {
		return nil, err
	}
	if lost := compare.Cells(tried, loaded); len(lost) > 0 {
		return nil, fmt.Errorf("the change to %s cannot be written as a variant; take it back, and make it in the file by hand", lost[0].Path)
	}
	return download{o.home.Base() + "-variant.toml", text}, nil
}

// heading splits a cell's path into a table's heading and a key under it.
var heading = regexp.MustCompile(`^(?:([\w-]+(?:\.[\w-]+)?)\.)?(.+)$`)

// variantOf returns the text of a variant, and a home in memory that holds it.
func (o *offer) variantOf(tried *ruleset.Ruleset) (string, ruleset.Home) {
	saved, _ := o.load()
	headings, lines := []string{""}, map[string]string{"": fmt.Sprintf("format = %d\n%s\n", ruleset.Format, o.extends())}
	for _, cell := range compare.Cells(saved, tried) {
		if cell.After == "" { // a row whose numbers another has taken over
			continue
		}
		parts := heading.FindStringSubmatch(cell.Path)
		if lines[parts[1]] == "" {
			headings, lines[parts[1]] = append(headings, parts[1]), "\n["+parts[1]+"]\n"
		}
		lines[parts[1]] += parts[2] + " = " + cell.After + "\n"
	}
	var text strings.Builder
	for _, name := range headings {
		text.WriteString(lines[name])
	}
	return text.String(), ruleset.Home{Name: "variant", Files: fstest.MapFS{ruleset.MainFile: {Data: []byte(text.String())}}}
}

func (o *offer) extends() string {
	line := "extends = " + toml.Literal(o.reference())
	if o.home.Path == "" {
		return line
	}
	return fmt.Sprintf("# To share this file, put it beside its parent and write: extends = %s\n%s", toml.Literal("./"+path.Base(o.reference())), line)
}
