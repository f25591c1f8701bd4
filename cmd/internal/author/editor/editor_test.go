package editor

import (
	goflag "flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"lanista/cmd/internal/disk"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/state"
	"lanista/vm/turn"
)

var update = goflag.Bool("update", false, "write lua/hex.lua again")

func sameNames(t *testing.T, what string, engine, described []string) {
	t.Helper()
	if diff := cmp.Diff(slices.Compact(slices.Sorted(slices.Values(engine))), slices.Sorted(slices.Values(described))); diff != "" {
		t.Errorf("%s (-engine +described):\n%s", what, diff)
	}
}

func TestEveryKeyOfTheLoaderIsDescribed(t *testing.T) {
	for what, c := range map[string]struct {
		keys      []string
		described map[string]shape
	}{
		"top": {ruleset.Keys, topKeys()}, "mode": {ruleset.ModeKeys, modeKeys}, "pool": {ruleset.PoolKeys, poolKeys},
		"field":      {slices.Concat(ruleset.FieldKeys, ruleset.OptionKeys), fieldKeys},
		"formula":    {slices.Concat(ruleset.FormulaKeys, ruleset.TermKeys), formulaKeys},
		"step":       {slices.Concat(turn.Keys...), stepKeys},
		"entry rule": {ruleset.EntryRuleKeys, entryRuleKeys}, "ruling": {ruleset.RulingKeys, rulingKeys},
		"board": {ruleset.BoardKeys, boardKeys}, "chapter": {ruleset.ChapterKeys, chapterKeys},
	} {
		sameNames(t, what, c.keys, slices.Collect(maps.Keys(c.described)))
	}
}

func validator(t *testing.T) func(text string) error {
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(Schema()))
	compiler := jsonschema.NewCompiler()
	if err == nil {
		err = compiler.AddResource("schema.json", doc)
	}
	if err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("schema.json")
	return func(text string) error {
		var data map[string]any
		if _, err := toml.Decode(text, &data); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(data)
	}
}

func TestSchemaAcceptsEveryRuleset(t *testing.T) {
	validate, count := validator(t), 0
	for _, folder := range []string{"rulesets", "tables", "docs/examples", "testdata/pig", "cmd/internal/author/scaffold/game"} {
		err := filepath.WalkDir(filepath.Join("../../../..", folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".toml" || strings.Contains(filepath.ToSlash(path), "/lang/") {
				return err
			}
			text, err := os.ReadFile(path)
			if count++; err == nil && validate(string(text)) != nil {
				t.Errorf("%s: %v", path, validate(string(text)))
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
	if count < 10 {
		t.Errorf("only %d files were found", count)
	}
}

// The schema and the loader must agree on each of these, as a variant.
func TestSchemaAgreesWithTheLoader(t *testing.T) {
	validate := validator(t)
	for line, good := range map[string]bool{
		`modes.bout.round = { insert = { each = "tire" }, after = "exchange_blows" }`:     true,
		`modes.bout.round = [{ drop = "tire" }, { append = ["tire", { run = "tire" }] }]`: true,
		`state.entrant.body.choices = { append = "giant" }`:                               true,
		`state.game.seen = []`:     true,
		`options.position = true`:  true,
		`formulas.fatigue.is = 1`:  true,
		`remove = "rulings.mercy"`: true,

		`mode.bout.entrants = 2`:                                 false,
		`modes.bout.max_round = 3`:                               false,
		`modes.bout.round = [{ each = "tire", until = "true" }]`: false,
		`modes.bout.round = { apend = "tire" }`:                  false,
		`state.entrant.wounds = { default = 0, secret = "no" }`:  false,
		`state.entrant.at = { type = "square" }`:                 false,
		`board = { shape = "circle" }`:                           false,
		`include = ["nothing"]`:                                  false,
		`records.styles.gaul = 3`:                                false,
	} {
		text, path := "extends = 'ave-imperator'\n"+line, filepath.Join(t.TempDir(), "v.toml")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := ruleset.Open(disk.Files, path); (err == nil) != good || (validate(text) == nil) != good {
			t.Errorf("%s\nloader: %v\nschema: %v", line, err, validate(text))
		}
	}
}

func found(pattern, text string) []string {
	var names []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}

func TestDefinitionsHaveTheEnginesNames(t *testing.T) {
	sameNames(t, "globals", script.Globals, found(`(?m)^(?:function )?(\w+)(?:\(| =)`, hookAPI+hexWords()))
	piece, game, _ := strings.Cut(hookAPI, "@class Game")
	sameNames(t, "a piece's fields", state.NewSort("entrant").Names(), found(`@field (\w+)`, piece))
	sameNames(t, "the game's fields", state.NewSort("game").Names(), found(`@field (\w+)`, game))
}

// The checkout's own scripts are checked against this copy.
func TestHexDefinitionsAreFresh(t *testing.T) {
	if *update {
		if err := os.WriteFile("lua/hex.lua", []byte(hexWords()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if text, _ := os.ReadFile("lua/hex.lua"); string(text) != hexWords() {
		t.Error("lua/hex.lua is stale; run: go test ./cmd/internal/author/editor -update")
	}
}
