package entry_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"lanista/cmd/trial"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func regatta(t *testing.T) *ruleset.Ruleset {
	t.Helper()
	rules, err := ruleset.Load(ruleset.Home{Name: "regatta", Files: fstest.MapFS{
		"ruleset.toml": {Data: []byte(`format = 1
[state.entrant]
owner = ""
email = { default = "", secret = true }
votes = 0
plan = { default = "safe", choices = ["safe", "bold"], aliases = { 1 = "safe", 2 = "bold" }, secret = true }
final_plan = { default = "safe", choices = ["safe", "bold"] }
paid_up = false
sunk = { default = false, entry = false }
[records.boats]
yawl = { sails = 2 }
ketch = { sails = 3 }
[modes.race]
entrants = "1-9"
kinds = "boats"
[entry_rules.one_each]
require = "me.owner == '' || count(entrants, .owner == me.owner) == 1"
`)},
		"lang/en.toml": {Data: []byte(`one_each = "{who} has an owner with two boats."` + "\n" + `"field.owner" = "=owner"`)},
		"lang/es.toml": {Data: []byte("yawl = \"yola\"\nbold = \"audaz\"\n\"field.plan\" = \"táctica\"\n\"field.votes\" = \"votos\"")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// read returns the entrants in brief, or else the faults.
func read(rules *ruleset.Ruleset, name, data string) string { return readFor(rules, "", name, data) }

func readFor(rules *ruleset.Ruleset, mode, name, data string) string {
	file, err := entry.ParseFile(rules, mode, name, []byte(data))
	if err != nil {
		return err.Error()
	}
	setup, err := entry.Setup(rules, mode, file.Rows)
	if file.Faults.Add(err); file.Faults != nil {
		return entry.WithBrokenRules(setup, file.Faults).Error()
	}
	var brief []string
	for _, e := range setup.Entrants {
		brief = append(brief, e.Name+" "+e.Kind+" "+state.Format(e.Fields))
	}
	return strings.Join(brief, "\n")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const want = `Ada yawl { plan = "bold", votes = 1200 }`
	utf16 := "\xff\xfe" + strings.Join(strings.Split("name\tkind\tplan\tvotes\r\nAda\tyawl\tbold\t1200\r\n", ""), "\x00") + "\x00"
	rules := regatta(t)
	for name, data := range map[string]string{
		"plain.csv":     "name,kind,plan,votes\nAda,yawl,bold,1200",
		"utf16.txt":     utf16,
		"spanish.csv":   "\uFEFFNombre;Tipo;TACTICA;Votos\r\n Ada ;Yola;Audaz;1.200\r\n;;;\r\n",
		"sep.csv":       "sep=|\nname|kind|plan|votes\nAda|yawl|2|1 200,00",
		"title.csv":     "Name of the regatta: Spring, 2020\n\n,name,kind,plan,votes\n\n7,Ada,yawl,2.0,1.2E+03",
		"extras.csv":    "Timestamp,name,kind,Notes,plan,votes,#vote\n1/2/2020,Ada,yawl,\"one\ntwo, \"\"three\"\"\",bold,1200,x",
		"ragged.csv":    "name,kind,plan,votes,owner,,\nAda,yawl,bold,1200\nname,kind,plan,votes,owner",
		"repeated.csv":  "name,kind,plan,plan,votes\nAda,yawl,,bold,1200",
		"questions.csv": "What is her name?,Boat,Your plan (not the final plan) *,How many votes?\nAda,yawl,2 - Bold (+1),1200",
		"comment.csv":   "name,kind,plan,votes\n# Bea,ketch,safe,1\nAda,yawl,bold,1200",
		"list.toml":     "title = 'Spring'\n[[entrant]]\nName = 'Ada'\nkind = 'Yawl'\nplan = 2\nvotes = 1200",
		"plural.toml":   "[[Entrants]]\nname = 'Ada'\nkind = 'yawl'\nplan = 'bold'\nvotes = '1200'\nnotes = 'x'",
		"named.toml":    "[entrants.Ada]\nkind = 'yawl'\nplan = 'bold'\nvotes = 1200",
	} {
		if got := read(rules, name, data); got != want {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestWhatIsReadAndRefused(t *testing.T) {
	rules := regatta(t)
	for data, want := range map[string]string{
		"kind,Plan for the final,Owner's name,E-mail address\nyawl,bold,Al,a@b.c": `{ final_plan = "bold", owner = "Al", email = "a@b.c" }`,
		"kind,owner,Owner's e-mail\nyawl,Al,a@b.c":                                `{ owner = "Al", email = "a@b.c" }`,
		"name,kind,paid up\nAda \"Fast\" Lee,yawl,X":                              `Ada "Fast" Lee yawl { paid_up = true }`,
		"name,kind\n'=1+1,yawl":                                                   "=1+1 yawl",
		"kind,owner\nyawl,Al  Roy\nketch,al roy":                                  `ketch { owner = "Al Roy" }`,
		"kind,vots\nyawl,1":                                                       `e.csv:1: the column "vots" is not a field; did you mean "votes"?`,
		"kind,Your plans\nyawl,1":                                                 `did you mean "plan"?`,
		"kind,own\nyawl,Al":                                                       `did you mean "owner"?`,
		"kind,Owner's e-mail\nyawl,a@b.c":                                         "could be owner or email",
		"kind,plan,plan\nyawl,safe,bold":                                          "e.csv:2: the columns",
		"kind,plan\nyawl,1 - bold":                                                "e.csv:2: plan cannot be",
		"kind,votes\nyawl,1.000":                                                  "thousands or for decimals",
		"kind,owner\nyawl,Roy, Al":                                                "e.csv:2: this row has 3 cells",
		"kind,owner\nyawl,\"Al\nketch,Bo":                                         "e.csv:2: a cell starts with",
		"Ada,yawl\nname,kind\nBea,ketch":                                          "e.csv:1: this entrant stands above",
		"Ada,yawl\nBea,ketch":                                                     "no row names the columns",
		"name,votes\nAda,1":                                                       "no column gives each entrant's kind",
		"name,kind\n":                                                             "there are no entrants",
		"kind\n" + strings.Repeat("yawl\n", 100_000):                              "too many rows",
	} {
		if got := read(rules, "e.csv", data); !strings.Contains(got, want) {
			t.Errorf("%.60q gives %s, want %s", data, got, want)
		}
	}
}

func TestEveryBadRowIsReportedAtOnce(t *testing.T) {
	got := read(regatta(t), "e.csv", "name,kind,owner,votes,notes\nAda,yawl,Al,1,\"a\nb\"\nBea,ketch,AL,2\nCal,raft,Cy,3\nDot,yawl,Di,many\n")
	lines := strings.Split(got, "\n")
	wants := []string{"2: Ada has an owner", "4: Bea has an owner", "5: there is no kind", "6: votes must be"}
	for i, want := range wants {
		if len(lines) != len(wants) || !strings.HasPrefix(lines[i], "e.csv:"+want) {
			t.Fatalf("line %d is not %q:\n%s", i+1, want, got)
		}
	}
}

func TestBlankSheetHoldsNoFormulaOrFieldOfPlay(t *testing.T) {
	rules := regatta(t)
	words, _ := rules.Words([]string{"en"})
	sheet := entry.Blank(rules, rules.Modes[0], words, "=Regatta")
	if !strings.HasPrefix(sheet, "'=Regatta") || !strings.HasSuffix(sheet, "\nname,kind,'=owner,email,votes,plan,final_plan,paid_up\n") {
		t.Error(sheet)
	}
	if got := read(rules, "e.csv", sheet+"Ada,yawl,Al"); got != `Ada yawl { owner = "Al" }` {
		t.Error(got)
	}
}

func TestBundledSheetsReadBack(t *testing.T) {
	for _, name := range ruleset.Bundled() {
		rules, err := ruleset.Open(trial.Files, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, mode := range rules.Modes {
			for _, tag := range rules.Languages() {
				words, _ := rules.Words([]string{tag})
				row := "Ada"
				if kinds := mode.Entrant.Kinds; kinds != nil {
					row = fmt.Sprint(row, words.Name("ui.entries_separator"), words.Name(kinds.Keys[0]))
				}
				if mode.Inner {
					continue
				}
				file, err := entry.ParseFile(rules, mode.Name, "e.csv", []byte(entry.Blank(rules, mode, words, "Title")+row))
				if err != nil || file.Faults != nil || file.Notes != nil || len(file.Rows) != 1 {
					t.Errorf("%s %s %s: %v %+v", name, mode.Name, tag, err, file)
				}
			}
		}
	}
}
