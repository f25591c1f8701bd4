package api

import (
	"errors"
	"slices"

	"lanista/cmd/internal/play/bracket"
	"lanista/cmd/internal/play/scene"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/state"
)

// recent is how many entries of a long story are told, unless the page asks for more.
const recent = 400

// A display is what Play and Replay both show. It is made from one view.
type display struct {
	Scene   *scene.Scene     `json:"scene,omitempty"` // nil for a game that is shown as recorded
	Story   []line           `json:"story"`
	Earlier bool             `json:"earlier,omitempty"` // the story has more before this
	Bracket *bracket.Bracket `json:"bracket,omitempty"`
	Secrets bool             `json:"secrets,omitempty"` // its transcript is the referee's
	Faults  []problem        `json:"faults,omitempty"`
}

type displayRequest struct {
	reader
	ID    string `json:"id"`
	Whole bool   `json:"whole"` // tell the story from its start
}

func (r displayRequest) lay(s *session.Session, viewer vm.Viewer, acts []vm.Act, p *session.Prompt) display {
	var entrants state.List
	for _, sheet := range s.Position(viewer).Pieces[:len(s.Game.Entrants)] {
		entrants = append(entrants, sheet.Identity)
	}
	teller := &story.Teller{Rules: s.Rules, Words: s.Words}
	t := r.tell(teller, s.Opening(viewer), entrants, acts)
	t.Scene, t.Secrets = new(scene.New(s, viewer, p)), s.HoldsSecrets()
	return t
}

func (r displayRequest) tell(teller *story.Teller, opening []story.Line, entrants state.List, acts []vm.Act) display {
	t := display{Bracket: bracket.Of(teller, entrants, acts, false)}
	from := len(acts)
	for told := 0; from > 0 && (told < recent || r.Whole); from-- {
		if audible(acts[from-1]) {
			told++
		}
	}
	if t.Earlier = slices.ContainsFunc(acts[:from], audible); t.Earlier {
		opening = nil
	}
	t.Story = narrate(teller, opening, acts, from)
	return t
}

// partings says where a game and its rules part, without the explanation that the terminal adds.
func partings(err error) []problem {
	var difference *transcript.Difference
	if errors.As(err, &difference) {
		return []problem{{Where: difference.Place.String(), Text: difference.What + "\n− " + difference.Expected + "\n+ " + difference.Actual}}
	}
	return problems(err)
}
