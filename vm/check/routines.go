package check

import "lanista/vm/script/outline"

// routines finds a hook that nothing runs, and a bot for no question.
// One that is spelt nearly like another's was meant to replace it, and the game would silently go on without it.
func (c *checker) routines() {
	if !c.Whole {
		return
	}
	for _, name := range sorted(c.Hooks) {
		at, near := c.Hooks[name].Place, nearest(name, sorted(c.runs))
		switch {
		case c.runs[name] || !c.own(at):
		case near != "" && !c.own(c.Hooks[near].Place):
			c.errorf(at, "no step or hook runs hook.%s; did you mean %q?", name, near)
		case c.loaded:
			c.notef(at, "no step or hook runs hook.%s; add it to a mode's setup, round or finish, or delete it", name)
		}
	}
	questions := outline.Names(c.All.Questions)
	for _, name := range sorted(c.Bots) {
		at, near := c.Bots[name].Place, nearest(name, questions)
		switch {
		case mentions(c.All.Questions, name) || !c.own(at):
		case near != "":
			c.errorf(at, "bot.%s answers no question; did you mean %q?", name, near)
		default:
			c.notef(at, "bot.%s answers no question; name it as the question in ask is named, or delete it", name)
		}
	}
}
