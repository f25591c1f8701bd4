package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/odds"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// The values that any mode has for a Goal, beside its fields and formulas.
const (
	Even = "even"
	Wins = "wins"
	Draw = "draw"
)

// A Goal is a figure to reach.
type Goal struct {
	Value   string  `json:"value"`
	Entrant string  `json:"entrant,omitempty"` // a name or a kind; with none it is the mean of all, or the first's Wins
	Target  float64 `json:"target"`
	Chance  bool    `json:"chance"`
	Within  float64 `json:"within"` // in points: hundredths of a chance, or else of the Target

	typed           string
	percent, ofGame bool
}

var errNoPairing = fault.BadInput(errors.New("no allowed pairing has the entrant that the goal names; name another"))

// readGoals also returns what must be measured for them.
func readGoals(request Request) (goals []*Goal, measured []string, err error) {
	setup, texts := request.Setup, request.Goals
	if texts == nil {
		texts = []string{Even}
	}
	for _, text := range texts {
		g := &Goal{typed: strings.TrimSpace(text)}
		if err := g.read(setup, request.All); err != nil {
			return nil, nil, fault.BadInput(err)
		}
		if goals = append(goals, g); !slices.Contains([]string{Even, Wins, Draw}, g.Value) {
			measured = append(measured, g.Value)
			g.Value, g.ofGame = odds.Subject(setup, g.Value)
		}
	}
	return goals, measured, nil
}

func (g *Goal) read(setup ruleset.Setup, paired bool) (err error) {
	if strings.EqualFold(g.typed, Even) {
		if g.Value = Even; len(setup.Entrants) < 2 && !paired {
			return errors.New("one who plays alone cannot be made even; give a goal, as in --goal wins=50%")
		}
		return nil
	}
	at := strings.LastIndex(g.typed, "=")
	number, percent := strings.CutSuffix(g.typed[at+1:], "%")
	g.Target, err = strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(number), ",", "."), 64)
	if at < 1 || err != nil || math.IsInf(g.Target, 0) || math.IsNaN(g.Target) {
		return fmt.Errorf("cannot aim for %q; write even, or a figure such as NAME.wins=60%%, draw=5%% or rounds=6", g.typed)
	}
	g.Value, g.percent = strings.TrimSpace(g.typed[:at]), percent
	who, value, dotted := strings.Cut(g.Value, ".")
	var names []string
	for _, e := range setup.Entrants {
		names = append(names, e.Name)
	}
	if slices.ContainsFunc(setup.Entrants, func(e vm.Entrant) bool { return means(who, e) }) {
		g.Entrant, g.Value = who, cmp.Or(value, Wins)
	} else if dotted && who != "me" && who != "game" && (value == Wins || setup.Mode.Entrant.Field(value) != nil) {
		return fault.Say("ui.fault.nobody", "name", who, "hint", fault.Typed(names...).Hint(who))
	}
	if word := strings.ToLower(g.Value); word == Wins || word == Draw {
		g.Value = word
	}
	return nil
}

// means reports whether a name is an entrant's or its kind's. One who is paired with itself has a digit after its name.
func means(name string, e vm.Entrant) bool {
	key := entry.Key(name)
	return key != "" && slices.Contains([]string{entry.Key(e.Name), entry.Key(e.Kind), entry.Key(strings.TrimRight(e.Name, "12"))}, key)
}

// seats returns those of a result's entrants that the goal is about.
func (g *Goal) seats(result *odds.Result) (seats []int) {
	for i, p := range result.Players {
		if means(g.Entrant, vm.Entrant{Name: p.Entrant, Kind: p.Kind}) || g.Entrant == "" && (i == 0 || g.Value != Wins) {
			seats = append(seats, i)
		}
	}
	return seats
}

func (g *Goal) concerns(setup ruleset.Setup) bool {
	return g.Entrant == "" || slices.ContainsFunc(setup.Entrants, func(e vm.Entrant) bool { return means(g.Entrant, e) })
}

// settle reads the target, now that it is known whether the value is a chance, and decides what is near enough.
func (g *Goal) settle(results []*odds.Result, within float64) error {
	flags := results[0].Flags.Entrant
	if g.ofGame {
		flags = results[0].Flags.Game
	}
	g.Chance = slices.Contains([]string{Even, Wins, Draw}, g.Value) || slices.Contains(flags, g.Value)
	if g.percent || g.Chance && g.Target > 1 {
		g.Target /= 100
	}
	if g.percent && !g.Chance {
		return fault.BadInput(fmt.Errorf("cannot aim for %q, since %s is no chance; leave out the %%", g.typed, g.Value))
	} else if g.Chance && (g.Target < 0 || g.Target > 1) {
		return fault.BadInput(fmt.Errorf("cannot aim for %q; a chance is from 0%% to 100%%", g.typed))
	}
	if g.Within = 3; g.Chance {
		g.Within = 1
	}
	for _, result := range results {
		if result.Margins != nil {
			margin, _ := g.Of(result, result.Margins)
			g.Within = max(g.Within, 2, math.Ceil(g.points(margin)))
		}
	}
	g.Within = cmp.Or(within, g.Within)
	return nil
}

// Of returns the goal's figure among a result's figures or its margins, or false if it is about none of those entrants.
// For Even it is the mean of the wins.
func (g *Goal) Of(result *odds.Result, figures *odds.Figures) (mean float64, concerned bool) {
	seats := g.seats(result)
	for _, seat := range seats {
		switch {
		case g.Value == Draw:
			mean += figures.Draw
		case g.Value == Even || g.Value == Wins:
			mean += figures.Entrants[seat].Win
		case g.ofGame:
			mean += figures.Means[g.Value]
		default:
			mean += figures.Entrants[seat].Means[g.Value]
		}
	}
	return mean / float64(max(len(seats), 1)), seats != nil
}

func (g *Goal) points(distance float64) float64 {
	if g.Chance || g.Target == 0 {
		return 100 * distance
	}
	return 100 * distance / math.Abs(g.Target)
}

// gaps returns how far a result is from the goal. Evenness is of the games that are won, so that draws are no way to it.
func (g *Goal) gaps(result *odds.Result) (all gaps) {
	figure, concerned := g.Of(result, &result.Figures)
	if !concerned {
		return nil
	} else if g.Value != Even {
		return gaps{g.points(figure-g.Target) / g.Within}
	}
	for _, e := range result.Entrants {
		gap := 1.0
		if figure > 0 {
			gap = (e.Win - figure) / (1 - result.Draw)
		}
		all = append(all, g.points(gap)/g.Within)
	}
	return all
}

// Gaps say how far each figure is over its goal, in units of what is near enough.
// Each product here is converted, which forbids a fused multiply-add.
type gaps []float64

func (g gaps) worst() (most float64) {
	for _, gap := range g {
		most = max(most, math.Abs(gap))
	}
	return most
}

// far is a distance from the goals that, unlike worst, falls when any one figure comes nearer.
func (g gaps) far() float64 { return math.Sqrt(g.dot(g) / 2) }

func (g gaps) dot(other gaps) (sum float64) {
	for i := range g {
		sum += float64(g[i] * other[i])
	}
	return sum
}

// plus returns g with so many times the other added.
func (g gaps) plus(times float64, other gaps) gaps {
	sum := slices.Clone(g)
	for i := range other {
		sum[i] += float64(times * other[i])
	}
	return sum
}
