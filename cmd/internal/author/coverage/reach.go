package coverage

import (
	"errors"
	"strings"

	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/state"
)

// A Reach is what one game used, each with the length of the log when it first did.
// A key is the path of a row, cell or formula, or the fault.Place of a line of Lua or of a formula with no name.
type Reach map[any]int

// Loading stands in a Reach for what was used only before play began.
const Loading = -1

type messageID string

// A listener fills a Reach.
type listener struct {
	Reach
	game *vm.Game // nil while the scripts load
	deaf bool
}

func (r Reach) note(key any, at int) {
	if first, ok := r[key]; !ok || first == Loading || at < first {
		r[key] = at
	}
}

func (l *listener) hear(key any) {
	if l.game == nil {
		l.Reach[key] = Loading
	} else if !l.deaf {
		l.note(key, len(l.game.Log))
	}
}

func (l *listener) watch() *script.Watch {
	return &script.Watch{Use: l.use, Line: func(place fault.Place) { l.hear(place) }}
}

func (l *listener) use(u state.Use) {
	if u.Name == "" {
		l.hear(u.Place)
	} else {
		l.hear(u.Name)
	}
	// A cell stands for its row, which is the first three parts of its path.
	if strings.Count(u.Name, ".") > 2 {
		l.hear(strings.Join(strings.SplitN(u.Name, ".", 4)[:3], "."))
	}
	for _, term := range u.Terms {
		l.use(term)
	}
}

// attend listens to a game that is about to run.
func (l *listener) attend(game *vm.Game, bots bool) {
	if l.game = game; !bots {
		game.Scripts = unheardBots{game.Scripts, l}
	}
}

type unheardBots struct {
	vm.Scripts
	*listener
}

func (u unheardBots) Bot(world vm.World, q *vm.Question) (int, error) {
	watch := u.game.Watch
	u.deaf, u.game.Watch = true, nil
	defer func() { u.deaf, u.game.Watch = false, watch }()
	return u.Scripts.Bot(world, q)
}

// readLog notes the messages of a game that has run, and the records of its entrants, of its terrain and of the pieces that it spawned.
func (l *listener) readLog() {
	game := l.game
	for _, entrant := range game.Entrants {
		l.note("records."+ruleset.Of(game.Lineup).Mode.Kinds+"."+entrant.Kind, 0)
	}
	if ruleset.Of(game.Lineup).Mode.UsesBoard() {
		for _, terrain := range game.Layout.Board.Terrains() {
			l.note(state.PathOf(terrain.Row), 0)
		}
	}
	for i := range game.Log {
		switch act := &game.Log[i]; {
		case act.Kind == vm.Said || act.Kind == vm.Answered:
			l.note(messageID(act.Label), i)
		case act.Kind == vm.Changed && act.Who.Piece != state.Game:
			if kinds := game.Layout.Sort(act.Who.Piece).Kinds; kinds != nil {
				l.note(kinds.Path+"."+act.Who.Kind, i)
			}
		}
	}
}

// Replay returns what a transcript reaches, with or without what the bots would use, and its game if one began.
func Replay(t *transcript.Transcript, rules *ruleset.Ruleset, bots bool) (Reach, *vm.Game) {
	l := &listener{Reach: Reach{}}
	replay, err := t.Start(rules, transcript.Options{Watch: l.watch()})
	if refused := new(ruleset.Refused); errors.As(err, &refused) {
		for _, rule := range refused.Rules {
			l.hear(messageID(rule))
		}
	}
	if err != nil {
		return l.Reach, nil
	}
	l.attend(replay.Game, bots)
	_ = replay.Run() // whether it passes is the test's business
	l.readLog()
	if need := replay.Game.Waiting(); need != nil && need.Kind == vm.Answered {
		l.hear(messageID(need.Name))
	}
	return l.Reach, replay.Game
}
