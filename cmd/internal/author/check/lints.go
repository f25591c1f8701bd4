package check

import "lanista/vm/rules/lang"

// To add a lint, write a method of checker in a file named for what it finds, and give it a line here. It reads the
// rules from c.Ruleset and what they speak of from c.Usage, and tells of what it finds with c.errorf or c.notef.
// rows.go is a short one to copy. Its test is a small ruleset in testdata/broken, at the top of the repository.

// lints run in this order, each if what it needs is there.
var lints = []struct {
	needs func(*checker) bool
	run   func(*checker)
}{
	{brokenScripts, (*checker).syntax},
	{usage, (*checker).names},
	{usage, (*checker).fields},
	{usage, (*checker).strayKeys},
	{usage, (*checker).kept},
	{usage, (*checker).routines},
	{usage, (*checker).records},
	{usage, (*checker).siblings},
	{usage, (*checker).rows},
	{usage, (*checker).matrices},
	{usage, (*checker).chapters},
	{usage, (*checker).unworded},
	{usage, (*checker).unused},
	{nothing, (*checker).languages},
	{playableRules, (*checker).play},
	{loadedRules, (*checker).prepositions}, // after play, which shows what placeholders hold
	{loadedRules, (*checker).homonyms},
}

// messageLints run on each message of the language files that is in force.
var messageLints = []func(*checker, wording, *lang.Message){
	(*checker).plurals,
	(*checker).placeholders,
	(*checker).strays,
}

func nothing(*checker) bool         { return true }
func usage(c *checker) bool         { return c.Usage != nil }
func brokenScripts(c *checker) bool { return c.Program == nil }
func loadedRules(c *checker) bool   { return c.loaded }
func playableRules(c *checker) bool { return c.loaded && !c.unfit && !c.Unplayed }
