package entry

import (
	"lanista/vm"
	"lanista/vm/rules/ruleset"
)

// Lineup enters entrants as they are typed on a command line, or else the mode's sample.
func Lineup(rules *ruleset.Ruleset, mode string, args ...string) (*vm.Lineup, error) {
	rows, err := ParseArgs(args)
	if err != nil {
		return nil, err
	}
	setup, err := Setup(rules, mode, rows)
	if err != nil {
		return nil, err
	}
	return setup.Lineup()
}
