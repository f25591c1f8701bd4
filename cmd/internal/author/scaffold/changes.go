package scaffold

import (
	"lanista/cmd/internal/author/compare"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

// Changes returns a variant in one file, for the folder dir, that has only what tried has changed of saved.
func Changes(dir string, saved, tried *ruleset.Ruleset) (string, error) {
	head := toml.Line("format", ruleset.Format) + "\n" + extends(dir, saved.Home)
	return toml.Rewrite(ruleset.MainFile, head, compare.Settings(saved, tried), "")
}
