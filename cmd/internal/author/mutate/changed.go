package mutate

import (
	"cmp"
	"strings"

	"lanista/cmd/internal/play/transcript"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
)

// changed is a mutant's rules, under each of the settings that have been asked for. It serves one goroutine at a time.
type changed struct {
	*Mutant
	original *ruleset.Ruleset
	loaded   map[string]*loaded
}

type loaded struct {
	rules       *ruleset.Ruleset // nil if the loader refuses them
	interpreter *script.Interpreter
}

func (r *Run) changed(m *Mutant) *changed { return &changed{m, r.rules, map[string]*loaded{}} }

func (c *changed) with(sets []string) *loaded {
	key := strings.Join(sets, "\n")
	if c.loaded[key] == nil {
		from := c.original
		if plain := c.loaded[""]; plain != nil {
			from = cmp.Or(plain.rules, from) // it has compiled the changed script already
		}
		doc, scripts := c.edit()
		c.loaded[key] = new(loaded)
		if rules, err := from.Rebuild(doc, scripts, sets...); err == nil {
			c.loaded[key].rules = rules
		}
	}
	return c.loaded[key]
}

// fails is as transcript's Fails.
func (c *changed) fails(g *golden) (entries int, fails bool) {
	l := c.with(g.Sets)
	if l.rules == nil {
		return 0, true
	}
	if l.interpreter == nil {
		l.interpreter, _ = l.rules.Program.Interpreter(nil) // it has loaded before
	}
	return g.Fails(l.rules, transcript.Options{Interpreter: l.interpreter}, g.mostWork())
}
