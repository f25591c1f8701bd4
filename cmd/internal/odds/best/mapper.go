package best

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/maphash"
	"math"
	"slices"

	"lanista/cmd/internal/odds/memo"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// The limits on one game. One on a board gets a tenth of each, since few of those can be solved.
const (
	MaxWork  = 40_000_000_000 // as exact.MaxWork
	MaxBytes = 600 << 20      // of the graph, which takes up to three times as much while it grows

	waitingBytes   = 1200 // of a position that is still to be mapped
	mostUnresolved = 1e-10
)

var errRoundsRead = errors.New("the round counter is read")

// A mapper makes a graph. Equal nodes are found by digests of 64 bits: under the limits, the chance that any two differing
// ones share a digest is a few in a million.
type mapper struct {
	*graph
	known     map[uint64]int32
	waiting   []position
	at        position
	places    map[state.Piece][]byte // the key of the position in hand, by viewer
	numbers   map[string]int32       // of questions
	firstSeen state.Values
	key       []byte
	reading   []float64
	opposed   bool // both sides have a Seat
	refusal   error
}

type position struct {
	node  int32
	stop  *memo.Stop
	state string
}

func mapGame(ctx context.Context, setup ruleset.Setup, options Options, rounds bool) (*graph, error) {
	g := &graph{Options: options, ctx: ctx, setup: setup, rounds: rounds, seed: maphash.MakeSeed()}
	m := &mapper{graph: g, known: map[uint64]int32{}, places: map[state.Piece][]byte{}, numbers: map[string]int32{}}
	if err := m.begin(); err != nil {
		return nil, err
	}
	err := m.mapAll()
	if g.explorer.Check = nil; g.explorer.RoundsRead() {
		return nil, errRoundsRead // whatever else went wrong may be for that
	} else if errors.Is(err, memo.ErrTooLarge) {
		return nil, refuse("ui.best.hook", "hook", m.at.stop.Hook())
	}
	return g, err
}

func (m *mapper) begin() (err error) {
	bots := m.setup // so that the explorer can tell what the bot would do in each Seat
	bots.Players = slices.Clone(bots.Players)
	for i, p := range bots.Players {
		if p == Seat {
			bots.Players[i] = nil
		}
	}
	if m.explorer, err = memo.NewExplorer(bots, nil); err != nil {
		return err
	}
	if m.lineup, m.explorer.Check = m.explorer.Lineup(), m.check; !m.rounds {
		m.explorer.ForgetRounds()
	}
	m.sides, err = sides(m.lineup, slices.Index(m.setup.Players, Seat))
	for i, side := range m.sides {
		m.opposed = m.opposed || side == 1 && m.seated(i)
	}
	return err
}

func (m *mapper) seated(entrant int) bool {
	return entrant >= 0 && entrant < min(len(m.setup.Players), len(m.sides)) && m.setup.Players[entrant] == Seat
}

func (m *mapper) mapAll() error {
	first, err := m.explorer.Start()
	if err != nil {
		return err
	}
	m.link(m.add(node{}), memo.Link{To: m.Arrive(first), Chance: 1})
	for len(m.waiting) > 0 && m.refusal == nil {
		m.at, m.waiting[0], m.waiting = m.waiting[0], position{}, m.waiting[1:]
		for viewer, key := range m.places {
			m.places[viewer] = key[:0]
		}
		links, lost, err := m.explorer.Map(m.at.stop, m.at.state, m)
		if err != nil {
			return err
		} else if lost > mostUnresolved {
			return memo.ErrTooLarge
		}
		m.link(m.at.node, links...)
	}
	return m.refusal
}

func (m *mapper) check() error {
	spent := max(float64(m.explorer.Work)/MaxWork, float64(m.bytes()+waitingBytes*len(m.waiting))/MaxBytes)
	if m.setup.Mode.UsesBoard() {
		spent *= 10
	}
	switch {
	case m.explorer.RoundsRead():
		return errRoundsRead
	case spent > 1 && m.rounds:
		return errEndlessRounds
	case spent > 1:
		return errLarge
	case m.Progress != nil:
		m.Progress(spent)
	}
	return m.ctx.Err()
}

var (
	errLarge         = refuse("ui.best.large")
	errEndlessRounds = refuse("ui.best.rounds")
)

// find returns the node whose key is in hand. If there is none, it adds one like n, for the caller to link.
func (m *mapper) find(n node) (id int32, isNew bool) {
	m.key = append(m.key, byte(n.kind))
	digest := maphash.Bytes(m.seed, m.key)
	id, ok := m.known[digest]
	if !ok {
		id = m.add(n)
		m.known[digest] = id
	}
	return id, !ok
}

// before returns the node of a kind that leads only to another.
func (m *mapper) before(to int32, k kind) int32 {
	m.key = binary.LittleEndian.AppendUint32(m.key[:0], uint32(to))
	id, isNew := m.find(node{kind: k})
	if isNew {
		m.link(id, memo.Link{To: to, Chance: 1})
	}
	return id
}

func (m *mapper) Arrive(a *memo.Arrival) (id int32) {
	if a.Done {
		id = m.ending(a.Values)
	} else {
		id = m.position(a)
	}
	for range a.Rounds {
		id = m.before(id, tick)
	}
	return id
}

