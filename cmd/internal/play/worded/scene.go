package worded

import (
	"cmp"
	"math"
	"slices"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
)

// A Scene is what there is to draw of a game as it stands, for any ruleset and any kind of screen.
type Scene struct {
	Title    string    `json:"title"`
	Mode     string    `json:"mode"`              // the title of the game in hand, which may be an inner one
	Round    int       `json:"round"`             // of that game; 0 in setup
	Heading  string    `json:"heading,omitempty"` // of that round or else of its stage, as the story has it
	Board    *Board    `json:"board,omitempty"`
	Game     []Cell    `json:"game,omitempty"` // the game's own fields
	Sheets   []Sheet   `json:"sheets"`
	Question *Question `json:"question,omitempty"`
}

// Scene returns the game as it stands.
func (g Game) Scene() Scene {
	cast, mode := newCast(g), g.inHand().Name
	round, _ := g.View.Game.Fields.Get("round").(int)
	return Scene{
		Title:    story.GameTitle(g.Rules, g.Words),
		Mode:     story.Label(g.Words, "mode."+mode, mode),
		Round:    round,
		Heading:  g.heading(),
		Board:    cast.board(),
		Game:     cells(g.Words, g.View.Game, onSheet(g.View.Game)),
		Sheets:   cast.sheets(),
		Question: g.question(cast),
	}
}

func (g Game) inHand() *ruleset.Mode { return cmp.Or(g.mode(g.View.InHand), g.mode(g.View.Mode)) }

// heading returns what the story calls the round in hand. An inner game whose rounds have no heading takes its stage's.
func (g Game) heading() string {
	teller, tooDeep := g.Teller(), math.MaxInt
	for _, act := range slices.Backward(g.View.Acts) {
		switch {
		case tooDeep == 0:
			return ""
		case act.Depth >= tooDeep || act.Index >= g.View.Settled:
		case act.Kind == vm.Began || act.Kind == vm.Ended && act.Depth > 0:
			tooDeep = act.Depth
		case act.Kind == vm.Round:
			teller.Tell([]vm.Act{act})
			if owed := teller.Owed(); len(owed) > 0 {
				return owed[0].Text
			}
			tooDeep = act.Depth
		default:
			if line, ok := teller.Caption(&act); ok && line.Style == story.Heading {
				return line.Text
			}
		}
	}
	return ""
}
