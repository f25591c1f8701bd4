package check

import (
	"errors"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/state"
)

// What all the games of one check may cost together, and what loading counts toward that, in steps of work.
const (
	mostWork      = vm.MaxWork / 2
	workPerLineup = 100_000
	workPerCell   = 60 // of tables that a line-up hands to Lua
	workPerByte   = 20 // of a ruleset that is loaded again
)

// tired reports whether enough has been played, and notes the mode at which that was so.
func (c *checker) tired(mode *ruleset.Mode) bool {
	if c.work > mostWork && !c.stopped {
		c.notef(mode.Place, "modes.%s: the games are long or many, so not every mode, kind and option was played; try the rest with: lanista sim", mode.Name)
	}
	c.stopped = c.work > mostWork
	return c.stopped
}

// lineUp counts the work of a line-up, whose entry rules and scripts are run afresh.
func (c *checker) lineUp(rules *ruleset.Ruleset, mode *ruleset.Mode, entrants []string) (trial, error) {
	lineup, err := entry.Lineup(rules, mode.Name, entrants...)
	t := trial{lineup, commandArgs(rules, mode, entrants)}
	c.work += workPerLineup + workPerCell*state.Size(rules.Tables, mostWork)
	if t.Lineup != nil {
		c.work += t.Layout.Work.Spent + t.Scripts.(*script.Interpreter).Loading()
	} else if refused := new(ruleset.Refused); errors.As(err, &refused) {
		c.work += refused.Work
	} else if err != nil && !errors.As(err, new(fault.Input)) {
		c.work += mostWork / 2
	}
	return t, err
}
