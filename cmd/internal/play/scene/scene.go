// Package scene says what there is to draw of a game, for any ruleset and any kind of screen.
// A Scene is plain data, ready for encoding/json, and holds nothing that its viewer may not see.
package scene

import (
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A Scene is a game as one viewer sees it now. Its texts are in the session's language.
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

// New returns the session's game as a viewer sees it. The prompt may be nil,
// and is left out if it must be kept from that viewer.
func New(s *session.Session, viewer vm.Viewer, prompt *session.Prompt) Scene {
	view, mode := s.Position(viewer), inHand(s.Game)
	cast := newCast(s.Words, view, s.Rules.Modes, mode.Board)
	round, _ := view.Game.Fields.Get("round").(int)
	scene := Scene{
		Title:   story.GameTitle(s.Rules, s.Words),
		Mode:    story.Label(s.Words, "mode."+mode.Name, mode.Name),
		Round:   round,
		Heading: heading(s, viewer),
		Game:    cells(s.Words, view.Game),
	}
	if cast.onBoard {
		scene.Board = cast.board(s.Game.Layout.Board)
	}
	scene.Sheets = cast.sheets()
	if prompt != nil && (!s.Hides(prompt) || viewer == prompt.Viewer || viewer == vm.Referee) {
		scene.Question = cast.question(prompt.For(viewer), s.Game.Layout)
	}
	return scene
}

// inHand reads the kernel's own field, since a ruleset may have taken the name "mode".
func inHand(game *vm.Game) *ruleset.Mode {
	name, _ := game.State().Store.Get(state.Mode)
	for _, mode := range ruleset.Of(game.Lineup).Rules.Modes {
		if mode.Name == name {
			return mode
		}
	}
	return ruleset.Of(game.Lineup).Mode
}
