package worded

import (
	"slices"
	"strconv"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/hex"
	"lanista/vm/state"
)

// A Question is what the game waits for: one or Several of the Options, a number in a Range, or a roll of Dice.
type Question struct {
	Need     *vm.Need `json:"-"`   // what it puts into words
	Who      string   `json:"who"` // the ID of the piece that is asked
	Name     string   `json:"name"`
	Text     string   `json:"text"`
	Options  []Option `json:"options,omitempty"`
	Numbered bool     `json:"numbered,omitempty"` // options may be typed by their position, from 1
	Range    *Range   `json:"range,omitempty"`
	Several  *Range   `json:"several,omitempty"` // how many of the options are wanted
	Hint     string   `json:"hint,omitempty"`    // that, in words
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
	Value state.Value `json:"-"`               // the answer to give
	ID    string      `json:"-"`               // what the rules call it
	Word  string      `json:"-"`               // what is typed for it, and what the prompts list
	Label string      `json:"label"`           // Word, but a piece is called as on its sheet
	Hex   *Hex        `json:"hex,omitempty"`   // where on the map it is picked
	Piece string      `json:"piece,omitempty"` // the ID of the piece that it is, if it is one
	Price string      `json:"price,omitempty"` // from the question's value "prices"
	Aims  []Hex       `json:"aims,omitempty"`  // where the pieces stand that the value "aims" gives it
	// Direction is the facing from the piece that is asked to Hex, where the two are adjacent.
	Direction *int `json:"direction,omitempty"`
	Turn      int  `json:"turn,omitempty"` // -1 for the choice "left", and 1 for "right"
}

// Priced returns what the option is called, with any price after it.
func (o Option) Priced(called string) string {
	if o.Price == "" {
		return called
	}
	return called + ": " + o.Price
}

// OnBoard reports whether one needs the map to answer.
func (q *Question) OnBoard() bool {
	return len(q.Reach) > 0 || slices.ContainsFunc(q.Options, func(o Option) bool { return o.Hex != nil || o.Turn != 0 })
}

// Question returns what the game waits for, or nil if the view has no need.
func (g Game) Question() *Question { return g.question(newCast(g)) }

func (g Game) question(c *cast) *Question {
	need := g.View.Need
	if need == nil {
		return nil
	}
	q := &Question{Need: need, Who: g.View.ID(need.Who), Name: g.word(need.Who), Text: g.ask(need), Options: g.options(need)}
	q.Numbered = numberable(q.Options)
	if need.Kind == vm.Rolled {
		q.Dice = need.Dice.String()
	} else if s := need.Several; s != nil {
		q.Several, q.Hint = &Range{s.Least, s.Most}, g.howMany(s)
	} else if q.Options == nil {
		q.Range = &Range{need.Min, need.Max}
	}
	c.locate(q)
	return q
}

func (g Game) howMany(s *vm.Several) string {
	switch s.Least {
	case s.Most:
		return g.Words.Say("ui.choose_just", "max", s.Most)
	case 0:
		return g.Words.Say("ui.choose_up_to", "max", s.Most)
	}
	return g.Words.Say("ui.choose_between", "min", s.Least, "max", s.Most)
}

func (g Game) word(v state.Value) string { return story.Value(g.Words, g.View.Identify(v)) }

// ask returns a need's text. One that is veiled has lost its name or, if it is for a card, its weights.
func (g Game) ask(need *vm.Need) string {
	values := new(state.Record)
	for key, v := range need.Values.All {
		values.Add(key, g.View.Identify(v))
	}
	// A question with no message lists its values, and those should be only its own.
	if values.Index("who") < 0 && (need.Kind != vm.Answered || g.Words.Has(need.Name)) {
		values.Add("who", g.View.Identify(need.Who))
	}
	switch label := story.Label(g.Words, "roll."+need.Name, need.Name); {
	case need.Kind == vm.Answered:
		return g.Words.Text(need.Name, values)
	case need.Kind == vm.Drew && need.Weights == nil:
		return g.Words.Text("ui.ask_card", values)
	case need.Name == "":
		return g.Words.Say("ui.ask_veiled", "dice", need.Dice.String())
	case need.Kind == vm.Rolled:
		return g.Words.Text("ui.ask_roll", values.Add("label", label).Add("dice", need.Dice.String()))
	default:
		return g.Words.Text("ui.ask_lot", values.Add("label", label))
	}
}

