package translate_test

import (
	"strings"
	"testing"

	"lanista/cmd/internal/author/translate"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/lang"
)

func plain(text, over string) translate.Edit {
	return translate.Edit{Text: translate.Forms{"other": text}, Over: translate.Forms{"other": over}}
}

func (f folder) save(tag string, edits map[string]translate.Edit) map[string]error {
	f.Helper()
	translation := f.open(tag)
	refused := must.Get(translation.Edit(edits))
	f.write("lang/"+tag+".toml", translation.Text())
	return refused
}

func (f folder) row(tag, id string) translate.Row {
	for _, row := range f.open(tag).Rows() {
		if row.ID == id {
			return row
		}
	}
	f.Fatalf("there is no row %s", id)
	return translate.Row{}
}

func TestAnEditChangesOnlyItsMessage(t *testing.T) {
	for name, text := range map[string]string{
		"by hand":      byHand,
		"as in tables": "# Made by hand.\n[tiger]\nother = 'tigre'   # feminine\n[story]\nother = 'C'\n[bites]\n# inside\nother = '{who} morde {count} volte.'\none = 'x'\n# The end.\n",
		"in braces":    "# Made by hand.\ntiger = { other = 'tigre' }   # feminine\n# inside\nbites = { one = 'x', other = '{who} morde {count} volte.' }\n# The end.\n",
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.write("lang/it.toml", text)
			edits := map[string]translate.Edit{"tiger.the": plain(`la "tigre" # \`, "")}
			for id, text := range map[string]translate.Forms{"tiger": {"other": "tigrona"}, "story": {"other": "Uno.\n\n#| Due."}, "bites": {"one": "{who} azzanna."}} {
				edits[id] = translate.Edit{Text: text, Over: f.row("it", id).Text}
			}
			must.Equal(t, len(f.save("it", edits)), 0)
			f.has("lang/it.toml", "# Made by hand.\n", "   # feminine\n", "# inside\n", "# The end.\n")
			file := must.Get(lang.ParseFile("it", "it", f.read("lang/it.toml")))
			for id, edit := range edits {
				for form, want := range edit.Text {
					must.Equal(t, file.Messages[id].Forms[form], want)
				}
			}
			must.Equal(t, file.Messages["bites"].Forms["other"], "{who} morde {count} volte.")
			saved := f.read("lang/it.toml")
			must.Equal(t, f.update("it").Changed, []string{})
			must.Equal(t, f.read("lang/it.toml"), saved)
		})
	}
}

func TestAnEditThatWouldBreakTheFileOrLoseATextIsLeftOut(t *testing.T) {
	f := newFolder(t)
	f.write("lang/it.toml", "tiger = 'tigre'\n")
	edits := map[string]translate.Edit{"tiger": plain("gatto", ""), "roars": plain("{Who ruggisce", ""), "story": plain("Fine.", ""), "gone": plain("x", "")}
	rows, tried := f.open("it").Try(edits)
	refused := f.save("it", edits)
	must.Equal(t, len(rows), 1)
	must.Print(t, tried, "map[gone:the rules no longer have this message roars:\"{Who ruggisce\" is not closed; add the }, or write {{ for a brace tiger:"+translate.ErrOvertaken.Error()+"]")
	must.Equal(t, len(refused), 3)
	f.has("lang/it.toml", "tiger = 'tigre'", `roars = ""`, `story = "Fine."`)
}

func TestWhatIsTriedHasItsExamplesAndSlips(t *testing.T) {
	rows, _ := hunting(t).open("it").Try(map[string]translate.Edit{
		"roars": plain("{Who} è {who:m=stanco|f=stanca}.", ""), "bites": {Text: translate.Forms{"one": "{qui}", "other": "{who} {count}"}}})
	must.Equal(t, rows[0].Examples, []string{"Marco è stanco.", "Livia è stanca."})
	must.Equal(t, len(rows[0].Slips), 0)
	must.Equal(t, rows[1].Slips, []translate.Slip{{Text: "nothing supplies {qui}; use one of {who}, {count}"}})
}

func TestAChangedMessageIsSettledBySavingIt(t *testing.T) {
	f := translated(t)
	row := f.row("it", "roars")
	must.Equal(t, row.Was, "{Who:the} roars.")
	f.save("it", map[string]translate.Edit{"tiger": plain("tigre", "")})
	must.Equal(t, f.row("it", "roars").Was, row.Was)
	f.save("it", map[string]translate.Edit{"roars": {Text: row.Text, Over: row.Text}})
	must.Equal(t, f.row("it", "roars").Was, "")
	f.has("lang/it.toml", "# Loud.\n#| en: {Who:the} growls.")
}

func TestAParentsTranslationIsShownAndCanBeMended(t *testing.T) {
	parent := hunting(t)
	parent.write("lang/it.toml", "tiger = 'tigre'\nroars = '{Who} ruggisce.'\n")
	f := folder{t, parent.dir + "-variant"}
	f.write("ruleset.toml", "format = 1\nextends = \"../game\"\n")
	f.write("lang/en.toml", "roars = '{Who} purrs.'\n")
	must.Equal(t, f.row("it", "roars").Was, "{Who:the} roars.")
	f.save("it", map[string]translate.Edit{"tiger": plain("tigrona", "tigre")})
	f.has("lang/it.toml", `tiger = "tigrona"`)
	if strings.Contains(parent.read("lang/it.toml"), "tigrona") {
		t.Error("the parent is changed")
	}
}
