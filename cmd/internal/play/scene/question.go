package scene

import (
	"slices"

	"lanista/cmd/internal/play/session"
	"lanista/vm"
	"lanista/vm/hex"
	"lanista/vm/state"
)

// A Question is what the game waits for: one of the Options, a number in a Range, or a roll of Dice.
type Question struct {
	Who      string   `json:"who"` // the ID of the piece that is asked
	Name     string   `json:"name"`
	Text     string   `json:"text"`
	Options  []Option `json:"options,omitempty"`  // one for each of the prompt's, in its order
	Numbered bool     `json:"numbered,omitempty"` // options may be typed by their position, from 1
	Range    *Range   `json:"range,omitempty"`
	Dice     string   `json:"dice,omitempty"`
	From     *Hex     `json:"from,omitempty"`  // where the piece that is asked stands
	Reach    []Hex    `json:"reach,omitempty"` // to be shaded
}

// A Range is the whole numbers from Min to Max.
type Range struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// An Option is one choice.
type Option struct {
	Label string `json:"label"`
	Hex   *Hex   `json:"hex,omitempty"`   // where on the map it is picked
	Piece string `json:"piece,omitempty"` // the ID of the piece that it is, if it is one
	// Direction is the facing from the piece that is asked to Hex, where the two are adjacent.
	Direction *int `json:"direction,omitempty"`
	Turn      int  `json:"turn,omitempty"` // -1 for the choice "left", and 1 for "right"
}

// OnBoard reports whether one needs the map to answer.
func (q *Question) OnBoard() bool {
	return len(q.Reach) > 0 || slices.ContainsFunc(q.Options, func(o Option) bool { return o.Hex != nil || o.Turn != 0 })
}

func (c *cast) question(p *session.Prompt, layout *state.Layout) *Question {
	q := &Question{Who: layout.ID(p.Who), Name: p.Name, Text: p.Text, Numbered: p.Numbered()}
	var from *hex.Hex
	if asked := c.byID[q.Who]; asked != nil && asked.at != nil {
		from, q.From = asked.at, new(place(*asked.at))
	}
	if p.Kind == vm.Rolled {
		q.Dice = p.Dice.String()
	} else if p.Options == nil {
		q.Range = &Range{p.Min, p.Max}
	}
	for _, option := range p.Options {
		q.Options = append(q.Options, c.option(option, from, layout))
	}
	reach, _ := p.Values.Get("reach").(state.List)
	for _, v := range reach {
		if h, ok := v.(hex.Hex); ok && c.onBoard && layout.Board.Has(h) {
			q.Reach = append(q.Reach, place(h))
		}
	}
	return q
}

var turns = map[string]int{"left": -1, "right": 1}

func (c *cast) option(choice session.Option, from *hex.Hex, layout *state.Layout) Option {
	option := Option{Label: choice.Label}
	var at *hex.Hex
	switch v := choice.Value.(type) {
	case hex.Hex:
		at = &v
	case state.Piece:
		if option.Piece = layout.ID(v); c.byID[option.Piece] != nil {
			at, option.Label = c.byID[option.Piece].at, c.byID[option.Piece].badge.Name
		}
	case string:
		if from != nil {
			option.Turn = turns[v]
		}
	}
	if at != nil && c.onBoard && layout.Board.Has(*at) {
		option.Hex = new(place(*at))
		if from != nil && from.Distance(*at) == 1 {
			option.Direction = new(from.Toward(*at))
		}
	}
	return option
}
