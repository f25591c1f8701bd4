package memo

import (
	"maps"
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/state"
)

// MaxWays bounds the outcomes of one roll or question that an Explorer goes through.
const MaxWays = 1_000_000

// A path through one hook or bot is left unresolved once its chance is under this.
const negligible = 1e-18

// A way is one branch of a roll, a lot or a question.
type way struct {
	key    int32
	chance float64
	hand   *hand // what is then known of the hidden rolls, if that is more
}

// ways are all the branches of an op, and the chance of those that were not followed.
type ways struct {
	all  []way
	lost float64
}

type throwKey struct {
	dice string
	kind opKind
}

func (e *Explorer) waysOf(o *op) (ways, error) {
	switch o.kind {
	case draws:
		return lots(o), nil
	case asks:
		return e.answers(o)
	case hides:
		return e.hide(o)
	case tests:
		return e.test(o)
	}
	return e.throwsOf(o)
}

func (e *Explorer) throwsOf(o *op) (ways, error) {
	key := throwKey{o.dice.String(), o.kind}
	found, ok := e.throws[key]
	if ok {
		return found, nil
	}
	found, err := e.newThrows(o)
	if e.Work += wayWork * int64(len(found.all)); err != nil || !e.take(24*len(found.all)) {
		return found, ErrTooLarge
	}
	e.throws[key], e.nextLook = found, 0 // the odds of large dice take long
	return found, e.look()
}

func (e *Explorer) newThrows(o *op) (found ways, err error) {
	odds, err := o.dice.Odds()
	if found.lost = odds.Unresolved; err == nil && o.kind == showsDice {
		return found, o.dice.Ways(MaxWays, func(faces []int, total int, chance float64) {
			found.all = append(found.all, way{key: e.throw(o, total, faces), chance: chance})
		})
	}
	for _, outcome := range odds.Outcomes {
		found.all = append(found.all, way{key: e.throw(o, outcome.Value, nil), chance: outcome.Chance})
	}
	return found, err
}

func lots(o *op) (found ways) {
	total := 0.0
	for _, weight := range o.weights {
		total += weight
	}
	merged := make([]float64, len(o.weights))
	for i, weight := range o.weights {
		merged[o.firstLike(i)] += weight
	}
	for i, weight := range merged {
		if weight > 0 {
			found.all = append(found.all, way{key: int32(i), chance: weight / total})
		}
	}
	return found
}

// answers runs a bot on every way that its own dice can fall, and merges those that answer alike.
func (e *Explorer) answers(o *op) (found ways, err error) {
	chances, luck := map[int32]float64{}, botScript{explorer: e}
	for more := true; more; more = luck.advance() {
		luck.taken, luck.chance = 0, 1
		before := e.lineup.Layout.Work.Spent
		v, err := e.consult(o, &luck)
		e.nextLook, e.lineup.Layout.Work.Spent = e.nextLook-instructionWork*int64(e.lineup.Layout.Work.Spent-before), before
		if !v.fixed {
			e.Work += runWork
		}
		if luck.stopped == nil && err == nil {
			err = e.look()
		}
		switch {
		case luck.stopped == errNegligible: //nolint:errorlint // set bare
			luck.lost, luck.stopped = luck.lost+luck.chance, nil
		case luck.stopped != nil:
			return found, luck.stopped
		case err != nil:
			return found, err
		case len(luck.turns) == 0 && v.key != vm.NoView:
			return ways{all: []way{{key: v.key, chance: 1}}}, nil
		default:
			chances[v.key] += luck.chance
		}
	}
	if even, count := chances[vm.NoView], o.question.Count(); even > 0 && count > MaxWays {
		return found, ErrTooLarge
	} else if delete(chances, vm.NoView); even > 0 {
		e.Work += wayWork * int64(count)
		for i := range int32(count) {
			chances[i] += even / float64(count)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(chances)) {
		found.all = append(found.all, way{key: key, chance: chances[key]})
	}
	found.lost = luck.lost
	return found, nil
}

// A botScript gives a bot each combination of its dice in turn, as an odometer does.
type botScript struct {
	explorer     *Explorer
	turns        []botTurn
	taken        int
	chance, lost float64
	stopped      error
}

type botTurn struct {
	ways []way
	at   int
}

func (s *botScript) advance() bool {
	for last := len(s.turns) - 1; last >= 0; last-- {
		if s.turns[last].at++; s.turns[last].at < len(s.turns[last].ways) {
			return true
		}
		s.turns = s.turns[:last]
	}
	return false
}

func (s *botScript) next(o *op) (int32, error) {
	if s.taken == len(s.turns) {
		found, err := s.explorer.waysOf(o)
		if s.stopped = err; s.chance < negligible {
			s.stopped = errNegligible
		}
		if s.stopped != nil {
			return 0, s.stopped
		}
		s.turns, s.lost = append(s.turns, botTurn{ways: found.all}), s.lost+float64(s.chance*found.lost)
	}
	turn := s.turns[s.taken]
	s.taken, s.chance = s.taken+1, s.chance*turn.ways[turn.at].chance
	return turn.ways[turn.at].key, nil
}

func (s *botScript) Roll(_ state.Piece, _ string, expr *dice.Expr, wantFaces bool) (int, []int, error) {
	o := &op{kind: rolls, dice: expr}
	if wantFaces {
		o.kind = showsDice
	}
	key, err := s.next(o)
	if err != nil {
		return 0, nil, err
	}
	total, faces := s.explorer.thrown(o, key)
	return total, faces, nil
}

func (s *botScript) Lot(_ state.Piece, _ string, items state.List, weights []float64) (int, error) {
	key, err := s.next(&op{kind: draws, items: items, weights: weights})
	return int(key), err
}