func (g Game) options(need *vm.Need) (options []Option) {
	choices := need.Choices
	if need.Several != nil {
		choices = need.Several.From
	}
	for i, choice := range choices {
		if need.Weights != nil && need.Weights[i] <= 0 {
			continue
		}
		word := g.word(choice)
		option := Option{Value: choice, ID: story.ID(g.View.Identify(choice)), Word: word, Label: word}
		if price := forChoice(need.Values.Get("prices"), i, option.ID); price != nil {
			option.Price = g.word(price)
		}
		if need.Twins(i) > 0 {
			option.Value = vm.Pick(i)
		} else if p, ok := choice.(state.Piece); ok {
			option.Piece = g.View.ID(p)
		}
		options = append(options, option)
	}
	return options
}

// forChoice returns what a question's value has for one choice: a table by their names, or a list in their order.
func forChoice(v state.Value, i int, id string) state.Value {
	if list, ok := v.(state.List); ok && i < len(list) {
		return list[i]
	}
	record, _ := v.(*state.Record)
	return record.Get(id)
}

// numberable reports whether options may be picked by their position. Not so where one is itself a number.
func numberable(options []Option) bool {
	return len(options) > 0 && !slices.ContainsFunc(options, func(o Option) bool {
		_, err := strconv.Atoi(o.Word)
		return err == nil
	})
}

// locate finds a question's piece, options and reach on the board.
func (c *cast) locate(q *Question) {
	var from *hex.Hex
	if asked := c.byID[q.Who]; asked != nil && asked.at != nil {
		from, q.From = asked.at, new(place(*asked.at))
	}
	for i := range q.Options {
		option := &q.Options[i]
		if c.locateOption(option, from); q.Several == nil {
			option.Aims = c.standing(forChoice(q.Need.Values.Get("aims"), i, option.ID))
			continue
		}
		// One pick on the map would be a whole answer, so several are only shaded there.
		if option.Hex != nil {
			q.Reach = append(q.Reach, *option.Hex)
		}
		option.Hex, option.Direction, option.Turn = nil, nil, 0
	}
	reach, _ := q.Need.Values.Get("reach").(state.List)
	for _, v := range reach {
		if h, ok := v.(hex.Hex); ok && c.onBoard(h) {
			q.Reach = append(q.Reach, place(h))
		}
	}
}

// standing returns the hexes of a piece, or of a list of them.
func (c *cast) standing(pieces state.Value) (hexes []Hex) {
	for _, m := range c.members {
		if list, _ := pieces.(state.List); m.at != nil && (pieces == m.Piece || slices.Contains(list, state.Value(m.Piece))) {
			hexes = append(hexes, place(*m.at))
		}
	}
	return hexes
}

var turns = map[string]int{"left": -1, "right": 1}

func (c *cast) locateOption(option *Option, from *hex.Hex) {
	var at *hex.Hex
	switch v := option.Value.(type) {
	case hex.Hex:
		at = &v
	case state.Piece:
		if m := c.byID[option.Piece]; m != nil {
			at, option.Label = m.at, m.badge.Name
		}
	case string:
		if from != nil {
			option.Turn = turns[v]
		}
	}
	if at != nil && c.onBoard(*at) {
		option.Hex = new(place(*at))
		if from != nil && from.Distance(*at) == 1 {
			option.Direction = new(from.Toward(*at))
		}
	}
}
