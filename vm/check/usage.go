package check

import (
	"regexp"
	"slices"
	"strings"

	"lanista/vm/ruleset"
	"lanista/vm/script/outline"
	"lanista/vm/state"
	"lanista/vm/table"
	"lanista/vm/turn"
)

// usage is what the rules speak of. Where in doubt, a name counts as used.
type usage struct {
	*outline.Outline
	runs, asks map[string]bool // the hooks and the bots that play can reach
	live       []*outline.Uses // theirs, and those of the files' top levels
	lists      map[string]bool // the shared lists of steps that some mode runs

	bare, dotted map[string]bool // the words of formulas and steps: x, and y.x
	formulas     []string        // and their texts
	lookedUp     map[string]bool // the ranges tables that formulas look up; "*" for any
	data         map[string]bool // the keys of the rule data, and the texts in it
	quoted       map[string]bool // the texts alone
	patterns     []outline.Use   // the texts that scripts join from parts
	sorts        []*state.Sort   // of all pieces but the game
	game         *state.Sort
}

var (
	word   = regexp.MustCompile(`(\.?)([A-Za-z_]\w*)`)
	lookup = regexp.MustCompile(`\blookup\s*\(\s*(?:['"](\w+)['"]\s*,)?`)
)

func newUsage(rules *ruleset.Ruleset) *usage {
	u := &usage{Outline: outline.Of(rules.Program), game: state.NewSort("game")}
	for _, set := range []*map[string]bool{&u.runs, &u.asks, &u.lists, &u.bare, &u.dotted, &u.lookedUp, &u.data, &u.quoted} {
		*set = map[string]bool{}
	}
	u.reach(&u.Loading)
	for _, mode := range rules.Modes {
		u.game, u.sorts = mode.Game, append(append(u.sorts, mode.Entrant), mode.Sorts...)
		mode.Walk(func(step *turn.Step) {
			if u.lists[step.Name] = true; step.Kind == turn.Hook {
				u.run(step.Name)
			}
		})
	}
	for section, node := range rules.Doc.All {
		u.read(node, slices.Contains([]string{"formulas", "modifiers", "modes", "steps", "entry_rules", "book"}, section))
	}
	for text := range u.Texts {
		if use := (outline.Use{Name: text}); use.Dynamic() && text != "*" {
			u.patterns = append(u.patterns, use)
		}
	}
	return u
}

func (u *usage) run(hook string) {
	if routine := u.Hooks[hook]; routine != nil && !u.runs[hook] {
		u.runs[hook] = true
		u.reach(&routine.Uses)
	}
}

func (u *usage) reach(uses *outline.Uses) {
	u.live = append(u.live, uses)
	for _, name := range sorted(u.Hooks) {
		if mentions(uses.Calls, name) {
			u.run(name)
		}
	}
	for _, name := range sorted(u.Bots) {
		if !u.asks[name] && mentions(uses.Questions, name) {
			u.asks[name] = true
			u.reach(&u.Bots[name].Uses)
		}
	}
}

// read gathers the words of a section of the TOML, in which texts are formulas or else plain.
func (u *usage) read(node *table.Node, formulas bool) {
	if text, ok := node.Value.(string); ok && formulas {
		u.readFormula(text)
	} else if ok {
		u.data[text], u.quoted[text] = true, true
	}
	for key, inner := range node.All {
		u.data[key] = true
		u.read(inner, formulas)
	}
	for _, item := range node.Items {
		u.read(item, formulas)
	}
	if node.Replaced != nil && formulas {
		u.read(node.Replaced, formulas) // base may lead to it
	}
}

func (u *usage) readFormula(text string) {
	u.formulas = append(u.formulas, text)
	for _, m := range word.FindAllStringSubmatch(strings.ReplaceAll(text, "..", " "), -1) {
		if m[1] == "" {
			u.bare[m[2]] = true
		} else {
			u.dotted[m[2]] = true
		}
	}
	for _, m := range lookup.FindAllStringSubmatch(text, -1) {
		if u.lookedUp[m[1]] = true; m[1] == "" {
			u.lookedUp["*"] = true
		}
	}
}

// named reports whether any script, formula or text of the data has this name in it.
func (u *usage) named(name string) bool {
	return u.Texts[name] || u.bare[name] || u.dotted[name] || u.quoted[name] || mentions(u.patterns, name)
}

// pieceFields returns the fields of all sorts of piece together.
func (u *usage) pieceFields() []string {
	var names []string
	for _, sort := range u.sorts {
		names = append(names, sort.Names()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func mentions[U interface{ Matches(string) bool }](uses []U, name string) bool {
	return slices.ContainsFunc(uses, func(use U) bool { return use.Matches(name) })
}

// inPlay returns one kind of use, from all the Lua that play can reach.
func inPlay[U any](u *usage, pick func(*outline.Uses) []U) []U {
	var all []U
	for _, uses := range u.live {
		all = append(all, pick(uses)...)
	}
	return all
}
