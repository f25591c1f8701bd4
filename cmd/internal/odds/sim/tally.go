package sim

// A Tally sums up some games.
type Tally struct {
	Games   int
	Sums    []Sums // one for each Game
	Partial bool   // it was stopped before all its games were played

	cut     bool // it ended early
	failure *Failure
}

// Sums are a Tally's account of one Game.
type Sums struct {
	Readings []Sample
	Changes  []Sample      // by number of the first Game's reading: how much more this one had on the same dice
	Lengths  map[int]int   // how many games lasted so many rounds
	Values   map[Value]int // how many games had each
	Events   map[Event]int // likewise
}

// A Value is what one number of a reading came to.
type Value struct {
	Number int
	Is     float64
}

func (s *simulation) newTally() *Tally {
	t := &Tally{}
	for i, game := range s.games {
		t.Sums = append(t.Sums, Sums{Readings: make([]Sample, game.Size), Lengths: map[int]int{}, Values: map[Value]int{}, Events: map[Event]int{}})
		if i > 0 {
			t.Sums[i].Changes = make([]Sample, len(game.Matches))
		}
	}
	return t
}

// emptyTally reuses a tally if it can, so that a long simulation takes no more memory than a short one.
func (s *simulation) emptyTally() *Tally {
	t, ok := s.spare.Get().(*Tally)
	if !ok {
		return s.newTally()
	}
	t.Games, t.cut, t.failure = 0, false, nil
	for _, sums := range t.Sums {
		clear(sums.Readings)
		clear(sums.Changes)
		clear(sums.Lengths)
		clear(sums.Values)
		clear(sums.Events)
	}
	return t
}

// add takes a reading, with the game's rounds after it, and the first Game's on the same dice.
func (s *Sums) add(reading, first []float64, game *Game) {
	for j := range s.Readings {
		s.Readings[j].add(reading[j])
	}
	for j := range s.Changes {
		if match := game.Matches[j]; match >= 0 {
			s.Changes[j].add(reading[match] - first[j])
		}
	}
	for _, j := range game.Charted {
		s.Values[Value{j, reading[j]}]++
	}
	s.Lengths[int(reading[len(s.Readings)])]++
}

func (t *Tally) merge(more *Tally) {
	t.Games, t.failure = t.Games+more.Games, more.failure
	for i, sums := range t.Sums {
		for j := range sums.Readings {
			sums.Readings[j].merge(more.Sums[i].Readings[j])
		}
		for j := range sums.Changes {
			sums.Changes[j].merge(more.Sums[i].Changes[j])
		}
		addCounts(sums.Lengths, more.Sums[i].Lengths)
		addCounts(sums.Values, more.Sums[i].Values)
		addCounts(sums.Events, more.Sums[i].Events)
	}
}

func addCounts[K comparable](to, more map[K]int) {
	for key, games := range more {
		to[key] += games
	}
}
