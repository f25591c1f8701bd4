package rulesets_test

import (
	"testing"

	"lanista/vm/cover"
	"lanista/vm/ruleset"
	"lanista/vm/suite"
)

func TestGoldensReachEverything(t *testing.T) {
	eachRuleset(t, func(t *testing.T, rules *ruleset.Ruleset) {
		cases, err := suite.Of(rules.Home)
		must(t, err)
		coverage := cover.New(rules)
		var runner suite.Runner
		for _, c := range cases {
			if result := runner.Run(c); result.Err == nil {
				coverage.Add(result.Transcript, result.Rules)
			}
		}
		for _, item := range coverage.Missed() {
			t.Errorf("%s: no golden reaches %s", item.Place, item.Name)
		}
	})
}
