package api

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/compare"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// set writes changes, as --set takes them, into the lines of the draft that hold them. It returns the changed rules.
func (d draft) set(sets []string) (*ruleset.Ruleset, error) {
	before, err := d.load()
	if err != nil || len(sets) == 0 {
		return before, err
	}
	after, err := d.load(sets...)
	if err != nil {
		return nil, err
	}
	return d.become(before, after.Doc)
}

// become changes the draft until its merged TOML is doc, and loads it to be sure.
func (d draft) become(before *ruleset.Ruleset, doc *toml.Node) (*ruleset.Ruleset, error) {
	after := &ruleset.Ruleset{Doc: doc}
	for name, rows := range ownDoc(before).Get("ranges").All {
		for key := range rows.All {
			if path := []string{"ranges", name, key}; before.Doc.At(path...) != nil && doc.At(path...) == nil {
				if err := d.erase(path); err != nil { // another row has taken some of its numbers
					return nil, err
				}
			}
		}
	}
	for _, setting := range settings(before, after) {
		if err := d.put(setting); err != nil {
			return nil, err
		}
	}
	loaded, err := d.load()
	if err != nil {
		return nil, err
	} else if lost := compare.Cells(after, loaded); len(lost) > 0 {
		return nil, fmt.Errorf("the change to %s cannot be written for you; take it back, and make it in the file", lost[0].Path)
	}
	return loaded, nil
}

func ownDoc(rules *ruleset.Ruleset) *toml.Node { return rules.Layers[len(rules.Layers)-1].Doc }

// settings returns what a ruleset's own files must say for it to have the values of after, as a person would write it.
func settings(before, after *ruleset.Ruleset) (all []toml.Setting) {
	for _, s := range compare.Settings(before, after) {
		owner, at := s.Path[:len(s.Path)-1], after.Doc.At(s.Path...).Place
		switch isRow := s.Path[0] == "ranges" && len(s.Path) >= 3; {
		case toml.MainKey(owner) == s.Path[len(owner)] && !ownDoc(before).At(owner...).IsTable():
			s.Path = owner
		case isRow && at != ruleset.SetPlace && !before.Home.Holds(at.File):
			continue // it is what is left of a parent's row
		case isRow && !slices.ContainsFunc(before.Layers, func(l *ruleset.Layer) bool { return l.Doc.At(s.Path[:3]...) != nil }):
			s = toml.Setting{Path: s.Path[:3], Value: after.Doc.At(s.Path[:3]...).Data("")} // a row with new bounds is written whole
		}
		all = append(all, s)
	}
	return all
}

var tableFile = regexp.MustCompile(`(?i)^(ruleset|tables/[^/]+)\.toml$`)

// holder returns the file that has most of a path, and whether it has all of it.
func (d draft) holder(path []string) (holder string, whole bool) {
	holder, most := ruleset.MainFile, 0
	for _, file := range slices.DeleteFunc(d.names(), func(file string) bool { return !tableFile.MatchString(file) }) {
		text, _ := d.text(file) // the draft has loaded
		doc, _ := toml.ParsePlain(file, text)
		for most < len(path) && doc.At(path[:most+1]...) != nil {
			holder, most = file, most+1
		}
	}
	return holder, most == len(path)
}

func (d draft) put(setting toml.Setting) error {
	file, _ := d.holder(setting.Path)
	return d.change(file, func(name, text string) (string, error) { return toml.Rewrite(name, text, []toml.Setting{setting}, "") })
}

func (d draft) erase(path []string) error {
	file, _ := d.holder(path)
	return d.change(file, func(name, text string) (string, error) { return toml.Erase(name, text, path...) })
}

// add gives a table a row, or a row a cell, that starts as a copy of another.
func (d draft) add(before *ruleset.Ruleset, path, like []string) error {
	last := len(path) - 1
	if last < 2 || !before.Doc.At(path[:last]...).IsTable() || before.Doc.At(like...) == nil || path[last] == "" {
		return errMoved
	} else if before.Doc.At(path...) != nil {
		return fault.Say("ui.web.write_row_taken", "name", path[last])
	}
	var err error
	doc := toml.With(before.Doc, before.Doc.At(like...), path...)
	switch {
	case path[0] != "ranges":
	case last == 2:
		doc, err = withSpan(before.Doc, path, like)
	default:
		cell := *before.Doc.At(like...)
		cell.Place = ruleset.SetPlace
		doc = toml.With(before.Doc, &cell, path...)
	}
	if err == nil {
		_, err = d.become(before, doc)
	}
	return err
}

// withSpan adds a row to a ranges table. It starts as the row whose numbers it takes, if there is one.
func withSpan(doc *toml.Node, path, like []string) (*toml.Node, error) {
	span, err := toml.ParseSpan(path[2])
	if err != nil {
		return nil, err
	}
	row := doc.At(like...)
	for key, old := range doc.At(path[:2]...).All {
		if has, err := toml.ParseSpan(key); err == nil && has == span {
			return nil, fault.Say("ui.web.write_row_taken", "name", key)
		} else if err == nil && has.Low <= span.High && span.Low <= has.High {
			row = old
		}
	}
	return toml.Set(doc, toml.Dotted(path[0], path[1], span.String()), toml.Literal(row.Data("")), ruleset.SetPlace)
}

// remove takes a row out of a table. The numbers of a variant's own row go back to its parent's.
func (d draft) remove(before *ruleset.Ruleset, path []string) error {
	if len(path) != 3 || before.Doc.At(path...) == nil {
		return errMoved
	}
	_, own := d.holder(path)
	if own {
		if err := d.erase(path); err != nil {
			return err
		}
	}
	after, err := d.load()
	if own && path[0] == "ranges" || after.Doc.At(path...) == nil {
		return err
	}
	removed, isList := ownDoc(before).Get("remove").Data("").(state.List)
	if one := ownDoc(before).Get("remove"); one != nil && !isList {
		removed = state.List{one.Value}
	}
	if err := d.put(toml.Setting{Path: []string{"remove"}, Value: append(removed, toml.Dotted(path...))}); err != nil {
		return err
	}
	_, err = d.load()
	return err
}

var errMoved = fault.Say("ui.web.write_moved")

// rowKey spells a name that a person typed as the rules have theirs.
func rowKey(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "_")) }
