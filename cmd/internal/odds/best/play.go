package best

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"lanista/vm"
	"lanista/vm/state"
)

// Play is what best play does, for each entrant that has it.
type Play struct {
	Questions []*Question `json:"questions"`
	Mixed     bool        `json:"mixed"`         // some answers are left to chance, so that they cannot be guessed
	Mistakes  []*Mistake  `json:"mistakes"`      // of the ruleset's bot, the costliest first
	Bots      []Shortfall `json:"bot_shortfall"` // for each side whose bot could be followed
}

// A Question is all the times that an entrant is asked one thing.
type Question struct {
	Entrant string    `json:"entrant"`
	Name    string    `json:"question"`
	Asked   float64   `json:"asked"` // how often in a game, on average
	Choices []*Choice `json:"choices"`

	entrant int
}

// A Choice is one answer to a Question.
type Choice struct {
	Choice Value   `json:"choice"`
	Taken  float64 `json:"taken"`              // its share of the answers
	Never  bool    `json:"never_worth_taking"` // wherever the answer matters, another is better

	good, bad bool
}

// A Shortfall is the score that a side would lose with the ruleset's bot, against the same opponent.
type Shortfall struct {
	Entrants []string `json:"entrants"`
	Loss     float64  `json:"loss"`
}

// A Mistake is all the times that the bot gives one answer where best play mostly gives another.
type Mistake struct {
	Entrant  string  `json:"entrant"`
	Question string  `json:"question"`
	Bot      Value   `json:"bot"`
	Best     Value   `json:"best"`
	Loss     float64 `json:"loss"`    // its part of the Shortfall
	Example  []Fact  `json:"example"` // the position in which it costs most, counting how often that comes up

	worst float64
	at    int32
}

// A Fact is one field of a position.
type Fact struct {
	Of    string `json:"of"`
	Field string `json:"field"`
	Value Value  `json:"value"`
}

// A Value is a value of the game's, with each piece as its vm.Identity.
type Value struct{ state.Value }

// MarshalJSON writes a piece by its ID, a record of a table by its name, and any other record as it is typed.
func (v Value) MarshalJSON() ([]byte, error) {
	switch inner := v.Value.(type) {
	case vm.Identity:
		return json.Marshal(inner.ID)
	case fmt.Stringer:
		return json.Marshal(inner.String())
	case *state.Record:
		return json.Marshal(cmp.Or(inner.Row(), state.Describe(inner)))
	case state.List:
		items := make([]Value, len(inner))
		for i, item := range inner {
			items[i].Value = item
		}
		return json.Marshal(items)
	}
	return json.Marshal(v.Value)
}

// A study gathers a Play.
type study struct {
	*Solution
	Play
	asked   map[int32]*Question // by the graph's question
	choices map[int32][]*Choice
}

