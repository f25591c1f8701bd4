package formula

import (
	"errors"
	"fmt"
	"sync"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// An origin is where a piece of formula text was written.
type origin struct {
	path  string
	place fault.Place
}

func (o origin) errorf(format string, args ...any) *fault.Fault {
	if o.path == "" {
		return o.place.Errorf(format, args...)
	}
	return o.place.Errorf("%s: %s", o.path, fmt.Sprintf(format, args...))
}

// A run is one evaluation.
type run struct {
	frame
	state  state.Access
	group  state.List
	locals []state.Value // the values of let and #, innermost last
	args   []state.Value // of the words under way
	steps  int
	most   int // MaxSteps, or what is left of the game's work
	at     *origin
	trace  *trace // nil unless explaining
	traced int
}

// A frame is what changes when a formula is called for someone else.
type frame struct {
	me, foe  state.Value
	foeKnown bool
	values   *state.Record
}

// Closures make a run escape to the heap, so runs are reused.
var runs = sync.Pool{New: func() any { return new(run) }}

func start(c *vm.Call) *run {
	r := runs.Get().(*run)
	r.frame, r.state, r.group = frame{c.Me, c.Foe, c.Foe != nil, c.Values}, c.State, c.Group
	if r.most = MaxSteps; c.State.Layout != nil {
		r.most = min(MaxSteps, c.State.Work.Most-c.State.Work.Spent)
	}
	return r
}

// A failure carries an error up to finish as a panic, which spares every closure a second result.
type failure struct{ err error }

// finish must be deferred. It turns a failure into an error, and lets any other panic go on.
func (r *run) finish(err *error) {
	if r.state.Layout != nil {
		r.state.Work.Add(r.steps)
	}
	*r = run{locals: r.locals[:0], args: r.args[:0]}
	runs.Put(r)
	switch caught := recover().(type) {
	case nil:
	case failure:
		*err = caught.err
	default:
		panic(caught)
	}
}

func (r *run) failf(format string, args ...any) {
	panic(failure{r.at.errorf(format, args...)})
}

// A placed error is someone else's, given a place. errors.Is and errors.As still find the cause.
type placed struct {
	*fault.Fault
	cause error
}

func (p placed) Unwrap() []error { return []error{p.Fault, p.cause} }

// check ends the evaluation with err, if there is one.
func (r *run) check(err error) {
	if err != nil {
		r.fail(err)
	}
}

func (r *run) fail(err error) {
	if !errors.As(err, new(*fault.Fault)) {
		err = placed{r.at.errorf("%v", err), err}
	}
	panic(failure{err})
}

func (r *run) spend(steps int) {
	if r.steps += steps; r.steps > r.most {
		r.overspent()
	}
}

func (r *run) overspent() {
	if r.most < MaxSteps {
		r.check(state.ErrWork)
	}
	r.failf("it takes more than %d steps; look for loops inside loops, or formulas that use one another many times", MaxSteps)
}

// game returns the state, which a caller may have left out.
func (r *run) game() *state.Access {
	if r.state.Layout == nil {
		r.failf("no game is in play here, so only options, tables and given values can be used")
	}
	return &r.state
}

func (r *run) opponent() state.Value {
	if !r.foeKnown {
		if me, ok := r.me.(state.Piece); ok {
			r.foe = r.game().Foe(me)
			r.check(r.state.Work.Spend(0))
		}
		r.foeKnown = true
	}
	return r.foe
}

func (r *run) push(v state.Value) { r.locals = append(r.locals, v) }
func (r *run) pop()               { r.locals = r.locals[:len(r.locals)-1] }

// use evaluates another formula in the present frame.
func (r *run) use(f *Formula) state.Value {
	at := r.at
	var v state.Value
	if r.trace == nil {
		v = f.run(r)
	} else {
		use := f.explain(r)
		r.trace.add(use, r.detail(use))
		v = use.Value
	}
	r.at = at
	return v
}

// size counts the items in v, giving up past MaxItems. Lists can share parts, so a full count could take for ever.
func size(v state.Value) int {
	n := 0
	switch v := v.(type) {
	case string:
		return len(v) / state.BytesPerItem
	case *state.Record:
		if v != nil && v.Path == "" {
			n = sizeOfAll(v.Values)
		} else if v != nil {
			n = v.Weight()
		}
	case state.List:
		n = sizeOfAll(v)
	}
	return n
}

func sizeOfAll(items []state.Value) int {
	n := 0
	for _, item := range items {
		if n += 1 + size(item); n > MaxItems {
			break
		}
	}
	return n
}

// room refuses a list of more than MaxItems, and pays for any other.
func (r *run) room(items int) {
	if items > MaxItems {
		r.failf("it builds a list of more than %d items; use a shorter one", MaxItems)
	}
	r.spend(items)
}

// built passes on a new list, if it is within the limit.
func (r *run) built(list state.List) state.Value {
	r.room(sizeOfAll(list))
	return list
}

// weigh pays for going through all of v.
func (r *run) weigh(v state.Value) { r.spend(state.Size(v, MaxSteps)) }

func (r *run) equal(a, b state.Value) bool {
	r.weigh(a)
	return state.Equal(a, b)
}

// key returns a text that is the same only for equal values.
func (r *run) key(v state.Value) string {
	key := state.AppendKey(nil, v)
	r.spend(len(key))
	return string(key)
}
