package scaffold

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
)

var parameters = regexp.MustCompile(`function[^(]*\(([^)]*)\)`)

// Override returns a script that replaces a parent's hook or bot, such as "hook.strike", and so far does the same.
// It is a copy with all the locals that it needs or, where a copy would do otherwise, a call of the parent's.
func Override(rules *ruleset.Ruleset, name string) (string, error) {
	sort, short, _ := strings.Cut(name, ".")
	at, ok := map[string]map[string]fault.Place{"hook": rules.Program.Hooks, "bot": rules.Program.Bots}[sort][short]
	if !ok {
		return "", fmt.Errorf("the rules have no %s", name)
	}
	sources, takes := slices.Concat(rules.Program.Layers...), "..."
	source := sources[slices.IndexFunc(sources, func(s script.Source) bool { return s.Name == at.File })]
	all := script.DefinitionsOf(source)
	if i := slices.IndexFunc(all, func(d script.Definition) bool { return d.Function && slices.Equal(d.Names, []string{name}) }); i >= 0 {
		if needed := withLocals(all, i); !slices.ContainsFunc(needed, uncopiable) {
			return fmt.Sprintf("---- This replaces %s of %s.\n---- It starts as a copy: change what you like.\n\n%s", name, shortName(at.File), copied(source, needed)), nil
		}
		takes = parameters.FindStringSubmatch(all[i].Text + "function(...)")[1]
	}
	return fmt.Sprintf("---- This replaces %s of %s, which it calls as base.%s.\n\nfunction %[1]s(%[4]s)\n  return base.%[3]s(%[4]s)\nend\n",
		name, shortName(at.File), short, takes), nil
}

var lastThree = regexp.MustCompile(`([^/]+/){0,2}[^/]+$`)

// shortName leaves out where the ruleset is kept, since that would tell the user's name.
func shortName(file string) string {
	return strings.Join(strings.Fields(lastThree.FindString(file)), " ")
}

// In a copy, base would be the very hook that was copied, and a loop might define others too.
func uncopiable(d script.Definition) bool { return d.Mentions("base") || d.Names == nil }

// withLocals returns a definition of a script among the statements that make the locals which it reads, in order.
func withLocals(all []script.Definition, first int) (needed []script.Definition) {
	wanted, locals := map[int]bool{}, map[string]bool{}
	for _, d := range all {
		for _, name := range d.Names {
			locals[name] = locals[name] || d.Local
		}
	}
	var want func(i int)
	want = func(i int) {
		wanted[i] = true
		for local, is := range locals {
			if !is || !all[i].Mentions(local) {
				continue
			}
			for j, d := range all {
				makes := slices.ContainsFunc(d.Names, func(name string) bool { return strings.HasPrefix(name+".", local+".") })
				if !wanted[j] && (makes || d.Names == nil && d.Mentions(local)) {
					want(j)
				}
			}
		}
	}
	want(first)
	for i, d := range all {
		if wanted[i] {
			needed = append(needed, d)
		}
	}
	return needed
}

// copied returns definitions with the comments above them.
func copied(source script.Source, definitions []script.Definition) string {
	lines := strings.Split(source.Text, "\n")
	var parts []string
	for _, d := range definitions {
		text := d.Text
		for n := d.Place.Line - 2; n >= 0 && strings.HasPrefix(lines[n], "--") && !strings.Contains(lines[n], "]]"); n-- {
			text = lines[n] + "\n" + text
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "\n")
}
