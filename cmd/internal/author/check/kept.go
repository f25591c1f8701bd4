package check

import (
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
)

// kept finds a hook that tries to remember something outside the state.
func (c *checker) kept() {
	for _, use := range ruleset.InPlay(c.Usage, func(u *outline.Uses) []outline.Use { return u.Kept }) {
		if use.Name == outline.KeptTable {
			c.errorf(use.Place, "a table made outside the hooks cannot be changed during play; keep what changes under [state] in ruleset.toml")
		} else {
			c.errorf(use.Place, "`%s` cannot be set during play; put local before its first use in the hook, or keep it under [state] in ruleset.toml", use.Name)
		}
	}
}
