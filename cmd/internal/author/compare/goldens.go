package compare

import (
	"context"
	"errors"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// Goldens says how one ruleset's goldens fare under another.
type Goldens struct {
	Total   int      `json:"total"` // those that pass under their own rules; no others are tried
	Changed []Golden `json:"changed"`
}

// A Golden is one that goes differently.
type Golden struct {
	Name     string `json:"name"`
	Where    string `json:"where"`              // the first line that no longer holds
	Expected string `json:"expected,omitempty"` // that line
	Actual   string `json:"actual"`             // what happens instead, or the fault

	// A whole recording is played to its end, on its own dice as far as they fit and then on its seed.
	Before *Ending `json:"before,omitempty"`
	After  *Ending `json:"after,omitempty"`
}

// An Ending is how a game ended. A draw has no winners.
type Ending struct {
	Winners []string `json:"winners"`
	Rounds  int      `json:"rounds"`
}

// Replay runs a's goldens under b. progress, which may be nil, hears what share is done.
func Replay(ctx context.Context, a, b ruleset.Home, progress func(float64)) (Goldens, error) {
	goldens, runner := Goldens{Changed: []Golden{}}, suite.Runner{}
	cases, err := suite.Of(a)
	for i, c := range cases {
		if progress != nil {
			progress(float64(i) / float64(len(cases)))
		}
		if err := ctx.Err(); err != nil {
			return goldens, err
		} else if runner.Run(c).Err != nil {
			continue
		}
		goldens.Total, c.Home = goldens.Total+1, &b
		if err := runner.Run(c).Err; err != nil {
			golden := parting(c.Name, err)
			golden.Before, golden.After = playOut(c, a), playOut(c, b)
			goldens.Changed = append(goldens.Changed, golden)
		}
	}
	return goldens, err
}

func parting(name string, err error) Golden {
	var difference *transcript.Difference
	var f *fault.Fault
	if errors.As(err, &difference) {
		return Golden{Name: name, Where: difference.Place.String(), Expected: difference.Expected, Actual: difference.Actual}
	} else if errors.As(err, &f) && f.Place.File == name {
		return Golden{Name: name, Where: f.Place.String(), Actual: f.Text}
	}
	return Golden{Name: name, Where: name, Actual: err.Error()}
}

// playOut returns nil unless the golden is a whole recording that can be played to an end.
func playOut(c suite.Case, home ruleset.Home) *Ending {
	t, err := c.Read()
	if err != nil || !t.Recording() || t.Paused {
		return nil
	}
	rules, err := t.Load(home)
	if err != nil {
		return nil
	}
	replay, err := t.Start(rules, transcript.Options{})
	if err != nil {
		return nil
	}
	game := replay.Game
	game.Source = func(game *vm.Game, need *vm.Need) (state.Value, error) {
		if v, err := replay.Supply(game, need); err == nil {
			return v, nil
		}
		return nil, nil
	}
	if game.Run() != nil {
		return nil
	}
	rounds, _ := game.State().Store.Get(state.Round)
	ending := &Ending{[]string{}, rounds.(int)}
	for _, winner := range game.Winners() {
		ending.Winners = append(ending.Winners, game.Layout.ID(winner.(state.Piece)))
	}
	return ending
}
