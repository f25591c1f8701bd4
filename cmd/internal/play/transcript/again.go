package transcript

import (
	"cmp"
	"errors"
	"slices"

	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// playAgain plays the game on the dice and answers that still fit. The seed and the bots give the rest,
// but for what falls to a person or another player in a paused game.
func (t *Transcript) playAgain(rules *ruleset.Ruleset, stops func(*Replay) bool) (*Replay, error) {
	r, err := t.Start(rules, Options{})
	if err != nil {
		return nil, err
	}
	r.Game.Source = func(game *vm.Game, need *vm.Need) (state.Value, error) {
		if stops(r) {
			return nil, vm.ErrWait
		} else if v, err := r.Supply(game, need); err == nil {
			return v, nil
		} else if t.Paused && (t.ByPerson(game, need) || t.byPlayer(game, need)) {
			return nil, vm.ErrWait
		}
		return nil, nil
	}
	return r, r.Game.Run()
}

// Update plays the transcript's game again and returns it as a recording.
func (t *Transcript) Update(rules *ruleset.Ruleset) (string, error) {
	r, err := t.playAgain(rules, func(r *Replay) bool { return t.Paused && t.after == 0 && r.left == 0 })
	if err != nil {
		return "", err
	}
	return Record(r.Game, cmp.Or(t.Rules, rules.Home.Base()), t.Seats, t), nil
}

// Rerecord returns the game as far as the transcript's own dice and answers take it, or up to a fault.
func (t *Transcript) Rerecord(rules *ruleset.Ruleset) (string, error) {
	r, err := t.Start(rules, Options{})
	if err != nil {
		return "", err
	}
	_ = r.Run() // whether it passes is the test's business
	return Record(r.Game, cmp.Or(t.Rules, rules.Home.Base()), t.Seats, t), nil
}

// A Change is what today's rules, which no longer play a saved game as it was recorded, cannot keep of it.
type Change struct {
	Round int      // that was unfinished; 0 for setup
	Lost  []int    // the numbers of that round's lines which are no longer given
	Unfit []string // the settings and fields, as NAME.FIELD, whose values the rules no longer take
}

// Loses reports whether any of the saved game cannot be kept.
func (c *Change) Loses() bool { return c != nil && len(c.Lost)+len(c.Unfit) > 0 }

// LoadToGoOn is Load, but leaves out the settings that the rules no longer take, for Carry to tell of.
func (t *Transcript) LoadToGoOn(home ruleset.Home) (*ruleset.Ruleset, error) {
	rules, err := t.Load(home)
	if err == nil || len(t.Sets) == 0 || !t.Recording() {
		return rules, err
	}
	fitting, errPlain := ruleset.Load(home)
	if errPlain != nil {
		return rules, err
	}
	for _, set := range t.Sets {
		if with, err := ruleset.Load(home, append(slices.Clone(fitting.Sets), set)...); err == nil {
			fitting = with
		} else {
			t.unset = append(t.unset, set)
		}
	}
	return fitting, nil
}

// Outdated reports whether the rules have parted from a saved game, given how its replay went. game may be nil.
func (t *Transcript) Outdated(game *vm.Game, err error) bool {
	if !t.Recording() || t.Typed() {
		return false
	}
	// A game that was saved at a fault has not parted from its rules by meeting it again.
	return t.unset != nil || err != nil && (game == nil || errors.As(err, new(*Difference)) || !t.Holds(game))
}

// Carry returns a saved game as other rules take it up. All its finished rounds and inner games stand as recorded,
// and the rest of an unfinished round is played again on its dice and answers.
func (t *Transcript) Carry(rules *ruleset.Ruleset) (*Transcript, *Change, error) {
	marked := *t
	marked.marks = append(slices.Clone(t.marks), t.count)
	r, change, err := marked.carry(rules)
	if round, _ := lastRound(t.Lines); r != nil && t.endedRound(r, err) {
		marked.after = round
		r, change, err = marked.carry(rules)
	}
	if err != nil {
		return nil, nil, err
	}
	marked.marks[len(t.marks)] = len(r.Game.Log)
	carried, err := Parse(t.Name, Record(r.Game, cmp.Or(t.Rules, rules.Home.Base()), t.Seats, &marked))
	return carried, change, err
}

// endedRound guesses whether the last round was finished, where a bare paused line does not say and the rules now
// play it otherwise. It was, unless a person has more to do in it.
func (t *Transcript) endedRound(r *Replay, failed error) bool {
	round, depth := lastRound(t.Lines)
	recorded := t.recorded(r.Game)
	if agreed, _ := agree(recorded, played(r.Game)); !t.Paused || t.placed || depth > 0 || round == 0 || agreed == len(recorded) && failed == nil {
		return false
	}
	return r.Game.Waiting() == nil || t.Humans == nil && !t.AskDice
}

func (t *Transcript) carry(rules *ruleset.Ruleset) (*Replay, *Change, error) {
	r, err := t.playAgain(rules, func(*Replay) bool { return false })
	if r == nil {
		return nil, nil, err
	}
	_, unfit := t.rowsFor(rules)
	change := &Change{Lost: lost(t.recorded(r.Game), played(r.Game)), Unfit: slices.Concat(t.unset, unfit)}
	change.Round, _ = lastRound(t.Lines)
	for _, act := range r.Game.Unkept {
		change.Unfit = append(change.Unfit, act.Who.ID+"."+act.Label)
	}
	return r, change, err
}

// lost returns the numbers of the recorded lines that a game does not give, in their order. It may give others between them.
func lost(recorded, actual []Line) (numbers []int) {
	for _, line := range recorded {
		line.dice, line.offer = "", nil // what fell stands, whatever its chances are now
		if i := slices.IndexFunc(actual, line.says); i >= 0 {
			actual = actual[i+1:]
		} else if !line.copied {
			numbers = append(numbers, line.Number)
		}
	}
	return numbers
}
