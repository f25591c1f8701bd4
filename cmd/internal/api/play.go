package api

import (
	"context"
	"errors"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/odds/players"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/internal/play/worded"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/state"
)

func init() {
	quickCalls["start"] = long((*Service).start)
	quickCalls["look"] = quick((*Service).look)
	quickCalls["answer"] = quick((*Service).answer)
	quickCalls["undo"] = quick((*Service).undo)
	quickCalls["redo"] = quick((*Service).redo)
	quickCalls["transcript"] = quick((*Service).transcript)
}

// A game is a session at a page.
type game struct {
	*session.Session
	bookmark
	source  *source
	version int    // of the files that it was last tried under
	unfit   error  // why it keeps to older rules than the files have
	failed  error  // the fault in the rules that stopped it
	kept    string // what the Keeper has of it
	asks    bool   // it stands still until somebody agrees to what a change of the rules loses
	files   players.Files
	lacks   string // the player that it stands still for: best play that is yet to be solved, or a file
}

func newGame(src *source, mark bookmark) *game {
	g := &game{source: src, bookmark: mark, files: players.Files{}}
	g.version = src.saves()
	return g
}

func (g *game) still() bool { return g.asks || g.lacks != "" }

func (g *game) run() {
	if g.stopAtRound(); !g.still() && (!g.event || !g.Game.Paused()) {
		g.failed = g.Game.Run()
	}
}

type startRequest struct {
	lineupRequest
	opponentRequest
	Referee bool   `json:"referee"` // is a person
	Dice    bool   `json:"dice"`    // are real, and typed in
	Seed    string `json:"seed"`
	Watch   bool   `json:"watch"` // as in a playRequest
}

func (s *Service) start(ctx context.Context, request startRequest, _ func(any)) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	g := newGame(src, bookmark{})
	t, err := s.lay(ctx, src, request)
	if err != nil {
		return nil, err
	}
	lineup, err := t.setup.Lineup()
	if err != nil {
		return nil, err
	}
	seed := session.NewSeed(lineup.Mode)
	if text := strings.TrimSpace(request.Seed); text != "" {
		seed = transcript.ParseSeed(text)
	}
	seats := request.seats(lineup)
	seats.Players, g.files = t.playing, t.files
	if g.Session, err = session.New(lineup.Start(seed, 0), seats, t.setup.Words); err != nil {
		return nil, err
	}
	if g.run(); request.Watch {
		g.holdBack(0, false)
	}
	return s.hold(g, src)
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

func (g *game) text() string {
	if g.asks {
		return g.Saved().Text()
	}
	return transcript.Record(g.Game, g.source.reference(), g.Seats, g.Earlier)
}

func (g *game) stem() string { return g.source.home.Base() + "-" + g.Game.Mode.Name }

func (g *game) fileName() string { return g.stem() + suite.Ending }

type playRequest struct {
	displayRequest
	Holder  vm.Viewer `json:"holder"` // who has been handed the screen, if anyone
	Turn    int       `json:"turn"`
	Several []int     `json:"several"` // the positions of those that are taken, where several are wanted; or else
	Option  *int      `json:"option"`  // by its position, from 0; or else
	Typed   string    `json:"typed"`
	Watch   bool      `json:"watch"` // rounds in which nobody is asked are shown one at a time
}

// A playDisplay is a game as the screen may show it now.
type playDisplay struct {
	display
	Turn     int               `json:"turn"`
	Over     bool              `json:"over,omitempty"`
	CanUndo  bool              `json:"can_undo,omitempty"`
	CanRedo  bool              `json:"can_redo,omitempty"`
	Handover *session.Handover `json:"cover,omitempty"`
	Holder   vm.Viewer         `json:"holder,omitempty"`
	Refused  string            `json:"refused,omitempty"` // what was wrong with the answer
	Unfit    bool              `json:"unfit,omitempty"`
	Notice   []string          `json:"notice,omitempty"` // of a change of the rules, until the next move
	Asks     bool              `json:"asks,omitempty"`
	Lacks    string            `json:"lacks,omitempty"`
	People   []string          `json:"people,omitempty"` // the IDs of the entrants that they play
	More     bool              `json:"more,omitempty"`   // it waits for the call "next"
	Event    bool              `json:"event,omitempty"`
	Rounds   int               `json:"rounds,omitempty"`
	Roster   string            `json:"roster,omitempty"`
	Entrants []ruletext.Choice `json:"entrants,omitempty"` // of an event, each of whom can have a report
}

func (s *Service) look(request playRequest) (any, error) { return s.move(request, nil) }

func (s *Service) answer(request playRequest) (any, error) { return s.move(request, (*game).answer) }

