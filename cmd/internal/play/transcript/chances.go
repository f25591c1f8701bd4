package transcript

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// chances say what else a roll, a lot or a question could have given. A file's line may leave them out.
type chances struct {
	dice    string
	offer   state.Value // in words: a list of items or choices, or a record of min and max
	weights []float64   // of a lot
	twins   int         // how many choices before the one taken are spelt like it
}

// The keys that each kind of input may have.
var chanceKeys = map[string][]string{"roll": {"dice"}, "lot": {"of", "weights", "nth"}, "answer": {"of", "nth"}}

func (l *Line) readChances() error {
	if l.role != input {
		return nil
	}
	for key, v := range l.Pairs.All {
		if key = strings.ToLower(key); !slices.Contains(chanceKeys[l.Verb], key) {
			return fault.Say("ui.saved.pair", "example", forms[l.Verb].example)
		} else if err := l.read(key, v); err != nil {
			return err
		}
	}
	items, _ := l.offer.(state.List)
	if l.weights == nil && l.Verb == "lot" {
		l.weights = slices.Repeat([]float64{1}, len(items))
	} else if l.weights != nil && len(l.weights) != len(items) {
		return errors.New("the weights do not go with the items; give one for each item of of=[...]")
	}
	return nil
}

func (c *chances) read(key string, v state.Value) (err error) {
	list, _ := v.(state.List)
	_, isWord := v.(word)
	switch {
	case key == "dice":
		c.dice = text(v)
	case key == "nth":
		if c.twins, err = strconv.Atoi(text(v)); err != nil || c.twins < 1 {
			return errors.New("nth counts the choices that are spelt alike; write a whole number from 1 up")
		}
		c.twins--
	case key == "of" && !isWord:
		c.offer = v
	case len(list) == 0:
		return errors.New(key + " takes a list, as in " + key + "=[1, 2]")
	default:
		for _, item := range list {
			weight, ok := state.Float(literal(text(item)))
			if c.weights = append(c.weights, weight); !ok || weight < 0 {
				return errors.New("a weight is a number of 0 or more, and " + spell(item) + " is not")
			}
		}
	}
	return nil
}

func (s wording) chances(act *vm.Act) chances {
	c := chances{weights: act.Weights, twins: act.Twins}
	if act.Dice != nil {
		c.dice = act.Dice.String()
	} else if act.Offer != nil {
		c.offer = s.value(act.Offer)
	}
	return c
}

func (c chances) stated() bool { return c.dice != "" || c.offer != nil }

func (c chances) pairs() *state.Record {
	pairs := new(state.Record)
	if c.dice != "" {
		pairs.Add("dice", phrase(c.dice))
	} else if c.offer != nil {
		pairs.Add("of", c.offer)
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
	switch {
	case !c.stated() || !actual.stated():
		return true
	case c.dice != "":
		return sameDice(c.dice, actual.dice)
	}
	return fits(c.offer, actual.offer) && slices.Equal(c.weights, actual.weights) || c.sameShares(actual)
}

func sameDice(a, b string) bool {
	if a == b {
		return true
	}
	x, errA := dice.Parse(a)
	y, errB := dice.Parse(b)
	return errA == nil && errB == nil && x.Like(y)
}

// sameShares compares each item's share of the weight, so that neither the order nor the scale matters.
func (c chances) sameShares(actual chances) bool {
	stated, isList := c.offer.(state.List)
	items, alsoList := actual.offer.(state.List)
	left := map[string]float64{}
	for i, share := range actual.shares(items) {
		left[gist(items[i])] += share
	}
	for i, share := range c.shares(stated) {
		key := gist(stated[i])
		if _, ok := left[key]; !ok {
			if j := slices.IndexFunc(items, func(item state.Value) bool { return fits(stated[i], item) }); j >= 0 {
				key = gist(items[j])
			}
		}
		left[key] -= share
	}
	for _, share := range left {
		if !(math.Abs(share) < 1e-12) {
			return false
		}
	}
	return isList && alsoList
}

// shares returns each item's chance. A question's choices have even ones, as they do with no bot.
func (c chances) shares(items state.List) []float64 {
	total, shares := 0.0, slices.Clone(c.weights)
	if shares == nil {
		shares = slices.Repeat([]float64{1}, len(items))
	}
	for _, weight := range shares {
		total += weight
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}

// Incomplete reports whether a recording has an input that does not state its chances. Update adds them.
func (t *Transcript) Incomplete() bool {
	return t.Recording() && slices.ContainsFunc(t.Lines, func(line Line) bool { return line.role == input && !line.stated() })
}
