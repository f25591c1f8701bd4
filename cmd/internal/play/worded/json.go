package worded

import (
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/state"
)

// Data is a report as --json prints it.
type Data struct {
	Ruleset  string        `json:"ruleset"`
	Mode     string        `json:"mode"`
	Seed     *uint64       `json:"seed,omitempty"`
	Over     bool          `json:"over"`
	Winners  any           `json:"winners"`
	Game     any           `json:"game,omitempty"`
	Entrants []any         `json:"entrants"`
	Players  entry.Players `json:"players,omitempty"`
	Story    []story.Line  `json:"story"`
	Bracket  *Bracket      `json:"bracket,omitempty"`
	Entered  []any         `json:"entered,omitempty"` // for the referee
}

// Data returns the report for other programs to read.
func (r *Report) Data() Data {
	view := r.game.View
	data := Data{
		Ruleset: r.game.Rules.Home.Base(), Mode: view.Mode, Seed: view.Seed, Winners: story.Data(state.List{}),
		Entrants: entrantsData(view), Players: r.game.Players, Story: append([]story.Line{}, r.Story...), Bracket: r.Bracket,
	}
	for _, act := range r.acts {
		if act.Kind == vm.Ended && act.Depth == 0 {
			data.Over, data.Winners = true, story.Data(act.Value)
		}
	}
	if !r.game.recorded() {
		data.Game = story.Data(view.Game.Fields)
	}
	if view.Viewer == vm.Referee {
		data.Entered = entrantsData(r.entry)
	}
	return data
}

func entrantsData(view vm.View) (entrants []any) {
	for _, sheet := range view.Pieces[:view.Entrants] {
		entrants = append(entrants, story.Data(sheet.Fields))
	}
	return entrants
}