func (s *Service) undo(request playRequest) (any, error) { return s.move(request, (*game).undo) }

func (s *Service) redo(request playRequest) (any, error) { return s.move(request, (*game).redo) }

// move makes a move, if there is one and it is not out of date, and returns the display after it.
func (s *Service) move(request playRequest, move func(*game, playRequest) error) (any, error) {
	return with(&s.games, request.ID, func(g *game) (any, error) {
		g.refit()
		g.Words = request.words(g.Rules)
		var refused error
		if move != nil && request.Turn == g.turn {
			refused = g.make(move, request)
		}
		t := g.display(request)
		if refused != nil {
			t.Refused = request.worded(g.Rules, refused).Error()
		}
		if err := s.keep(request.ID, g); err != nil {
			t.Faults = append(append(t.Faults, problem{Word: "unkept"}), problems(request.worded(g.Rules, err))...)
		}
		return t, nil
	})
}

// make makes a move, and finds how much of what follows from it is to be shown.
func (g *game) make(move func(*game, playRequest) error, request playRequest) error {
	from, stopped := g.shown(), g.untold > 0
	g.stopAtRound()
	err := move(g, request)
	if g.turn == request.Turn {
		return err
	} else if g.untold = 0; request.Watch && !g.event {
		g.holdBack(from, stopped)
	}
	return err
}

// screen returns what the page may show now. No question is put while the game stands still, or has run ahead.
func (g *game) screen(request playRequest) session.Screen {
	if g.still() || g.untold > 0 {
		return session.Screen{Viewer: g.Viewer()}
	}
	return g.ScreenFor(g.Viewer(), request.Holder)
}

func (g *game) answer(request playRequest) error {
	shown := g.screen(request)
	q := g.Question(shown.Viewer)
	if g.still() || g.untold > 0 || q == nil || shown.Handover != nil {
		return nil
	}
	v, err := g.read(q, request)
	if err == nil {
		err = g.Check(v)
	}
	if err != nil {
		return err
	}
	g.failed, g.turn, g.Change = g.Answer(v), g.turn+1, nil
	return nil
}

func (g *game) read(q *worded.Question, request playRequest) (state.Value, error) {
	if q.Several != nil && request.Typed == "" {
		return g.Several(q, request.Several)
	} else if i := request.Option; i != nil && 0 <= *i && *i < len(q.Options) && q.Several == nil {
		return q.Options[*i].Value, nil
	}
	return g.ReadAnswer(q, request.Typed)
}

func (g *game) undo(playRequest) error {
	if g.still() || !g.CanUndo() {
		return errors.New(g.Words.Name("ui.nothing_to_undo"))
	}
	g.failed, g.turn = g.Undo(), g.turn+1
	return nil
}

func (g *game) redo(playRequest) error {
	if !g.still() && g.CanRedo() {
		g.failed, g.turn = g.Redo(), g.turn+1
	}
	return nil
}

func (g *game) display(request playRequest) playDisplay {
	shown := g.screen(request)
	t := playDisplay{Turn: g.turn, Handover: shown.Handover, Holder: shown.Holder, Unfit: g.unfit != nil, People: g.Humans}
	t.CanUndo, t.CanRedo = !g.still() && g.CanUndo(), !g.still() && g.CanRedo()
	t.Over, t.More = g.Game.Done() && g.untold == 0, g.untold > 0 || g.Game.Paused()
	if g.event {
		t.Event, t.Rounds, t.Roster, t.Entrants = true, g.rounds(), g.rosterName(), entrantsOf(g.Game, g.Words)
	}
	t.Notice, t.Asks = g.Notice(shown.Viewer), g.asks
	if !g.Game.Done() {
		t.Notice = append(t.Notice, g.files.Notes(g.playing(), g.Rules, g.Words)...)
	}
	if g.lacks != "" && !g.Game.Done() {
		t.Lacks = entry.WithoutFolders(g.lacks)
	}
	t.Page, t.Secrets, t.Sets = g.watched(shown.Viewer, request.Whole), g.HoldsSecrets(), g.Rules.Sets
	if g.untold == 0 {
		t.Faults = problems(g.failed)
	}
	if !t.Secrets {
		t.Faults = append(t.Faults, request.partings(g.Rules, g.unfit)...)
	}
	return t
}

// A Download is a file for the browser to save.
type Download struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (s *Service) transcript(request ticket) (any, error) {
	return with(&s.games, request.ID, func(g *game) (any, error) {
		if g.HoldsSecrets() {
			return Download{"referee-" + g.fileName(), g.text()}, nil
		}
		return Download{g.fileName(), g.text()}, nil
	})
}
