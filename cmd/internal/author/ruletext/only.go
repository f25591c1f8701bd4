package ruletext

import (
	"fmt"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
)

// Only returns the part of the rules that a person means by typed: a table, a formula, a mode, a hook, an option or
// a section, by its id or by its name in any language of layers. Where several go by that name it has them all.
func (d *Rules) Only(typed string, layers []lang.Layer) (*Rules, error) {
	var ids, known []string
	d.filter(func(id, name string) bool {
		ids, known = append(ids, id), append(known, name)
		return false
	})
	meant, bare := lang.NewGlossary(layers).Meanings(typed, ids), lang.Fold(typed[strings.Index(typed, ".")+1:])
	var exact []string
	for i, name := range known {
		if lang.Fold(name) == bare {
			exact = append(exact, ids[i])
		}
	}
	if exact != nil {
		meant = exact
	} else if len(meant) == 0 {
		return nil, fault.BadInput(fmt.Errorf("%s has no table, formula, mode or section %q; %s", d.Name, typed, fault.Hint(typed, known)))
	}
	return d.filter(func(id, _ string) bool { return slices.Contains(meant, id) }), nil
}

// filter offers each item and each section to keep, by its message and its name.
func (d *Rules) filter(keep func(id, name string) bool) *Rules {
	only := &Rules{Name: d.Name, Title: d.Title, Language: d.Language, Parent: d.Parent}
	tableName := func(t Table) string { return t.Name }
	only.Tables = pick(d.Tables, "tables", "table.", tableName, keep)
	only.Modifiers = pick(d.Modifiers, "modifiers", "table.", tableName, keep)
	only.Modes = pick(d.Modes, "modes", "mode.", func(m Mode) string { return m.Name }, keep)
	only.Formulas = pick(d.Formulas, "formulas", "formula.", func(f Formula) string { return f.Name }, keep)
	only.Options = pick(d.Options, "options", "option.", func(o Option) string { return o.Name }, keep)
	only.Hooks = pick(d.Hooks, "hooks", "hook.", func(h Hook) string { return h.Name }, keep)
	only.Changes = pick(d.Changes, "changes", "", nil, keep)
	only.Fields = pick(d.Fields, "fields", "", nil, keep)
	only.EntryRules = pick(d.EntryRules, "entry_rules", "", nil, keep)
	only.Rulings = pick(d.Rulings, "rulings", "", nil, keep)
	only.HouseRules = pick(d.HouseRules, "house_rules", "", nil, keep)
	only.Credits = pick(d.Credits, "credits", "", nil, keep)
	if keep("ui.rules.board", "board") {
		only.Board = d.Board
	}
	return only
}

// pick returns a whole section, or the items of it that are kept. Without name, its items are not offered.
func pick[T any](items []T, section, prefix string, name func(T) string, keep func(id, name string) bool) (kept []T) {
	for _, item := range items {
		if name != nil && keep(prefix+name(item), name(item)) {
			kept = append(kept, item)
		}
	}
	if keep("ui.rules."+section, section) {
		return items
	}
	return kept
}
