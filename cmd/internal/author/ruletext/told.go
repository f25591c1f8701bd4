package ruletext

import (
	"cmp"
	"slices"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

// Unprinted reports whether a chapter is there only to keep its tables out of the rulebook.
func Unprinted(words *lang.Catalog, c ruleset.Chapter) bool {
	return words.Name("book."+c.Name) == story.Silent
}

// told returns what a player needs to know of the differences from the parent.
func (b *builder) told(d *Rules, messages []Change) (all []Change) {
	for p, kept := range b.differences {
		if !b.isIncluded(p) {
			all = append(all, b.tell(p, b.change(p, kept)))
		}
	}
	for _, c := range b.scriptChanges(d.Hooks) {
		inSequence := func(step Change) bool { return c.Now != "" && strings.Contains(step.Now, c.Now) }
		if !strings.HasPrefix(c.Path, "bot.") && !slices.ContainsFunc(all, inSequence) {
			c.Label, c.Now = Say(b.words, "book"), cmp.Or(c.Now, spaced(strings.TrimPrefix(c.Path, "hook.")))
			all = append(all, c)
		}
	}
	for _, c := range messages {
		section, name, _ := strings.Cut(strings.TrimSuffix(c.Path, ".title"), ".")
		c.Label = map[string]string{"book": b.find("book." + name + ".title"), "ruling": Say(b.words, "rulings"), "option": b.find("option." + name + ".title")}[section]
		c.Label = cmp.Or(c.Label, spaced(name))
		all = append(all, c)
	}
	return withoutEchoes(all)
}

// withoutEchoes drops the changes with no label, and those that say nothing beyond another with the same one.
func withoutEchoes(all []Change) (kept []Change) {
	detailed, said := map[string]bool{}, map[[3]string]bool{}
	for _, c := range all {
		detailed[c.Label] = detailed[c.Label] || c.Now+c.Was != ""
	}
	for _, c := range all {
		if text := [3]string{c.Label, c.Now, c.Was}; c.Label != "" && !said[text] && (c.Now+c.Was != "" || !detailed[c.Label]) {
			kept, said[text] = append(kept, c), true
		}
	}
	return kept
}

// isIncluded reports whether a value is an include's own. Those are machinery, and no rule of the variant.
func (b *builder) isIncluded(p pair) bool {
	return p.Now != nil && slices.ContainsFunc(b.rules.Layers, func(layer *ruleset.Layer) bool {
		node := layer.Doc.At(p.Path...)
		return layer.Shared && node != nil && node.Place == p.Now.Place
	})
}

// tell rewords a change for players. It returns no label for one that is nothing to them.
func (b *builder) tell(p pair, c Change) Change {
	section, name := p.Path[0], strings.Join(p.Path[1:min(2, len(p.Path))], "")
	both := func(say func(*builder) string) { c.Now, c.Was = say(b), say(b.parent) }
	c.Label = spaced(strings.ReplaceAll(c.Label, " › ", ", "))
	switch key := p.Path[len(p.Path)-1]; {
	case slices.Contains(ruleset.TableKinds, section):
		if section == "ranges" && len(p.Path) > 2 {
			c.Label = strings.Replace(c.Label, p.Path[2], cmp.Or(map[string]string{"roll": Say(b.words, "dice")}[p.Path[2]], spanLabel(p.Path[2])), 1)
		}
	case section == "modifiers" && len(p.Path) == 2, section == "modes" && len(p.Path) == 2:
	case section == "modifiers" && key != "takes":
		c.Label = spaced(b.called("table.", name) + ", " + b.name(p.Path[2]))
		both(func(b *builder) string { return b.wholeTerm(name, p.Path[2]) })
	case section == "formulas", section == "entry_rules":
		c.Label = cmp.Or(b.find("formula."+name), spaced(name))
		if section == "entry_rules" {
			c.Label = Say(b.words, section)
		} else if b.words.Has("rule." + name) {
			c.Label = cmp.Or(b.find("formula."+name), Say(b.words, "book"))
		}
		if c.Now, c.Was = b.rule(section, name), ""; section == "formulas" {
			c.Was, _ = b.parent.fixed(name)
		}
	case section == "options" && (len(p.Path) == 2 || key == "default"):
		c.Label = cmp.Or(b.find("option."+name+".title"), spaced(name))
	case section == "state" && len(p.Path) > 2 && (len(p.Path) == 3 || key == "default") && b.find("field."+p.Path[2]) != "":
		c.Label = b.keyName(p.Path[2])
	case section == "modes" && (key == "max_rounds" || key == "entrants"):
		c.Label = b.called("mode.", name)
		both(func(b *builder) string { return b.aboutMode(name) })
	case section == "steps", section == "modes" && slices.Contains(phaseNames, key):
		c.Label, c.Now, c.Was = Say(b.words, "steps"), b.hooksOnlyIn(p.Now, p.Was), b.hooksOnlyIn(p.Was, p.Now)
	case section == "board":
		c.Label = Say(b.words, section)
		both((*builder).aboutBoard)
	case section == "rulings" && len(p.Path) == 2:
		c.Label = Say(b.words, section)
		both(func(b *builder) string { return b.find("ruling." + name) })
	case section == "book":
		c.Label, c.Now, c.Was = b.find("book."+name+".title"), "", ""
	default:
		c.Label = ""
	}
	return c
}

func (b *builder) wholeTerm(table, name string) string {
	add, when := b.term(table, name, "add"), b.term(table, name, "when")
	if when == "" {
		return add
	}
	return add + ", " + when
}

func (b *builder) aboutMode(name string) string {
	if mode, err := b.rules.Mode(name); err == nil {
		return b.about(mode)
	}
	return ""
}

// hooksOnlyIn says what the hooks do that one list of steps has and another lacks.
func (b *builder) hooksOnlyIn(steps, other *toml.Node) string {
	var parts []string
	for _, name := range texts(steps) {
		if hook := b.hooks[name]; hook != nil && !slices.Contains(texts(other), name) {
			parts = append(parts, cmp.Or(hook.About, spaced(name)))
		}
	}
	return strings.Join(parts, " ")
}

// texts returns every text in a node, at any depth.
func texts(node *toml.Node) (all []string) {
	if node == nil {
		return nil
	} else if text, ok := node.Value.(string); ok {
		return []string{text}
	}
	for _, item := range node.Items {
		all = append(all, texts(item)...)
	}
	for _, item := range node.All {
		all = append(all, texts(item)...)
	}
	return all
}
