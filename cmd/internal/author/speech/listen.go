package speech

import (
	"strings"

	"lanista/cmd/internal/author/book"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// How much is listened to. A long game has said most of what it has to say by then.
const (
	gamesPerMode = 3
	mostNeeds    = 400 // in all the games of a mode
	mostActs     = 10_000
	mostSets     = 1000
	mostWork     = vm.MaxWork / 10
)

// Listen plays each mode's sample, always with the same dice, and reads the rulebook. Faults are left for check to tell of.
func (s *Speech) Listen(words *lang.Catalog) {
	s.meet("title", "summary")
	work := 0
	for _, mode := range s.rules.Modes {
		if mode.Inner || work > mostWork {
			continue
		}
		lineup, err := entry.Lineup(s.rules, mode.Name)
		for seed, needs := 1, 0; err == nil && seed <= gamesPerMode && work <= mostWork; seed++ {
			game := lineup.Start(uint64(seed), 0)
			game.Source = func(*vm.Game, *vm.Need) (state.Value, error) {
				if needs++; needs > mostNeeds {
					return nil, vm.ErrWait
				}
				return nil, nil
			}
			err, work = s.Hear(game), work+game.Work()
			s.tell(game, words)
		}
	}
	printed, page := map[string]bool{}, new(strings.Builder)
	_, _ = book.Write(page, s.rules, words.Overheard(func(id string, values *state.Record) {
		if s.hear(id, values); !printed[id] {
			s.Printed, printed[id] = append(s.Printed, id), true
		}
	}))
	s.Book = page.String()
}

// Hear runs a game, and notes what its events and its questions are given.
func (s *Speech) Hear(game *vm.Game) error {
	source, questions := game.Source, 0
	game.Source = func(g *vm.Game, need *vm.Need) (state.Value, error) {
		if need.Kind == vm.Answered && questions < mostNeeds {
			s.hearQuestion(g, need)
			questions++
		}
		if source == nil {
			return nil, nil
		}
		return source(g, need)
	}
	err := game.Run()
	for _, act := range game.Log[:min(len(game.Log), mostActs)] {
		if act.Kind == vm.Said {
			s.hear(act.Label, act.Values)
		} else if text, ok := act.Value.(string); ok && act.Kind == vm.Changed && len(s.Sets) < mostSets {
			s.add(&Set{Names: []string{text}, Field: act.Label})
		}
	}
	return err
}

func (s *Speech) hearQuestion(g *vm.Game, need *vm.Need) {
	values, names := new(state.Record), []string{}
	for key, v := range need.Values.All {
		values.Add(key, g.Identify(v))
	}
	if values.Index("who") < 0 {
		values.Add("who", g.Identify(need.Who))
	}
	s.hear(need.Name, values)
	for _, choice := range need.Choices[:min(len(need.Choices), mostNames)] {
		if row, ok := choice.(*state.Record); ok && row.Row() != "" {
			choice = row.Row()
		}
		if name, ok := choice.(string); ok {
			names = append(names, name)
		}
	}
	s.offer(need.Name, names)
	switch {
	case need.Several != nil:
		s.asked[need.Name].with = []string{"ui.choose_just", "ui.choose_up_to", "ui.choose_between", "ui.none", "ui.type_several", "ui.bad_count"}
	case need.Choices == nil:
		s.asked[need.Name].with = []string{"ui.range", "ui.bad_number"}
	default:
		s.asked[need.Name].with = []string{"ui.bad_choice"}
	}
}

func (s *Speech) hear(id string, values *state.Record) {
	if s.samples[id] == nil {
		s.samples[id] = values
	}
	for name, v := range values.All {
		for _, at := range []place{{id, name}, {"", name}} {
			if s.held[at] == nil {
				s.held[at] = &Holding{}
			}
			s.take(s.held[at], v)
		}
	}
}

func (s *Speech) meet(ids ...string) {
	for _, id := range ids {
		if !s.noted[id] {
			s.Met, s.noted[id] = append(s.Met, id), true
		}
	}
}

// tell goes through a game as a player meets it: the story and the questions, and then the dice and the sheets.
func (s *Speech) tell(game *vm.Game, words *lang.Catalog) {
	teller := story.Teller{Rules: s.rules, Words: words.Overheard(func(id string, values *state.Record) {
		s.hear(id, values)
		s.meet(id)
	})}
	var entrants state.List
	for p := range game.Layout.Entrants {
		entrants = append(entrants, game.IdentifyAtStart(state.Piece(p+1)))
	}
	teller.Opening(game.Mode.Name, entrants)
	s.meet("ui.and", "ui.seed")
	var dice []string
	for i, act := range game.Log[:min(len(game.Log), mostActs)] {
		switch teller.Tell(game.Log[i : i+1]); {
		case act.Kind == vm.Answered && s.asked[act.Label] != nil:
			s.meet(act.Label)
			s.meet(s.asked[act.Label].Names...)
			dice = append(dice, s.asked[act.Label].with...)
		case act.Kind == vm.Rolled:
			dice = append(dice, "roll."+act.Label, "ui.ask_roll", "ui.bad_roll")
		case act.Kind == vm.Drew:
			dice = append(dice, "roll."+act.Label, "ui.ask_lot")
		}
	}
	for _, field := range game.Layout.Sort(1).Fields {
		if field.Sheet {
			s.meet("field." + field.Name)
			s.meet(field.ChoiceNames()...)
		}
	}
	s.meet(dice...)
}
