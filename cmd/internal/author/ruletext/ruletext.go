// Package ruletext lays out the merged rules as plain data in the reader's language, for the terminal, the rulebook
// and the browser. Every text in it is users' text, which whoever shows it must keep as text.
package ruletext

import (
	"slices"

	"lanista/cmd/internal/play/story"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// Rules are a whole ruleset.
type Rules struct {
	Name     string `json:"name"`
	Title    string `json:"title"`
	Summary  string `json:"summary,omitempty"`
	Language string `json:"language"`
	// Parent is the title of what Changes are counted from: a variant's parent, or else the rules before --set.
	Parent string `json:"parent,omitempty"`

	Changes    []Change    `json:"changes,omitempty"`
	Modes      []Mode      `json:"modes,omitempty"`
	Tables     []Table     `json:"tables,omitempty"`
	Modifiers  []Table     `json:"modifiers,omitempty"`
	Formulas   []Formula   `json:"formulas,omitempty"`
	Hooks      []Hook      `json:"hooks,omitempty"`
	Options    []Option    `json:"options,omitempty"`
	Fields     []Sort      `json:"fields,omitempty"`
	EntryRules []EntryRule `json:"entry_rules,omitempty"`
	Board      *Board      `json:"board,omitempty"`
	Rulings    []Ruling    `json:"rulings,omitempty"`
	HouseRules []HouseRule `json:"house_rules,omitempty"`
	Credits    []string    `json:"credits,omitempty"`

	Names    []Name    `json:"-"`
	Wordings []Wording `json:"-"`
	Told     []Change  `json:"-"` // Changes for players: those that are rules, with no code and no ids
}

// A Name is a message that New looks for, to put a name of the rules into words.
type Name struct {
	ID, Plain string // Plain is shown where no language has the message
	Optional  bool   // Plain serves well enough in a finished translation
}

// An Origin says where a value was set, and how it stands to the source and to the parent.
type Origin struct {
	File  string `json:"file,omitempty"`
	Line  int    `json:"line,omitempty"`
	House bool   `json:"house,omitempty"`
	// Change is on the outermost thing that was added, and on everything that holds a change.
	Change How `json:"change,omitempty"`
}

// How is the way in which something differs from the parent.
type How string

// The ways to differ.
const (
	Added   How = "added"
	Changed How = "changed"
	Removed How = "removed"
)

// A Cell is one value of the rules.
type Cell struct {
	Path  string `json:"path"` // as --set takes it; "" for the rare cell that --set cannot reach
	Value any    `json:"value"`
	TOML  string `json:"toml"` // the value as --set takes it
	Text  string `json:"text"`
	Origin
	Was *Cell `json:"was,omitempty"` // the parent's, if it differs
}

type builder struct {
	rules    *ruleset.Ruleset
	baseline *ruleset.Ruleset // nil if there is nothing to differ from
	parent   *builder         // for the baseline, in its own words
	words    *lang.Catalog
	hooks    map[string]*Hook
	reworded map[string]bool // the messages that a variant replaced
	names    []Name
	named    map[string]int
	wordings []Wording
}

// New lays out a ruleset that loaded without faults.
func New(rules *ruleset.Ruleset, words *lang.Catalog) *Rules {
	b := &builder{rules: rules, baseline: rules.Baseline(), words: words, named: map[string]int{}}
	d := &Rules{Name: rules.Home.Base(), Language: words.Tag()}
	d.Title, d.Summary = b.text("title", d.Name), b.text("summary", "")
	if b.baseline != nil {
		parentWords, _ := b.baseline.Words([]string{words.Tag()})
		b.parent = &builder{rules: b.baseline, words: parentWords, named: map[string]int{}}
	}
	messages := b.messageChanges()
	d.Hooks = b.readHooks()
	d.Modes, d.Tables, d.Modifiers, d.Formulas = b.modes(), b.tables(ruleset.TableKinds...), b.tables("modifiers"), b.formulas()
	d.Options, d.Fields, d.EntryRules, d.Board = b.options(), b.sorts(), b.entryRules(), b.board()
	d.Rulings, d.Credits = b.rulings(), b.credits()
	d.Names = slices.Clone(b.names)
	d.HouseRules = b.houseRules(nil)
	if b.baseline != nil {
		d.Parent = story.GameTitle(b.baseline, b.parent.words)
		d.Changes, d.Told = slices.Concat(b.changes(), b.scriptChanges(d.Hooks), messages), b.told(d, messages)
	}
	listed := map[string]bool{}
	for _, w := range b.wordings {
		if !listed[w.ID] {
			d.Wordings, d.Names, listed[w.ID] = append(d.Wordings, w), append(d.Names, w.Name), true
		}
	}
	return d
}
