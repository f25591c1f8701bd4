package check_test

import (
	"flag"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"lanista/cmd/internal/author/check"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/author/translate"
	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

var update = flag.Bool("update", false, "write each want file again; read the changes before keeping them")

func findings(t *testing.T, home ruleset.Home) (*check.Report, string) {
	t.Helper()
	report, err := check.Ruleset(home, check.Extras{})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, finding := range report.Findings {
		text.WriteString(finding.String() + "\n")
	}
	return report, text.String()
}

// Each archive holds small rulesets. Beside one that is to be checked is a file called want, with all that is found.
func TestBrokenRulesets(t *testing.T) {
	folder, _ := filepath.Abs("../../../../testdata/broken")
	archives, _ := filepath.Glob(filepath.Join(folder, "*.txtar"))
	if len(archives) == 0 {
		t.Fatal("there are no archives")
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive := unpack(t, name)
			for i, file := range archive.Files {
				if path.Base(file.Name) != "want" {
					continue
				}
				home, err := ruleset.Find(disk.Files, path.Dir(file.Name))
				if err != nil {
					t.Fatal(err)
				}
				_, got := findings(t, home)
				if diff := cmp.Diff(string(file.Data), got); diff != "" && !*update {
					t.Errorf("%s (-want +got):\n%s", file.Name, diff)
				}
				archive.Files[i].Data = []byte(got)
			}
			if *update {
				if err := os.WriteFile(name, txtar.Format(archive), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func unpack(t *testing.T, name string) *txtar.Archive {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if t.Chdir(t.TempDir()); err == nil {
		err = os.CopyFS(".", files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func TestBundledRulesetsPass(t *testing.T) {
	t.Parallel()
	for _, name := range append(ruleset.Bundled(), "../../../../testdata/pig", "../../../../testdata/sharp-trident.toml") {
		t.Run(path.Base(name), func(t *testing.T) {
			t.Parallel()
			home, _ := ruleset.Find(disk.Files, name)
			report, text := findings(t, home)
			if name == "ludi-munera" && len(report.Findings) == 1 && strings.Contains(text, "note: matrix.matchups: lion v bear is -1") {
				return // the source prints it so
			}
			if text != "" || name == "ludi-munera" || report.Games == 0 {
				t.Errorf("after %d games:\n%s", report.Games, text)
			}
		})
	}
}

func TestExampleVariants(t *testing.T) {
	t.Parallel()
	mains, _ := filepath.Glob("../../../../docs/examples/*/" + ruleset.MainFile)
	if len(mains) < 3 {
		t.Fatalf("found only %v", mains)
	}
	for _, main := range mains {
		t.Run(filepath.Base(filepath.Dir(main)), func(t *testing.T) {
			t.Parallel()
			home, _ := ruleset.Find(disk.Files, filepath.Dir(main))
			if report, text := findings(t, home); report.Errors() > 0 {
				t.Error(text)
			}
			cases, _ := suite.Of(home)
			if len(cases) == 0 {
				t.Error("there are no tests")
			}
			var runner suite.Runner
			for _, c := range cases {
				if err := runner.Run(c).Err; err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func TestEveryIDThatTranslateOffersIsKnown(t *testing.T) {
	rules, err := ruleset.Open(disk.Files, "../../../../docs/examples/shoal")
	if err != nil {
		t.Fatal(err)
	}
	rules.Book = nil // with chapters, no hook's comment is offered
	path := filepath.Join(t.TempDir(), "fr.toml")
	must.Get(must.Get(translate.Open(disk.Files, rules, translate.Options{Tag: "fr", Path: path, All: true})).Update())
	var text strings.Builder
	for _, id := range must.Get(lang.ParseFile(path, "fr", string(must.Get(os.ReadFile(path))))).IDs {
		text.WriteString(toml.Line(id, "-") + "\n")
	}
	loose, err := lang.ParseFile("fr.toml", "fr", text.String())
	report, _ := check.Ruleset(rules.Home, check.Extras{Loose: loose, LooseFault: err, Unplayed: true})
	for _, id := range []string{"hook.sail", "formula.share", "sort.shoal", "credits", "table.catch.key"} {
		if loose.Messages[id] == nil {
			t.Errorf("%s is not offered", id)
		}
	}
	if report.Errors() > 0 {
		t.Error(report.Findings)
	}
}