func (m *mapper) position(a *memo.Arrival) int32 {
	inside, began := a.Together()
	m.key = append(append(append(m.key[:0], a.Stop...), a.State...), 'p')
	id, isNew := m.find(node{hidden: inside})
	if isNew {
		stop := a.Keep()
		m.waiting = append(m.waiting, position{id, stop, string(a.State)})
		if a.Values[state.Round].(int) >= turn.MaxRounds/2 && stop.Cursor().Mode().MaxRounds == 0 {
			m.refusal = errEndlessRounds
		}
	}
	if began {
		return m.before(id, together)
	}
	return id
}

func (m *mapper) ending(values state.Values) int32 {
	var won [2]bool
	for i, side := range m.sides {
		won[side] = won[side] || values[m.lineup.Layout.At(state.Piece(i+1), state.Won)] == true
	}
	score := draw
	if won[0] {
		score = 1
	} else if won[1] {
		score = 0
	}
	if won[0] && won[1] && m.opposed {
		m.refusal = refuse("ui.best.shared")
	}
	if m.Measure != nil {
		m.reading = m.Measure(values, m.reading[:0])
	}
	m.key = appendFloat(m.key[:0], score)
	for _, x := range m.reading {
		m.key = appendFloat(m.key, x)
	}
	id, isNew := m.find(node{kind: end, value: score, about: int32(len(m.readings))})
	if isNew {
		m.readings = append(m.readings, slices.Clone(m.reading))
	}
	return id
}

func appendFloat(key []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(key, math.Float64bits(x))
}

func appendLinks(key []byte, links []memo.Link) []byte {
	for _, l := range links {
		key = appendFloat(binary.LittleEndian.AppendUint32(key, uint32(l.To)), l.Chance)
	}
	return key
}

func (m *mapper) Chance(links []memo.Link) int32 {
	if len(links) == 1 {
		return links[0].To
	}
	hidden := m.nodes[m.at.node].hidden
	m.key = append(state.AppendKey(appendLinks(m.key[:0], links), hidden), 'c')
	id, isNew := m.find(node{hidden: hidden})
	if isNew {
		m.link(id, links...)
	}
	return id
}

func (m *mapper) entrantOf(who state.Piece, values state.Values) int {
	return int(state.Access{Layout: m.lineup.Layout, Store: values}.Answerer(who)) - 1
}

func (m *mapper) Open(q *vm.Question, values state.Values) bool {
	return m.seated(m.entrantOf(q.Who, values))
}

func (m *mapper) Choice(c *memo.Choice) (int32, error) {
	entrant, alone := m.entrantOf(c.Who, c.Values), m.at.stop.Alone()
	number, err := m.number(c.Question, entrant)
	about := asking{question: number}
	if alone != state.Game {
		if about.moment = m.moment(state.Game, c); m.entrantOf(alone, c.Values) != entrant {
			err = refuse("ui.best.intruder", "who", m.lineup.Layout.ID(c.Who), "question", c.Name)
		}
	}
	m.key = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(appendLinks(m.key[:0], c.Links), about.moment), uint32(number))
	id, isNew := m.find(node{kind: choice, side: m.sides[entrant], hidden: alone != state.Game, about: int32(len(m.asked))})
	if isNew {
		m.link(id, c.Links...)
		m.keepState(c.Values)
		about.state = int32(len(m.states))
		m.asked = append(m.asked, about)
	}
	m.moments = append(m.moments, moment{m.moment(c.Who, c), id})
	return id, err
}

// moment returns the digest of what a viewer knows at a question.
func (m *mapper) moment(viewer state.Piece, c *memo.Choice) uint64 {
	place := m.places[viewer]
	if len(place) == 0 {
		place = m.lineup.AppendPlace(place, viewer, m.at.stop.Cursor(), m.explorer.Before(), m.rounds)
		m.places[viewer] = place
	}
	m.key = m.lineup.AppendInputs(append(m.key[:0], place...), viewer, c.Inputs, c.Question)
	return maphash.Bytes(m.seed, m.key)
}

// number returns the number of a question with its choices.
func (m *mapper) number(q *vm.Question, entrant int) (int32, error) {
	m.key = binary.AppendUvarint(q.AppendKey(m.key[:0]), uint64(entrant))
	if number, ok := m.numbers[string(m.key)]; ok {
		return number, nil
	}
	m.numbers[string(m.key)], m.questions = int32(len(m.questions)), append(m.questions, question{q, entrant})
	return int32(len(m.questions) - 1), m.checkEntry(entrant)
}

// checkEntry refuses a secret that another gave at entry. It is the same in every position, so a solution would rely on it unseen.
func (m *mapper) checkEntry(asked int) error {
	check := func(owner string, sort *state.Sort, given *state.Record) error {
		for name := range given.All {
			if field := sort.Field(name); field != nil && field.Secret {
				return refuse("ui.best.entered", "field", owner+"."+name, "who", m.setup.Entrants[asked].Name)
			}
		}
		return nil
	}
	err := check("game", m.setup.Mode.Game, m.setup.Fields)
	for i, entrant := range m.setup.Entrants {
		if i != asked && err == nil {
			err = check(entrant.Name, m.setup.Mode.Entrant, entrant.Fields)
		}
	}
	return err
}

// keepState keeps the state at a question, to show where a bot goes wrong.
func (m *mapper) keepState(values state.Values) {
	if m.firstSeen == nil {
		m.firstSeen, m.varies = slices.Clone(values), make([]bool, len(values))
	}
	for slot, v := range values {
		m.varies[slot] = m.varies[slot] || !state.Equal(v, m.firstSeen[slot])
	}
	m.states = m.explorer.Pack(m.states, values)
}
