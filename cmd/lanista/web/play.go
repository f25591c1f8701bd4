package web

import (
	"errors"
	"strings"

	"lanista/vm"
	"lanista/vm/session"
	"lanista/vm/state"
	"lanista/vm/suite"
	"lanista/vm/transcript"
)

// A game is a session at a page.
type game struct {
	*session.Session
	offer   *offer
	version int    // of the files that it was last tried under
	turn    int    // counts its changes, so that an answer meets only the question that it was given to
	unfit   error  // why it keeps to older rules than the files have
	failed  error  // the fault in the rules that stopped it
	stored  string // what its file holds
}

type startRequest struct {
	lineupRequest
	Referee bool   `json:"referee"` // is a person
	Dice    bool   `json:"dice"`    // are real, and typed in
	Seed    string `json:"seed"`
}

func (s *Server) start(request startRequest) (any, error) {
	o, err := s.shelf.find(request.Rules)
	if err != nil {
		return nil, err
	}
	g := &game{offer: o}
	g.version, _ = o.now()
	rules, err := o.load(request.Sets...)
	if err != nil {
		return nil, err
	}
	lineup, err := request.enter(rules)
	if err != nil {
		return nil, err
	}
	seed := session.NewSeed(lineup.Mode)
	if text := strings.TrimSpace(request.Seed); text != "" {
		seed = transcript.ParseSeed(text)
	}
	if g.Session, err = session.New(lineup.Start(seed, 0), request.seats(lineup), lineup.Words); err != nil {
		return nil, err
	}
	g.failed = g.Game.Run()
	return s.keep(g, o)
}

func (r startRequest) seats(lineup *vm.Lineup) transcript.Seats {
	seats := transcript.Seats{AskDice: r.Dice}
	for i, entrant := range lineup.Entrants {
		if i < len(r.Entrants) && r.Entrants[i].Person {
			seats.Humans = append(seats.Humans, entrant.Name)
		}
	}
	if r.Referee {
		seats.Humans = append(seats.Humans, string(vm.Referee))
	}
	return seats
}

// resume goes on from where a replay's transcript stops.
func (s *Server) resume(request ticket) (any, error) {
	return with(&s.desk, request.ID, func(r *replay) (any, error) {
		g, err := r.offer.resume(r.transcript)
		if err != nil {
			return nil, err
		}
		return s.keep(g, r.offer)
	})
}

func (o *offer) resume(t *transcript.Transcript) (*game, error) {
	g := &game{offer: o}
	g.version, _ = o.now()
	return g, g.takeUp(t)
}

// takeUp plays a transcript under the rules as they now are, and goes on from there. On an error nothing has changed.
func (g *game) takeUp(t *transcript.Transcript) error {
	rules, err := g.offer.load(t.Sets...)
	if err != nil {
		return err
	}
	resumed, err := session.Resume(t, rules, reader{}.words(rules), transcript.Options{})
	if err != nil {
		return err
	}
	resumed.RosterPath = "" // no file is looked at or written
	g.Session, g.turn = resumed, g.turn+1
	g.failed = g.Game.Run()
	return nil
}

func (g *game) text() string {
	return transcript.Record(g.Game, g.offer.reference(), g.Seats, g.Earlier)
}

func (g *game) fileName() string { return g.offer.home.Base() + "-" + g.Game.Mode.Name + suite.Ending }

// refit moves the game to rules that have been saved since, if all that has happened still holds under them.
func (g *game) refit() {
	version, _ := g.offer.now()
	if version == g.version {
		return
	}
	t, err := transcript.Parse(g.fileName(), g.text())
	if err == nil {
		err = g.takeUp(t)
	}
	g.version, g.unfit = version, err
}

type playRequest struct {
	tableRequest
	Holder vm.Viewer `json:"holder"` // who has been handed the screen, if anyone
	Turn   int       `json:"turn"`
	Option *int      `json:"option"` // by its position, from 0; or else
	Typed  string    `json:"typed"`
}

// A playTable is a game as the screen may show it now.
type playTable struct {
	table
	Turn    int            `json:"turn"`
	Over    bool           `json:"over,omitempty"`
	CanUndo bool           `json:"can_undo,omitempty"`
	Cover   *session.Cover `json:"cover,omitempty"`
	Holder  vm.Viewer      `json:"holder,omitempty"`
	Refused string         `json:"refused,omitempty"` // what was wrong with the answer
	Unfit   bool           `json:"unfit,omitempty"`
}

// playing makes a move, if there is one and it is not out of date, and returns the table after it.
func (s *Server) playing(move func(*game, playRequest) error) func(playRequest) (any, error) {
	return func(request playRequest) (any, error) {
		return with(&s.desk, request.ID, func(g *game) (any, error) {
			g.refit()
			g.Words = request.words(g.Game.Rules)
			var refused error
			if move != nil && request.Turn == g.turn {
				refused = move(g, request)
			}
			t := g.table(request)
			if refused != nil {
				t.Refused = refused.Error()
			}
			if err := s.store(request.ID, g); err != nil {
				t.Faults = append(append(t.Faults, problem{Word: "unkept"}), problems(err)...)
			}
			return t, nil
		})
	}
}

func (g *game) answer(request playRequest) (err error) {
	p := g.Prompt()
	if p == nil || g.Screen(p, g.Viewer(), request.Holder).Cover != nil {
		return nil
	}
	var v state.Value
	if i := request.Option; i != nil && 0 <= *i && *i < len(p.Options) {
		v = p.Options[*i].Value
	} else if v, err = g.Read(p, request.Typed); err != nil {
		return err
	}
	g.failed, g.turn = g.Answer(v), g.turn+1
	return nil
}

func (g *game) undo(playRequest) error {
	if !g.CanUndo() {
		return errors.New(g.Words.Name("ui.nothing_to_undo"))
	}
	g.failed, g.turn = g.Undo(), g.turn+1
	return nil
}

func (g *game) table(request playRequest) playTable {
	p := g.Prompt()
	shown := g.Screen(p, g.Viewer(), request.Holder)
	t := playTable{Turn: g.turn, Over: g.Game.Done(), CanUndo: g.CanUndo(), Cover: shown.Cover, Holder: shown.Holder, Unfit: g.unfit != nil}
	t.table = request.lay(g.Session, shown.Viewer, g.Entries(shown.Viewer), p)
	if t.Faults = problems(g.failed); !t.Secrets {
		t.Faults = append(t.Faults, partings(g.unfit)...)
	}
	return t
}

// A download is a file for the browser to save.
type download struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (s *Server) transcript(request ticket) (any, error) {
	return with(&s.desk, request.ID, func(g *game) (any, error) {
		if g.HoldsSecrets() {
			return download{"referee-" + g.fileName(), g.text()}, nil
		}
		return download{g.fileName(), g.text()}, nil
	})
}
