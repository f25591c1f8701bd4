package exact

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"lanista/cmd/internal/odds/memo"
)

const (
	helpFrom  = 20_000_000 // work, before which helpers would cost more to start than they save
	batchSize = 1 << 14    // arrivals that may wait to be merged
)

// An expansion is all that follows one position.
type expansion struct {
	arrivals []arrival
	lost     float64
	work     int64
	err      error
}

// An arrival is a memo.Arrival that lasts: a state at a place, or else the reading at the end of a game.
type arrival struct {
	chance  float64
	place   *place
	state   string
	reading []float64
}

// A place is a memo.Stop with its keys.
type place struct {
	*memo.Stop
	progress, key string
}

// A worker expands positions on one goroutine.
type worker struct {
	*memo.Explorer
	measure  memo.Measure
	places   map[string]*place // of the batch in hand
	arrivals []arrival         // likewise
	counted  int64             // of its work, into the solver's
}

func (w *worker) keep(a *memo.Arrival) arrival {
	if a.Done {
		return arrival{chance: a.Chance, reading: w.measure(a.Values, nil)}
	}
	at := w.places[string(a.Stop)]
	if at == nil || at.progress != string(a.Progress) {
		at = &place{a.Keep(), string(a.Progress), string(a.Stop)}
		w.places[at.key] = at
	}
	return arrival{chance: a.Chance, place: at, state: string(a.State)}
}

func (w *worker) expand(at *position) expansion {
	work, first := w.Work, len(w.arrivals)
	lost, err := w.Expand(at.stop, at.state, func(a *memo.Arrival) { w.arrivals = append(w.arrivals, w.keep(a)) })
	return expansion{w.arrivals[first:], lost, w.Work - work, err}
}

func (s *solver) newWorker(explorer *memo.Explorer) *worker {
	return &worker{Explorer: explorer, measure: s.measure, places: map[string]*place{}}
}

func (s *solver) hire(explorer *memo.Explorer) {
	w := s.newWorker(explorer)
	w.Check, s.crew = func() error { return s.check(w) }, append(s.crew, w)
}

// jobs is 1 under a lowered limit on work: two workers may both learn the same thing, and the verdict must not turn on that.
func (s *solver) jobs() int {
	if s.limit < MaxWork || s.spent.Load() < helpFrom {
		return 1
	}
	return cmp.Or(s.Jobs, runtime.GOMAXPROCS(0))
}

// expandSome expands the first few of some positions, on all cores. The expansions are good until the next call.
func (s *solver) expandSome(positions []position) []expansion {
	positions = positions[:min(len(positions), batchSize)]
	for len(s.crew) < min(s.jobs(), len(positions)) {
		helper, err := s.crew[0].Helper()
		if err != nil {
			return []expansion{{err: err}}
		}
		s.hire(helper)
	}
	s.batch = slices.Grow(s.batch[:0], len(positions))[:len(positions)]
	var taken, arrivals atomic.Int64
	work := func(w *worker) {
		clear(w.places)
		for w.arrivals = w.arrivals[:0]; arrivals.Load() < batchSize; {
			i := int(taken.Add(1)) - 1
			if i >= len(positions) {
				return
			} else if s.batch[i] = w.expand(&positions[i]); s.batch[i].err != nil {
				arrivals.Add(batchSize)
			}
			arrivals.Add(int64(len(s.batch[i].arrivals)))
		}
	}
	var helpers sync.WaitGroup
	for _, w := range s.crew[1:min(len(s.crew), len(positions))] {
		helpers.Go(func() { work(w) })
	}
	work(s.crew[0])
	helpers.Wait()
	return s.batch[:min(int(taken.Load()), len(positions))]
}
