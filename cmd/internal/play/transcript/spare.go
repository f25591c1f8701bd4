package transcript

import (
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/state"
)

// How many other seeds must leave a typed test in the same position, for it to do without a die of setup.
const spareTrials = 64

// spare leaves a die or a lot of setup to the seed, if a given may replace its result. Otherwise the game must wait.
func (r *Replay) spare(need *vm.Need) error {
	if need.Kind == vm.Answered || r.Game.SetUp() || len(r.Game.Givens) == 0 || r.Recording() {
		return vm.ErrWait
	}
	r.spared = append(r.spared, need)
	return nil
}

// checkSpared refuses a test whose position after setup depends on a die that it lacks.
func (r *Replay) checkSpared() error {
	if r.spared == nil {
		return nil
	}
	start := r.afterSetup(nil, 0)
	for seed := range uint64(spareTrials) {
		if other := r.afterSetup(r.spared, seed); !slices.EqualFunc(start, other, state.Equal) {
			return r.blame(start, seed)
		}
	}
	return nil
}

// blame names the first spared die that makes a difference on a seed, and a field that it changes.
func (r *Replay) blame(start state.Values, seed uint64) error {
	for n := 1; ; n++ {
		for slot, v := range r.afterSetup(r.spared[:n], seed) {
			if p, field := r.Game.Layout.Owner(slot); !state.Equal(v, start[slot]) {
				return r.Game.Givens[0].Place.Errorf("play stopped in setup: %s, and %s depends on it; add that line, or a given for that field",
					r.lacks(r.spared[n-1]), spellKey(r.Game.Layout.ID(p)+"."+field.Name))
			}
		}
	}
}

// afterSetup returns the state once the givens are set, with the dice of some needs taken from another seed.
func (r *Replay) afterSetup(varied []*vm.Need, seed uint64) state.Values {
	trial, _ := r.replay(r.Game.Start(r.Seed, r.Number)) // its givens have been read once already
	trial.Game.Quiet, trial.Game.Rounds = true, 0
	luck := dice.NewKey(seed, 0).Stream()
	trial.Game.Source = func(game *vm.Game, need *vm.Need) (state.Value, error) {
		if game.SetUp() {
			return nil, vm.ErrWait
		}
		v, err := trial.Supply(game, need)
		if v == nil && err == nil && slices.ContainsFunc(varied, func(n *vm.Need) bool { return n.Who == need.Who && n.Name == need.Name }) {
			if need.Kind == vm.Drew {
				return vm.Pick(luck.Pick(need.Weights)), nil
			}
			_, faces := need.Dice.Roll(&luck)
			return faces, nil
		}
		return v, err
	}
	_ = trial.Game.Run() // a fault leaves another state, and so is a difference too
	return trial.Game.State().Store.(state.Values)
}
