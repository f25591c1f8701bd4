package lang

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

func file(t testing.TB, tag, text string) *File {
	t.Helper()
	f, err := ParseFile(tag+".toml", tag, text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func values(pairs ...state.Value) *state.Record {
	r := &state.Record{}
	for i := 0; i < len(pairs); i += 2 {
		r.Add(pairs[i].(string), pairs[i+1])
	}
	return r
}

func TestIDsFlatten(t *testing.T) {
	f := file(t, "es_mx", `house_rule = "regla"
bear.the = "el oso"
"tiger.the" = "el tigre"
bear.gender = "m"
[banks]
one = "{Who} {n:0={a}|other=}"
other = "{who} {count}"
[banks.long]
other = ""
[ui]
yes = "sí"`)
	must.Print(t, f.Tag, "es-MX")
	must.Print(t, f.IDs, "[house_rule bear.the tiger.the bear.gender banks banks.long ui.yes]")
	banks := f.Messages["banks"]
	must.Print(t, fmt.Sprint(banks.Plural, banks.Place, banks.Placeholders()), "true es_mx.toml:5 [a count n who]")
}

func TestALoneOtherIsPlainText(t *testing.T) {
	f := file(t, "pl", "yes = { other = 'tak' }\n[tiger]\nother = 'tygrys'\n[tiger.the]\nother = 'ten tygrys'\n[hit]\none = ''\nother = ''")
	for id, plural := range map[string]bool{"yes": false, "tiger": false, "tiger.the": false, "hit": true} {
		must.Equal(t, f.Messages[id].Plural, plural)
	}
}

var broken = map[string]string{
	`x = "{who hits"`:                   `f:2: x: "{who hits" is not closed`,
	`x = "{n:one=a|other=b"`:            `is not closed`,
	`x = "who} hits"`:                   `a } closes no placeholder`,
	`x = "{quién} hits"`:                `"{quién}" is not a placeholder`,
	`x = "{}"`:                          `is not a placeholder`,
	`x = "{n:a|b}"`:                     `has a choice with no name`,
	`x = "{n:m=a|m=b}"`:                 `has the choice m twice`,
	`x = "{a:m={b:m={c}}}"`:             `nested too deep`,
	`x = 3`:                             `x: this is the number 3`,
	"[x]\none = 'a'":                    `f:2: x: the plural form "other" is missing`,
	"[x]\none = 'a'\nohter = 'b'":       `did you mean "other"?`,
	"[y]\nother = 'a'\n\nx = 'b'":       `f:5: the message "x" has slipped inside the plural table [y]; move it above`,
	"[y]\nother = 'a'\nx.the = 'b'":     `f:4: the message "x.the" has slipped`,
	"'y.the' = 'a'\ny.the = 'b'":        `f:3: y.the is defined twice, here and at line 2`,
	"[x]\none = '{'\nother = '{count}'": `f:3: x: `,
}

func TestFaultsLeaveTheGoodMessages(t *testing.T) {
	for text, want := range broken {
		f, err := ParseFile("f", "en", "good = 'fine'\n"+text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
		must.Print(t, f.Messages["good"] != nil && f.Messages["x"] == nil, "true")
	}
}

func TestAFileThatIsNotTOMLIsEmpty(t *testing.T) {
	f, err := ParseFile("f", "en", "x = “a”")
	must.Print(t, err != nil && len(f.IDs) == 0, "true")
}

func TestBuiltinFilesHaveNoFaults(t *testing.T) {
	must.Print(t, Tags([]Layer{Builtin()}), "[en es it]")
	for _, f := range Builtin() {
		text, _ := textfile.ReadFS(embedded, f.Name, f.Name)
		must.Print(t, len(file(t, f.Tag, text).IDs) > 0, "true")
	}
}

func FuzzMessage(f *testing.F) {
	for _, text := range []string{"{{{Who:the}}}", "{n:0=|one={Who:m=a|f=b}|other={n:+ }}", "{all:raw} {N:+}", "{a:m={b:m={c}}}"} {
		f.Add(text, 1)
	}
	f.Fuzz(func(t *testing.T, text string, n int) {
		parsed, _ := ParseFile("f", "la", "x = "+toml.Literal(text))
		who := vm.Identity{ID: "x2", Name: "x2", Kind: "x", Gender: "f"}
		got := New([]Layer{{parsed}}, nil, "la").Text("x", values("n", n, "who", who, "all", state.List{who, text, nil}))
		if len(got) > MaxText+len(cutMark) || !utf8.ValidString(got) || got != textfile.Plain(got) {
			t.Errorf("%q gives %q", text, got)
		}
	})
}
