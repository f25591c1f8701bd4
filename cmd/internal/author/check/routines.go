package check

import "lanista/vm/rules/script/outline"

// routines notes a hook that nothing runs, and a bot for no question.
func (c *checker) routines() {
	if !c.Whole {
		return
	}
	for _, name := range sorted(c.Hooks) {
		if !c.Runs[name] {
			c.unusedf(c.Hooks[name].Place, "no step or hook runs hook.%s; add it to a mode's setup, round or finish, or delete it", name)
		}
	}
	questions := outline.Names(c.All.Questions)
	for _, name := range sorted(c.Bots) {
		at, near := c.Bots[name].Place, nearest(name, questions)
		switch {
		case outline.Mentions(c.All.Questions, name) || !c.own(at) || c.wrong[at]:
		case near != "":
			c.errorf(at, "bot.%s answers no question; did you mean %q?", name, near)
		default:
			c.notef(at, "bot.%s answers no question; name it as the question in ask is named, or delete it", name)
		}
	}
}
