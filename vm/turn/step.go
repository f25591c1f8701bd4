// Package turn walks a mode's sequence of play. The place in it is plain data, which can be copied and compared.
package turn

import (
	"slices"
	"sync/atomic"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// A Kind of step is named by the key that a ruleset writes.
type Kind string

// The kinds of step.
const (
	Hook   Kind = "hook"
	Run    Kind = "run"
	Each   Kind = "each"
	Tied   Kind = "tied"
	Repeat Kind = "repeat"
	Play   Kind = "play"
	rounds Kind = "rounds"
	game   Kind = "game"
)

// A Formula is whatever the Host can evaluate.
type Formula = any

// A Step is one line of the sequence of play.
type Step struct {
	Kind     Kind
	Name     string  // the hook; for Run, the name of a shared list of steps, if it is one
	Steps    []*Step // for Play, the after hook, if any
	Mode     *Mode   // what Play plays
	Together bool
	Place    fault.Place

	When, Order, Until, Groups Formula // nil if not given

	calls [8]atomic.Pointer[Call] // recent ones of a hook
}

// A Mode is one way to play a ruleset.
type Mode struct {
	Name                 string
	Place                fault.Place
	Fewest, Most         int // entrants
	Setup, Round, Finish []*Step
	MaxRounds            int      // 0 if unbounded
	Pools                []string // sorts of piece whose pools are emptied when it begins
	root                 *Step
}

// The parts of a game, in order.
const (
	setupPart = iota
	roundsPart
	finishPart
)

// Seal readies a mode for play, once its steps are final.
func (m *Mode) Seal() {
	m.root = &Step{Kind: game, Mode: m, Place: m.Place, Steps: []*Step{
		setupPart:  {Kind: Run, Steps: m.Setup, Place: m.Place},
		roundsPart: {Kind: rounds, Steps: m.Round, Mode: m, Place: m.Place},
		finishPart: {Kind: Run, Steps: m.Finish, Place: m.Place},
	}}
}

// Walk visits each step of the mode, outer steps first. It does not enter the modes that Play plays.
func (m *Mode) Walk(visit func(*Step)) {
	for _, steps := range [][]*Step{m.Setup, m.Round, m.Finish} {
		Walk(steps, visit)
	}
}

// Inner returns the modes that are played inside this one, at any depth.
func (m *Mode) Inner() []*Mode {
	modes := []*Mode{m}
	for i := 0; i < len(modes); i++ {
		modes[i].Walk(func(step *Step) {
			if step.Mode != nil && !slices.Contains(modes, step.Mode) {
				modes = append(modes, step.Mode)
			}
		})
	}
	return modes[1:]
}

// Walk visits steps and all the steps inside them.
func Walk(steps []*Step, visit func(*Step)) {
	for _, step := range steps {
		visit(step)
		Walk(step.Steps, visit)
	}
}

// A Call is a hook to run. It is not to be changed, since a step mostly gives the same one again for the same arguments.
type Call struct {
	Hook  string
	Args  state.List
	Place fault.Place
	Alone state.Piece // in a together step, the one piece that may be written; otherwise state.Game
}

// A Milestone is a point in the sequence that the Host hears of.
type Milestone int

// The milestones. State is as the milestone leaves it, except that an ended inner game is still in hand.
const (
	InnerBegan Milestone = iota
	SetupDone
	RoundBegan
	Ended
	TogetherBegan
	TogetherEnded
)

// A Host evaluates formulas for a Cursor, and hears of its progress.
type Host interface {
	// State is the values that Next is given, as a Store. Making that each time would allocate.
	State() state.Store
	// Eval returns f's value. me is a piece or nil, and group is nil outside a tied step.
	Eval(f Formula, me state.Value, group state.List) (state.Value, error)
	Reached(Milestone) error
}
