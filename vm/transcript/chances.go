package transcript

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/state"
)

// chances say what else a roll or a lot could have given. A file's line may leave them out.
type chances struct {
	dice    string
	items   state.List // in words
	weights []float64
	twins   int // how many choices before the one taken are spelt like it
}

// The keys that each kind of input may have.
var chanceKeys = map[string][]string{"roll": {"dice"}, "lot": {"of", "weights", "nth"}, "answer": {"nth"}}

func (l *Line) readChances() error {
	if l.role != input {
		return nil
	}
	wrong := errors.New("this line has a key=value pair that does not fit it; write: " + forms[l.Verb].example)
	for key, v := range l.Pairs.All {
		if key = strings.ToLower(key); !slices.Contains(chanceKeys[l.Verb], key) {
			return wrong
		} else if err := l.chances.read(key, v); err != nil {
			return err
		}
	}
	if l.weights == nil {
		l.weights = slices.Repeat([]float64{1}, len(l.items))
	} else if len(l.weights) != len(l.items) {
		return errors.New("the weights do not go with the items; give one for each item of of=[...]")
	}
	return nil
}

func (c *chances) read(key string, v state.Value) (err error) {
	list, isList := v.(state.List)
	switch {
	case key == "dice":
		c.dice = text(v)
	case key == "nth":
		if c.twins, err = strconv.Atoi(text(v)); err != nil || c.twins < 1 {
			return errors.New("nth counts the choices that are spelt alike; write a whole number from 1 up")
		}
		c.twins--
	case !isList || len(list) == 0:
		return errors.New(key + " takes a list, as in " + key + "=[1, 2]")
	case key == "of":
		c.items = list
	default:
		for _, item := range list {
			weight, ok := state.Float(literal(text(item)))
			if c.weights = append(c.weights, weight); !ok || weight < 0 {
				return errors.New("a weight is a number of 0 or more, and " + spell(item) + " is not")
			}
		}
	}
	return err
}

func (s speller) chances(entry *vm.Entry) chances {
	c := chances{weights: entry.Weights, twins: entry.Twins}
	if entry.Dice != nil {
		c.dice = entry.Dice.String()
	} else if entry.Items != nil {
		c.items = s.value(entry.Items).(state.List)
	}
	return c
}

func (c chances) pairs() *state.Record {
	pairs := new(state.Record)
	if c.dice != "" {
		pairs.Add("dice", phrase(c.dice))
	} else if c.items != nil {
		pairs.Add("of", c.items)
	}
	if len(c.weights) > 0 && slices.Min(c.weights) != slices.Max(c.weights) {
		weights := make(state.List, len(c.weights))
		for i, weight := range c.weights {
			weights[i] = bare(strconv.FormatFloat(weight, 'f', -1, 64))
		}
		pairs.Add("weights", weights)
	}
	if c.twins > 0 {
		pairs.Add("nth", bare(strconv.Itoa(c.twins+1)))
	}
	return pairs
}

// hold reports whether the game's chances are those that a file states, however they are spelt.
func (c chances) hold(actual chances) bool {
	if c.dice == "" || c.dice == actual.dice {
		return c.items == nil || c.sameLot(actual)
	}
	stated, err := dice.Parse(c.dice)
	rolled, errRolled := dice.Parse(actual.dice)
	return err == nil && errRolled == nil && stated.Like(rolled)
}

// sameLot compares each item's share of the weight, so that neither the order nor the scale matters.
func (c chances) sameLot(actual chances) bool {
	shares := map[string]float64{}
	for i, share := range actual.shares() {
		shares[gist(actual.items[i])] += share
	}
	for i, share := range c.shares() {
		key := gist(c.items[i])
		if _, ok := shares[key]; !ok {
			if j := slices.IndexFunc(actual.items, func(item state.Value) bool { return fits(c.items[i], item) }); j >= 0 {
				key = gist(actual.items[j])
			}
		}
		shares[key] -= share
	}
	for _, left := range shares {
		if !(math.Abs(left) < 1e-12) {
			return false
		}
	}
	return true
}

func (c chances) shares() []float64 {
	total, shares := 0.0, slices.Clone(c.weights)
	for _, weight := range shares {
		total += weight
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}

// Incomplete reports whether a recording has a roll without its dice, or a lot without its items. Update adds them.
func (t *Transcript) Incomplete() bool {
	return t.Recording() && slices.ContainsFunc(t.Lines, func(line Line) bool {
		return line.Verb == "roll" && line.dice == "" || line.Verb == "lot" && line.items == nil
	})
}
