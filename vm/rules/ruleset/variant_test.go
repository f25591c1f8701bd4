package ruleset_test

import (
	"os"
	"path/filepath"
	"testing"

	"lanista/cmd/trial"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func TestAVariantLeavesItsParentUnchanged(t *testing.T) {
	data := func(rules *ruleset.Ruleset, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return state.Format(rules.Doc.Data("")) + state.Format(rules.Tables) + state.Format(rules.Options)
	}
	parent, err := ruleset.Open(trial.Files, "ave-imperator")
	before := data(parent, err)

	path := filepath.Join(t.TempDir(), "variant.toml")
	text := `extends = "ave-imperator"
		remove = ["records.styles.gaul"]
		options.position = true
		records.styles.retiarius = { attack = 6, opponents = { append = ["samnite"] } }
		ranges.light.5 = 4`
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	if data(ruleset.Open(trial.Files, path, "records.styles.murmillo.defence=9")) == before {
		t.Error("the variant changed nothing")
	}
	if data(parent, nil) != before || data(ruleset.Open(trial.Files, "ave-imperator")) != before {
		t.Error("the parent changed")
	}
}
