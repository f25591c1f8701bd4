package compare

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"lanista/vm/rules/ruleset"
)

// How a Script differs.
const (
	Added   = "added"
	Removed = "removed"
	Changed = "changed"
)

// A Script is a hook, a bot or something else at the top of a Lua file, whose text differs.
type Script struct {
	Name   string   `json:"name"` // "hook.NAME", "bot.NAME", or a local's name
	Change string   `json:"change"`
	UsedBy []string `json:"used_by,omitempty"` // for a local, the hooks and bots that name it, directly or not
	From   string   `json:"from,omitempty"`    // as for a Cell
	Diff   string   `json:"diff"`              // unified
}

// The name for statements that define nothing.
const topLevel = "(top level)"

var word = regexp.MustCompile(`[A-Za-z_]\w*`)

// A listing is the Lua in force, by name.
type listing struct {
	names        []string
	texts, where map[string]string
	last         map[string]string // of a function that can be replaced, the version in force
}

func isHookOrBot(name string) bool {
	return strings.HasPrefix(name, "hook.") || strings.HasPrefix(name, "bot.")
}

func list(rules *ruleset.Ruleset) listing {
	l := listing{texts: map[string]string{}, where: map[string]string{}, last: map[string]string{}}
	local := map[string]bool{} // some file has a local of this name, which nothing replaces
	for _, d := range rules.Program.Definitions() {
		name := cmp.Or(strings.Join(d.Names, ", "), topLevel)
		if l.texts[name] == "" {
			l.names = append(l.names, name)
		}
		// A hook, a bot or a global function replaces the one before it, unless it goes on using that.
		if d.IsRoutine() || d.Function && !d.Local && !local[name] {
			if l.last[name] = d.Text; !d.Mentions("base") {
				l.texts[name] = ""
			}
		}
		local[name] = local[name] || d.Local
		l.texts[name], l.where[name] = l.texts[name]+d.Text, d.Place.String()
	}
	return l
}

// users returns the hooks and bots that reach a local, going by the words in their text.
func (l listing) users(local string) []string {
	reached := []string{local}
	for i := 0; i < len(reached); i++ {
		if isHookOrBot(reached[i]) {
			continue
		}
		spelt := word.FindAllString(reached[i], -1)
		for _, name := range l.names {
			if !slices.Contains(reached, name) && slices.ContainsFunc(word.FindAllString(l.texts[name], -1), func(w string) bool { return slices.Contains(spelt, w) }) {
				reached = append(reached, name)
			}
		}
	}
	return slices.DeleteFunc(reached[1:], func(name string) bool { return !isHookOrBot(name) })
}

// Scripts returns the Lua that differs. Moving a hook to another file is no difference.
func Scripts(a, b *ruleset.Ruleset) []Script {
	before, after, scripts := list(a), list(b), []Script{}
	for _, name := range ruleset.Unique(before.names, after.names) {
		old, now := before.texts[name], after.texts[name]
		if old == now {
			continue
		}
		script := Script{Name: name, Change: Changed, UsedBy: after.users(name), From: b.From(ruleset.Defining(name))}
		if old == "" {
			script.Change = Added
		} else if now == "" {
			script.Change, script.UsedBy = Removed, before.users(name)
		}
		if now == old+after.last[name] && old != "" {
			old, now = before.last[name], after.last[name] // the rest lives on only as its base
		}
		script.Diff = udiff.Unified(cmp.Or(before.where[name], a.Home.Name), cmp.Or(after.where[name], b.Home.Name), old, now)
		scripts = append(scripts, script)
	}
	return scripts
}
