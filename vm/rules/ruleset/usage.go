package ruleset

import (
	"maps"
	"slices"
	"strings"

	"lanista/vm/rules/formula"
	"lanista/vm/rules/script"
	"lanista/vm/rules/script/outline"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// Usage is what the rules speak of. Where in doubt, a name counts as used.
type Usage struct {
	*outline.Outline
	Runs  map[string]bool // the hooks that play can reach
	Lists map[string]bool // the shared lists of steps that some mode runs

	Bare, Dotted map[string]bool // the words of formulas and steps: x, and y.x
	InData       map[string]bool // the keys of the rule data, and the texts in it
	Quoted       map[string]bool // the texts alone
	Patterns     []outline.Use   // the texts that scripts join from parts
	PieceSorts   []*state.Sort   // of all pieces but the game
	GameSort     *state.Sort

	rules     *Ruleset
	partial   bool            // some of the scripts were left out
	asks      map[string]bool // the bots that play can reach
	live      []*outline.Uses // theirs, the hooks', and those of the files' top levels
	options   map[string]bool // those that formulas read; "" for any
	whole     map[string]bool // the tables that formulas use otherwise than by a key's name; "" for all
	fallsBack map[string]bool // those that a formula reads with ?. or ??
	lookedUp  map[string]bool // the ranges tables that formulas look up; "*" for any
}

// NewUsage reads a ruleset, which may have faults but has a Program. That takes longer than loading it.
func NewUsage(rules *Ruleset) *Usage { return newUsage(rules, rules.Program) }

func newUsage(rules *Ruleset, program *script.Program) *Usage {
	u := &Usage{Outline: outline.Of(program), GameSort: state.NewSort("game"), rules: rules, partial: program != rules.Program}
	for _, set := range []*map[string]bool{&u.Runs, &u.asks, &u.Lists, &u.Bare, &u.Dotted, &u.lookedUp, &u.whole, &u.fallsBack, &u.options, &u.InData, &u.Quoted} {
		*set = map[string]bool{}
	}
	u.reach(&u.Loading)
	for _, mode := range rules.Modes {
		u.GameSort, u.PieceSorts = mode.Game, append(append(u.PieceSorts, mode.Entrant), mode.Sorts...)
		mode.Walk(func(step *turn.Step) {
			if u.Lists[step.Name] = true; step.Kind == turn.Hook {
				u.run(step.Name)
			}
		})
	}
	u.readDoc(rules.Doc)
	for text := range u.Texts {
		if use := (outline.Use{Name: text}); use.Dynamic() && text != "*" {
			u.Patterns = append(u.Patterns, use)
		}
	}
	return u
}

func (u *Usage) run(hook string) {
	if routine := u.Hooks[hook]; routine != nil && !u.Runs[hook] {
		u.Runs[hook] = true
		u.reach(&routine.Uses)
	}
}

func (u *Usage) reach(uses *outline.Uses) {
	u.live = append(u.live, uses)
	for _, name := range slices.Sorted(maps.Keys(u.Hooks)) {
		if outline.Mentions(uses.Calls, name) {
			u.run(name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(u.Bots)) {
		if !u.asks[name] && outline.Mentions(uses.Questions, name) {
			u.asks[name] = true
			u.reach(&u.Bots[name].Uses)
		}
	}
}

func (u *Usage) readDoc(doc *toml.Node) {
	for section, node := range doc.All {
		u.read(node, slices.Contains([]string{"formulas", "modifiers", "modes", "steps", "entry_rules", "sheet", "book"}, section))
	}
}

// read gathers the words of a section of the TOML, in which texts are formulas or else plain.
func (u *Usage) read(node *toml.Node, formulas bool) {
	if text, ok := node.Value.(string); ok && formulas {
		u.readFormula(text)
	} else if ok {
		u.InData[text], u.Quoted[text] = true, true
	}
	for key, inner := range node.All {
		u.InData[key] = true
		u.read(inner, formulas)
	}
	for _, item := range node.Items {
		u.read(item, formulas)
	}
	if node.Replaced != nil && formulas {
		u.read(node.Replaced, formulas) // base may lead to it
	}
}

func (u *Usage) readFormula(text string) {
	words := formula.Words(text)
	for i, w := range words {
		switch {
		case w.IsField():
			u.Dotted[w.Text] = true
		case w.Kind == formula.Name:
			u.readName(w.Text, words[i+1:])
		case w.Kind == formula.Quoted:
			u.readFormula(w.Text) // for the names in it
		}
	}
}

// readName notes a name of a formula, and what the words after it pick from it.
func (u *Usage) readName(name string, after []formula.Word) {
	var next [3]formula.Word
	copy(next[:], after)
	switch u.Bare[name] = true; {
	case name == "options" && next[0].IsField():
		u.options[next[0].Text] = true
	case name == "options":
		u.options[""] = true
	case name == "lookup" && next[1].Kind == formula.Quoted && next[2].Is(","):
		u.lookedUp[next[1].Text] = true
	case name == "lookup" && next[0].Is("("):
		u.lookedUp["*"] = true
	case name == "tables" && next[0].Kind == formula.Field:
		u.readTable(next[0].Text, after[1:])
	case name == "tables":
		u.whole[""] = true
	}
}

func (u *Usage) readTable(name string, after []formula.Word) {
	if len(after) == 0 || after[0].Kind != formula.Field {
		u.whole[name] = true
	}
	steps, rest := formula.Steps(after)
	if len(rest) > 0 && rest[0].Is("??", "?.") || slices.ContainsFunc(steps, func(step []formula.Word) bool { return step[0].Kind == formula.MaybeField }) {
		u.fallsBack[name] = true
	}
}

// FallsBack reports whether some formula is ready for a table to lack what it asks for.
func (u *Usage) FallsBack(table string) bool { return u.fallsBack[table] }

// Named reports whether any script, formula or text of the data has this name in it.
func (u *Usage) Named(name string) bool {
	return u.spelt(name) || outline.Mentions(u.Patterns, name)
}

func (u *Usage) spelt(name string) bool {
	return u.Texts[name] || u.Bare[name] || u.Dotted[name] || u.Quoted[name]
}

// keys reports whether a name may be used as a key. A text joined for another end, as in "d" .. sides, does not count.
func (u *Usage) keys(name string) bool {
	return u.spelt(name) || slices.ContainsFunc(u.All.Fields, func(f outline.Field) bool { return f.Name != "*" && u.builds(f.Use, name) })
}

// readsOption reports whether a formula has options.NAME, or has the options as a whole.
func (u *Usage) readsOption(name string) bool {
	return u.options[name] || u.options[""] && u.Named(name)
}

// picks reports whether one of the uses may be of name.
func (u *Usage) picks(uses []outline.Use, name string) bool {
	return slices.ContainsFunc(uses, func(use outline.Use) bool { return u.builds(use, name) })
}

// builds is Matches, but a script that builds a name, as in tables[grade .. "_hit"], must have the part from somewhere.
func (u *Usage) builds(use outline.Use, name string) bool {
	if !use.Matches(name) {
		return false
	} else if strings.Count(use.Name, "*") != 1 {
		return true
	}
	head, tail, _ := strings.Cut(use.Name, "*")
	part := name[len(head) : len(name)-len(tail)]
	return u.spelt(part) || hasRecord(u.rules.Doc, part) || !identifier.MatchString(part)
}

// PieceFields returns the fields of all sorts of piece together.
func (u *Usage) PieceFields() []string {
	var names []string
	for _, sort := range u.PieceSorts {
		names = append(names, sort.Names()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// InPlay returns one kind of use, from all the Lua that play can reach.
func InPlay[U any](u *Usage, pick func(*outline.Uses) []U) []U {
	var all []U
	for _, uses := range u.live {
		all = append(all, pick(uses)...)
	}
	return all
}

// Uses reports whether anything uses what is declared by a name under a heading such as formulas or state.
func (u *Usage) Uses(heading, name string) bool {
	switch heading {
	case "formulas", "modifiers":
		return u.Bare[name] || u.picks(u.All.Formulas, name) || u.picks(u.All.Terms, name)
	case "options":
		return u.readsOption(name) || u.picks(u.All.Options, name)
	case "steps":
		return u.Lists[name]
	case "state":
		return u.keys(name) || u.rules.HasMessage("field."+name)
	}
	return u.Bare[name] || u.Dotted[name] || u.Quoted[name] || u.picks(u.All.Tables, name)
}

// Reads reports whether the rules or the engine may read a key of a row, or whether it is meant to be shown.
func (u *Usage) Reads(key string) bool {
	declared := func(sort *state.Sort) bool {
		field := sort.Field(key)
		return field != nil && (field.Place.File == "" || u.rules.Doc.At("state", sort.Name, key) != nil)
	}
	// The keys of a record may themselves be kinds, as in a table of match-ups.
	return u.Uses("state", key) || slices.ContainsFunc(u.PieceSorts, declared) || hasRecord(u.rules.Doc, key) || u.rules.readsTerrain(key)
}

func hasRecord(doc *toml.Node, name string) bool {
	for _, records := range doc.Get("records").All {
		if records.Get(name) != nil {
			return true
		}
	}
	return false
}

// Shifts reports whether a ranges table may be read with a number that is not its own roll.
func (u *Usage) Shifts(name string) bool {
	return !u.Whole || outline.Mentions(u.All.Shifted, name) || u.lookedUp[name] || u.lookedUp["*"]
}

// IsKinds reports whether pieces take their kinds from the table at a path such as "records.styles".
func (u *Usage) IsKinds(path string) bool {
	return slices.ContainsFunc(u.PieceSorts, func(sort *state.Sort) bool { return sort.Kinds != nil && sort.Kinds.Path == path })
}