func (s *Solution) describe() (*Play, error) {
	y := &study{Solution: s, asked: map[int32]*Question{}, choices: map[int32][]*Choice{}}
	y.Play = Play{Questions: []*Question{}, Mistakes: []*Mistake{}, Bots: []Shortfall{}}
	y.list()
	y.count()
	for _, step := range s.steps {
		y.judgeStep(step)
	}
	for _, q := range y.Questions {
		for _, c := range q.Choices {
			c.Taken, c.Never = c.Taken/cmp.Or(q.Asked, 1), c.bad && !c.good
		}
	}
	for side := range uint8(2) {
		if err := y.followBot(side); err != nil && !errors.As(err, new(*Refusal)) { // a bot may go round for ever
			return nil, err
		}
	}
	slices.SortStableFunc(y.Mistakes, func(a, b *Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	return &y.Play, nil
}

// list merges the questions that differ only in what is on offer.
func (y *study) list() {
	known := map[*Question]map[string]*Choice{}
	for number, q := range y.questions {
		at := slices.IndexFunc(y.Questions, func(other *Question) bool { return other.entrant == q.entrant && other.Name == q.Name })
		if at < 0 {
			at, y.Questions = len(y.Questions), append(y.Questions, &Question{Entrant: y.setup.Entrants[q.entrant].Name, Name: q.Name, entrant: q.entrant})
			known[y.Questions[at]] = map[string]*Choice{}
		}
		merged := y.Questions[at]
		y.asked[int32(number)] = merged
		for i := range q.Count() {
			key := string(state.AppendKey(nil, q.Choice(i)))
			if known[merged][key] == nil {
				known[merged][key] = &Choice{Choice: Value{y.lineup.IdentifyAtStart(q.Choice(i))}}
				merged.Choices = append(merged.Choices, known[merged][key])
			}
			y.choices[int32(number)] = append(y.choices[int32(number)], known[merged][key])
		}
	}
	slices.SortStableFunc(y.Questions, func(a, b *Question) int { return cmp.Compare(a.entrant, b.entrant) })
}

func (y *study) numberOf(id int32) int32 { return y.graph.asked[y.nodes[id].about].question }

// score returns a node's value to the side that chooses at another.
func (g *graph) score(id, chooser int32) float64 {
	if g.nodes[chooser].side == 0 {
		return g.nodes[id].value
	}
	return 1 - g.nodes[id].value
}

func (y *study) count() {
	var scores []float64
	for _, id := range y.order {
		if y.nodes[id].kind != choice {
			continue
		}
		y.asked[y.numberOf(id)].Asked += y.visits[id]
		choices := y.choices[y.numberOf(id)]
		scores = scores[:0]
		for i, e := range y.edgesOf(id) {
			choices[i].Taken += float64(y.visits[id] * e.chance)
			scores = append(scores, y.score(e.to, id))
		}
		if !y.nodes[id].hidden {
			judge(choices, scores)
		}
	}
}

// judge notes which choices are the best at one moment, if it matters there.
func judge(choices []*Choice, scores []float64) {
	if top := slices.Max(scores); !near(top, slices.Min(scores)) {
		for i, c := range choices {
			c.good, c.bad = c.good || near(scores[i], top), true
		}
	}
}

// judgeStep scores the answers at each moment of a together step against all the orders that may lie hidden.
func (y *study) judgeStep(s *step) {
	scores, choices := map[uint64][]float64{}, map[uint64][]*Choice{}
	s.spread(y.graph, func(id, answer int32, reached float64) float64 {
		moment, e := y.momentOf(id), y.edgesOf(id)[answer]
		if scores[moment] == nil {
			scores[moment], choices[moment] = make([]float64, y.nodes[id].count), y.choices[y.numberOf(id)]
		}
		scores[moment][answer] += float64(reached * y.score(e.to, id))
		if e.chance > 0 && e.chance < 1 { // in a mix, no answer need seem to matter
			choices[moment][answer].good, y.Mixed = true, y.Mixed || y.visits[id] > 0
		}
		return e.chance
	})
	for moment := range scores {
		judge(choices[moment], scores[moment])
	}
}

// followBot finds what a side's bot loses. Each answer's loss, times how often the bot comes to give it, adds up to the whole.
func (y *study) followBot(side uint8) error {
	var whole Shortfall
	for _, q := range y.Questions {
		if y.sides[q.entrant] == side && !slices.Contains(whole.Entrants, q.Entrant) {
			whole.Entrants = append(whole.Entrants, q.Entrant)
		}
	}
	if whole.Entrants == nil {
		return nil
	}
	visits, err := y.flow(side)
	if err != nil {
		return err
	}
	var all []*Mistake
	known := map[[2]*Choice]*Mistake{}
	for _, id := range y.order {
		if n := y.nodes[id]; n.kind != choice || n.side != side || visits[id] == 0 {
			continue
		} else if !slices.ContainsFunc(y.edgesOf(id), func(e edge) bool { return e.bot > 0 }) {
			return nil // the bot cannot be followed here
		}
		all = y.blame(id, visits[id], known, all)
	}
	for _, m := range all {
		if whole.Loss += m.Loss; m.Loss > 10*tie {
			m.Example, y.Mistakes = y.facts(m.at), append(y.Mistakes, m)
		}
	}
	whole.Loss = max(whole.Loss, 0)
	y.Bots = append(y.Bots, whole)
	return nil
}

// blame adds what the bot loses at a node to the mistakes.
func (y *study) blame(id int32, visits float64, known map[[2]*Choice]*Mistake, all []*Mistake) []*Mistake {
	edges, choices, q := y.edgesOf(id), y.choices[y.numberOf(id)], y.asked[y.numberOf(id)]
	best := choices[slices.Index(edges, slices.MaxFunc(edges, func(a, b edge) int { return cmp.Compare(a.chance, b.chance) }))]
	for i, e := range edges {
		loss := float64(visits * float64(e.bot) * (y.score(id, id) - y.score(e.to, id)))
		if loss == 0 {
			continue
		}
		m := known[[2]*Choice{choices[i], best}]
		if m == nil {
			m = &Mistake{Entrant: q.Entrant, Question: q.Name, Bot: choices[i].Choice, Best: best.Choice, at: id}
			known[[2]*Choice{choices[i], best}], all = m, append(all, m)
		}
		if m.Loss += loss; loss > m.worst {
			m.worst, m.at = loss, id
		}
	}
	return all
}

// facts returns those fields of the sheets at a choice that are not the same at every other.
func (g *graph) facts(id int32) []Fact {
	about, from := g.nodes[id].about, int32(0)
	if about > 0 {
		from = g.asked[about-1].state
	}
	facts := []Fact{}
	for slot, v := range g.explorer.Unpack(string(g.states[from:g.asked[about].state])) {
		if p, field := g.lineup.Layout.Owner(slot); g.varies[slot] && (field.Sheet || slot == state.Round && (g.rounds || g.setup.Mode.MaxRounds > 0)) {
			facts = append(facts, Fact{g.lineup.Layout.ID(p), field.Name, Value{g.lineup.IdentifyAtStart(v)}})
		}
	}
	return facts
}
