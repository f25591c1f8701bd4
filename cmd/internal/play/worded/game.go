// Package worded is a game as one viewer is shown it: its story, sheets, question, board and bracket, in the reader's words.
// The prompts, the full screen, the reports, the JSON and the pages all draw on it, and it knows a game only by a view.
//
// What a piece's sheet shows is in sheet.go, what lies on the map in board.go, and what is asked in question.go.
// A Scene puts those together; a Report and a Page add the story and the bracket.
package worded

import (
	"slices"
	"strconv"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A Game is all that anything here is made from. Nothing in it leads to a game's state, so no secret can be shown by mistake.
type Game struct {
	View  vm.View
	Rules *ruleset.Ruleset
	Words *lang.Catalog

	Players entry.Players // who chooses for the entrants

	Explain bool // dice, answers, changes and uses are told too
	Seeded  bool // the seed rolled its dice, and so is worth telling
}

// Teller returns a teller for the story from its start.
func (g Game) Teller() *story.Teller {
	teller := &story.Teller{Rules: g.Rules, Words: g.Words}
	if g.Explain {
		teller.Explain = g.View
	}
	return teller
}

// Opening returns the lines that start the story: the title, the entrants, who plays them and, unless it is a secret, the seed.
func (g Game) Opening() []story.Line {
	lines := g.Teller().Opening(g.View.Mode, g.entrants())
	if g.Players != nil {
		lines = append(lines, story.Line{Style: story.Aside, Text: g.Players.Told(g.Words)})
	}
	if g.Seeded && g.View.Seed != nil {
		seed := strconv.FormatUint(*g.View.Seed, 10)
		lines = append(lines, story.Line{Style: story.Aside, Text: g.Words.Say("ui.seed", "seed", seed)})
	}
	return lines
}

func (g Game) entrants() state.List {
	var identities state.List
	for _, sheet := range g.View.Pieces[:g.View.Entrants] {
		identities = append(identities, sheet.Identity)
	}
	return identities
}

// recorded reports whether the view was read from a transcript with no rules run. It then has acts and names, and no fields.
func (g Game) recorded() bool { return g.View.Game.Sort == nil }

// mode returns a mode, or nil for a name that the rules no longer have.
func (g Game) mode(name string) *ruleset.Mode {
	if i := slices.IndexFunc(g.Rules.Modes, func(mode *ruleset.Mode) bool { return mode.Name == name }); i >= 0 {
		return g.Rules.Modes[i]
	}
	return nil
}

func (g Game) hasSecrets() bool { return g.mode(g.View.Mode).Secrets }
