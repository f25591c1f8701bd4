package main

import (
	"lanista/cmd/internal/play/bracket"
	"lanista/cmd/internal/play/report"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/state"
)

// A toldGame is what --json prints of a game.
type toldGame struct {
	Ruleset  string           `json:"ruleset"`
	Mode     string           `json:"mode"`
	Seed     *uint64          `json:"seed,omitempty"`
	Over     bool             `json:"over"`
	Winners  any              `json:"winners"`
	Game     any              `json:"game,omitempty"`
	Entrants []any            `json:"entrants"`
	Story    []toldEvent      `json:"story"`
	Bracket  *bracket.Bracket `json:"bracket,omitempty"`
	Entered  []any            `json:"entered,omitempty"` // for the referee
}

type toldEvent struct {
	Style   story.Style `json:"style"`
	Message string      `json:"message,omitempty"`
	Values  any         `json:"values,omitempty"`
	Text    string      `json:"text"`
	Where   string      `json:"where,omitempty"`
}

func gameJSON(game *session.Session, viewer vm.Viewer, r *report.Report) toldGame {
	view := game.Game.View(viewer)
	told := toldReport(game.Rules.Home.Base(), game.Game.Mode.Name, r)
	told.Seed, told.Game = view.Seed, story.Data(view.Game.Fields)
	for _, sheet := range view.Pieces[:len(game.Game.Entrants)] {
		told.Entrants = append(told.Entrants, story.Data(sheet.Fields))
	}
	if viewer == vm.Referee {
		for _, sheet := range game.Game.Start(0, 0).View(viewer).Pieces[:len(game.Game.Entrants)] {
			told.Entered = append(told.Entered, story.Data(sheet.Fields))
		}
	}
	return told
}

func toldReport(rules, mode string, r *report.Report) toldGame {
	told := toldGame{Ruleset: rules, Mode: mode, Bracket: r.Bracket, Winners: story.Data(state.List{}), Story: []toldEvent{}}
	for _, act := range r.Acts {
		if act.Kind == vm.Ended && act.Depth == 0 {
			told.Over, told.Winners = true, story.Data(act.Value)
		}
	}
	for _, line := range r.Story {
		event := toldEvent{Style: line.Style, Message: line.Message, Text: line.Text, Where: line.Where}
		if line.Values != nil {
			event.Values = story.Data(line.Values)
		}
		told.Story = append(told.Story, event)
	}
	return told
}
