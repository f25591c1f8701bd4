package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// How much is played. Each part stops once its games have come to mostActs, so that long games are played less.
const (
	gamesPerMode = 8
	mostActs     = 10_000
)

// A trial is one line-up, with what it takes to play it again by hand.
type trial struct {
	*vm.Lineup
	args []string
}

// play tries each mode's sample, and then the first mode with each other kind and with each switch thrown.
func (c *checker) play() {
	c.words, _ = c.Words(nil)
	for _, mode := range c.Modes {
		if mode.Inner || c.tired(mode) {
			continue
		}
		t, err := c.lineUp(c.Ruleset, mode, nil)
		if err != nil {
			c.refused(mode, err)
			continue
		}
		for seed, spent := 1, 0; seed <= gamesPerMode && spent < mostActs && !c.tired(mode); seed++ {
			spent += c.playOne(t, seed, seed%2 == 0)
		}
	}
	if mode, err := c.Mode(""); err == nil {
		c.playKinds(mode)
		c.playSwitches(mode)
	}
}

// commandArgs returns what to give lanista play for a line-up.
func commandArgs(rules *ruleset.Ruleset, mode *ruleset.Mode, entrants []string) []string {
	args := slices.Concat([]string{rules.Home.Name}, entrants, []string{"--mode", mode.Name})
	for _, set := range rules.Sets {
		args = append(args, "--set", set)
	}
	return args
}

func (c *checker) refused(mode *ruleset.Mode, err error) {
	if !errors.As(err, new(fault.Input)) {
		c.faults(err)
		return
	}
	var faults fault.List
	faults.Add(err)
	if mode.Sample == nil {
		c.notef(mode.Place, "modes.%s was not played, since its first kinds are refused; add a sample = [...] that its rules allow", mode.Name)
		return
	}
	at := mode.Place
	if sample := c.Doc.At("modes", mode.Name, "sample"); sample != nil {
		at = sample.Place
	}
	c.errorf(at, "modes.%s: the sample line-up is refused: %s", mode.Name, faults[0].Text)
}

// playKinds plays each kind that the sample leaves out, a variant's own first.
func (c *checker) playKinds(mode *ruleset.Mode) {
	kinds := slices.Clone(mode.Entrant.Kinds.Names())
	slices.Reverse(kinds)
	spent := 0
	for _, kind := range kinds {
		lineups := [][]string{append([]string{kind}, mode.Sample[min(1, len(mode.Sample)):]...)}
		for _, foe := range kinds {
			lineups = append(lineups, []string{kind, foe})
		}
		for _, entrants := range lineups {
			if spent > mostActs || c.tired(mode) {
				return
			}
			if t, err := c.lineUp(c.Ruleset, mode, entrants); err == nil {
				spent += c.playOne(t, 1, false)
				break
			}
		}
	}
}

func (c *checker) playSwitches(mode *ruleset.Mode) {
	spent := 0
	for _, option := range c.OptionFields {
		on, isSwitch := option.Default.(bool)
		if !isSwitch || spent > mostActs || c.tired(mode) {
			continue
		}
		c.work += workPerByte*c.Size() + workPerLineup
		rules, err := ruleset.Load(c.Home, append(slices.Clone(c.Sets), fmt.Sprintf("%s=%t", option.Name, !on))...)
		if err != nil {
			continue
		}
		same, _ := rules.Mode(mode.Name)
		if t, err := c.lineUp(rules, same, nil); err == nil {
			spent += c.playOne(t, 1, false)
		}
	}
}

// playOne plays a game and returns its length. A stray player does not always do as the bots would.
func (c *checker) playOne(t trial, seed int, stray bool) int {
	game := t.Start(uint64(seed), 0)
	how := fmt.Sprintf("to see it, run: lanista play %s --seed %d", strings.Join(t.args, " "), seed)
	if stray {
		game.Source, how = astray(seed), "seen when a player of mode "+t.Mode.Name+" did not answer as the bots do"
	}
	var faults fault.List
	faults.Add(c.speech.Hear(game))
	for _, f := range faults {
		if !c.wrong[f.Place] {
			c.errorf(f.Place, "%s (%s)", f.Text, how)
		}
	}
	c.Games++
	if c.work += game.Work(); game.Runaway() {
		c.work, c.stopped = c.work+mostWork, true
		return mostActs
	}
	c.unfilled(game)
	if len(faults) > 0 {
		return mostActs / 2
	}
	return len(game.Log) + 1
}

// astray answers one question in three by chance. It leaves the rest to the bots, so that games still end.
func astray(seed int) vm.Source {
	luck := dice.NewKey(uint64(seed), 1).Stream()
	return func(_ *vm.Game, need *vm.Need) (state.Value, error) {
		if need.Kind != vm.Answered || luck.Below(3) > 0 {
			return nil, nil
		}
		return need.Choice(luck.Below(need.Count())), nil
	}
}

// unfilled finds a placeholder that was left as it is written, because this event lacked its value.
func (c *checker) unfilled(game *vm.Game) {
	for _, event := range game.Log[:min(len(game.Log), mostActs)] {
		m, _ := c.words.Lookup(event.Label)
		if event.Kind != vm.Said || m == nil {
			continue
		}
		for _, name := range m.Placeholders() {
			if event.Values.Index(name) < 0 && !c.wrong[m.Place] && strings.Contains(strings.ToLower(c.words.Text(m.ID, event.Values)), "{"+strings.ToLower(name)) {
				c.errorf(m.Place, "%s: this was said with no value for {%s}; give it one in every say(%q, ...), and see that it is not nil", m.ID, name, m.ID)
			}
		}
	}
}
