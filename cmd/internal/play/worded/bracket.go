package worded

import (
	"cmp"
	"slices"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/state"
)

// A Bracket says who met whom in an event that plays inner games.
type Bracket struct {
	Stages []Stage `json:"stages"`
	// Knockout says that the games are of two, and only a winner plays again, so that they make a tree.
	Knockout bool `json:"knockout"`
}

// A Stage is a round of the event that has games in it.
type Stage struct {
	Round int         `json:"round"`
	Title string      `json:"title"`
	Games []InnerGame `json:"games"`
	Byes  []Seat      `json:"byes,omitempty"` // those who go on without playing
}

// An InnerGame is one game of a stage.
type InnerGame struct {
	Title  string `json:"title"`
	Seats  []Seat `json:"entrants"`
	Over   bool   `json:"over"`
	Replay bool   `json:"replay,omitempty"` // the game before was a draw between the same entrants
}

// A Seat is an entrant in a game.
type Seat struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Place int    `json:"place,omitempty"`
	Won   bool   `json:"won,omitempty"`
}

// Winners returns the seats that won. A draw has none.
func (g InnerGame) Winners() []Seat {
	return slices.DeleteFunc(slices.Clone(g.Seats), func(s Seat) bool { return !s.Won })
}

func seatOf(seats []Seat, id string) int {
	return slices.IndexFunc(seats, func(s Seat) bool { return s.ID == id })
}

func sameSeats(a, b InnerGame) bool {
	return len(a.Seats) == len(b.Seats) && !slices.ContainsFunc(a.Seats, func(s Seat) bool { return seatOf(b.Seats, s.ID) < 0 })
}

// bracket returns the bracket as far as some of the acts go, or nil if they hold no inner game.
// between says that they stop between two rounds, so that whoever has not played has a bye.
func (g Game) bracket(acts []vm.Act, between bool) *Bracket {
	b, entrants := &bracketer{teller: g.Teller(), out: map[string]bool{}}, g.entrants()
	for i := range acts {
		b.add(&acts[i])
	}
	if b.Stages == nil {
		return nil
	}
	if !b.ladder() {
		b.findByes(b.seats(entrants), between)
		_, tree := b.tree()
		b.Knockout = tree && b.eliminates(b.seats(entrants), between)
	}
	return &b.Bracket
}

type bracketer struct {
	Bracket
	teller *story.Teller
	next   Stage           // the round in hand, which is added with its first game
	game   *InnerGame      // the one in hand
	title  string          // of the next game, if an event has given one
	out    map[string]bool // of the event
	end    *vm.Act         // the event's result
}

func (b *bracketer) add(act *vm.Act) {
	switch {
	case act.Kind == vm.Round && act.Depth == 0:
		round, _ := act.Value.(int)
		b.next = Stage{Round: round, Title: b.teller.Heading(act)}
	case act.Kind == vm.Changed && act.Depth == 0 && act.Label == "in_play":
		b.out[act.Who.ID] = act.Value == false
	case act.Kind == vm.Said && act.Depth == 0:
		b.caption(act)
	case act.Kind == vm.Ended && act.Depth == 0:
		b.end = act
	case act.Depth != 1:
	case act.Kind == vm.Began:
		b.begin(act)
	case b.game == nil:
	case act.Kind == vm.Changed && act.Label == "place":
		if i := seatOf(b.game.Seats, act.Who.ID); i >= 0 {
			b.game.Seats[i].Place, _ = act.Value.(int)
		}
	case act.Kind == vm.Ended:
		for _, winner := range b.seats(act.Value) {
			if i := seatOf(b.game.Seats, winner.ID); i >= 0 {
				b.game.Seats[i].Won, b.game.Seats[i].Place = true, 1
			}
		}
		b.game.Over, b.game = true, nil
	}
}

func (b *bracketer) caption(act *vm.Act) {
	if line, ok := b.teller.Caption(act); ok && line.Style == story.Title {
		b.title = line.Text
	} else if ok {
		b.next.Title = line.Text
	}
}

func (b *bracketer) begin(act *vm.Act) {
	if len(b.Stages) == 0 || b.Stages[len(b.Stages)-1].Round != b.next.Round {
		b.Stages = append(b.Stages, b.next)
	}
	stage := &b.Stages[len(b.Stages)-1]
	game := InnerGame{Title: cmp.Or(b.title, story.Label(b.teller.Words, "mode."+act.Label, act.Label)), Seats: b.seats(act.Value)}
	b.title = ""
	for _, earlier := range slices.Backward(stage.Games) {
		if len(game.Seats) > 0 && seatOf(earlier.Seats, game.Seats[0].ID) >= 0 {
			game.Replay = sameSeats(earlier, game) && len(earlier.Winners()) == 0
			break
		}
	}
	stage.Games = append(stage.Games, game)
	b.game = &stage.Games[len(stage.Games)-1]
}

func (b *bracketer) seats(identities state.Value) []Seat {
	var seats []Seat
	list, _ := identities.(state.List)
	for _, v := range list {
		if identity, ok := v.(vm.Identity); ok {
			seats = append(seats, Seat{ID: identity.ID, Name: story.Value(b.teller.Words, identity)})
		}
	}
	return seats
}

// ladder reports whether the event is one game after another, where to wait one's turn is no bye.
func (b *bracketer) ladder() bool {
	return len(b.Stages) > 2 && !slices.ContainsFunc(b.Stages, func(s Stage) bool {
		return slices.ContainsFunc(s.Games[1:], func(g InnerGame) bool { return !g.Replay })
	})
}

// eliminates reports whether the games whittle the entrants down to one winner. A lone match does not, nor do
// games against outsiders, a league, nor a day in which all played and the losers may play again.
func (b *bracketer) eliminates(entrants []Seat, between bool) bool {
	losersStay, lost := false, map[string]bool{}
	for _, stage := range b.Stages {
		for _, game := range stage.Games {
			for _, seat := range game.Seats {
				if seatOf(entrants, seat.ID) < 0 || lost[seat.ID] {
					return false
				}
				lost[seat.ID] = !seat.Won && len(game.Winners()) > 0
				losersStay = losersStay || lost[seat.ID] && !b.out[seat.ID]
			}
		}
	}
	if b.end != nil {
		return len(entrants) > 2 && len(b.seats(b.end.Value)) <= 1
	}
	return !between || !losersStay || b.Stages[0].Byes != nil
}

// findByes gives a bye to whoever sat a stage out unbeaten, and played later or is still in play.
func (b *bracketer) findByes(entrants []Seat, between bool) {
	seats := make([]map[string]Seat, len(b.Stages))
	last := map[string]int{}
	for i, stage := range b.Stages {
		seats[i] = map[string]Seat{}
		for _, game := range stage.Games {
			for _, seat := range game.Seats {
				seats[i][seat.ID], last[seat.ID] = seat, i
			}
		}
	}
	for _, entrant := range entrants {
		beaten := false
		for i := range b.Stages {
			if seat, played := seats[i][entrant.ID]; played {
				beaten = !seat.Won
			} else if !beaten && (i < last[entrant.ID] || between && !b.out[entrant.ID]) {
				b.Stages[i].Byes = append(b.Stages[i].Byes, entrant)
			}
		}
	}
}
