package translate_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/internal/author/translate"
	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

const rules = `format = 1
[records.beasts]
tiger = {}
[modes.hunt]
entrants = 2
kinds = "beasts"
`

const english = `tiger = "tiger"
roars = "{Who:the} roars."
story = """
First.

Second."""

[bites]
one = "{who} bites once."
other = "{who} bites {count} times."
`

type folder struct {
	*testing.T
	dir string
}

func newFolder(t *testing.T) folder {
	f := folder{t, filepath.Join(t.TempDir(), "game")}
	f.write("ruleset.toml", rules)
	f.write("lang/en.toml", english)
	return f
}

func (f folder) write(name, text string) {
	if err := disk.Files.Replace(filepath.Join(f.dir, name), text, nil); err != nil {
		f.Fatal(err)
	}
}

func (f folder) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(f.dir, name))
	return string(data)
}

func (f folder) edit(name, old, now string) {
	f.Helper()
	f.has(name, old)
	f.write(name, strings.Replace(f.read(name), old, now, 1))
}

func (f folder) has(name string, wanted ...string) {
	f.Helper()
	for _, want := range wanted {
		if !strings.Contains(f.read(name), want) {
			f.Fatalf("%s lacks %q:\n%.3000s", name, want, f.read(name))
		}
	}
}

func (f folder) open(tag string) *translate.Translation {
	f.Helper()
	loaded, err := ruleset.Open(disk.Files, f.dir)
	if err != nil {
		f.Fatal(err)
	}
	translation, err := translate.Open(disk.Files, loaded, translate.Options{Tag: tag})
	if err != nil {
		f.Fatal(err)
	}
	return translation
}

// update also holds that a second run changes nothing.
func (f folder) update(tag string) translate.Progress {
	f.Helper()
	progress, err := f.open(tag).Update()
	first := f.read("lang/" + tag + ".toml")
	again, errAgain := f.open(tag).Update()
	if err != nil || errAgain != nil {
		f.Fatal(err, errAgain)
	}
	must.Equal(f.T, f.read("lang/"+tag+".toml"), first)
	must.Equal(f.T, again, progress)
	return progress
}

func TestANewFile(t *testing.T) {
	f := newFolder(t)
	progress := f.update("pl")
	must.Equal(t, progress.Rules, translate.Tally{Total: 4})
	must.Equal(t, progress.Unnamed, []string{"title", "mode.hunt", "table.beasts"})
	f.has("lang/pl.toml", "#| en: {Who:the} roars.\n#| placeholders: {who}\nroars = \"\"\n", `"tiger.the" = ""`, `"tiger.gender" = ""`)
	text := f.read("lang/pl.toml")
	if !strings.Contains(text, "[bites]\none = \"\"\nfew = \"\"\nmany = \"\"\nother = \"\"\n") {
		t.Errorf("the file lacks the Polish plural forms:\n%s", text[len(text)-200:])
	}
}

const byHand = `# Made by hand.
tiger = 'tigre'   # feminine

# Two lines of mine.
# Another.
story = """
#| Not a note.

[not_a_header]"""
"my.own" = "kept"

[bites]
# inside
one = "{who} morde."
other = "{who} morde {count} volte."
# The end.
`

func TestEveryLineIsKept(t *testing.T) {
	for name, text := range map[string]string{
		"plain": byHand, "Notepad": "\uFEFF" + strings.ReplaceAll(byHand, "\n", "\r\n"), "no last line end": strings.TrimSpace(byHand),
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.write("lang/it.toml", text)
			progress := f.update("it")
			must.Equal(t, progress.Rules, translate.Tally{Done: 3, Total: 4})
			must.Equal(t, progress.Engine, translate.Tally{})
			rest := strings.Split(f.read("lang/it.toml"), "\n")
			for line := range strings.SplitSeq(strings.TrimSpace(byHand), "\n") {
				at := slices.Index(rest, line)
				if at < 0 {
					t.Fatalf("%q is lost or out of order:\n%s", line, f.read("lang/it.toml"))
				}
				rest = rest[at+1:]
			}
		})
	}
}

func translated(t *testing.T) folder {
	f := newFolder(t)
	f.update("it")
	f.edit("lang/it.toml", `roars = ""`, "# Loud.\n"+`roars = "{Who:the} ruggisce."`)
	f.edit("lang/en.toml", "roars.", "growls.")
	must.Equal(t, f.update("it").Changed, []string{"roars"})
	f.has("lang/it.toml", "# Loud.\n#| CHANGED", "#| it was en: {Who:the} roars.\n#| en: {Who:the} growls.")
	return f
}

func TestAChangedSourceIsFlaggedUntilItIsDealtWith(t *testing.T) {
	for name, deal := range map[string]func(folder){
		"mended":        func(f folder) { f.edit("lang/it.toml", "ruggisce", "ringhia") },
		"flag deleted":  func(f folder) { f.edit("lang/it.toml", flagLine(f), "") },
		"source undone": func(f folder) { f.edit("lang/en.toml", "growls.", "roars.") },
	} {
		t.Run(name, func(t *testing.T) {
			f := translated(t)
			must.Equal(t, f.update("it").Rules.Done, 0)
			deal(f)
			progress := f.update("it")
			must.Equal(t, progress.Changed, []string{})
			must.Equal(t, progress.Rules.Done, 1)
		})
	}
}

func flagLine(f folder) string {
	_, rest, _ := strings.Cut(f.read("lang/it.toml"), "#| CHANGED")
	line, _, _ := strings.Cut(rest, "\n")
	return "#| CHANGED" + line + "\n"
}

func TestAnEmptyLineAmongTheNotesHidesNoChange(t *testing.T) {
	f := translated(t)
	f.edit("lang/it.toml", "\nroars = ", "\n\n# Later.\nroars = ")
	must.Equal(t, f.update("it").Changed, []string{"roars"})
}

func TestMessagesComeAndGo(t *testing.T) {
	f := translated(t)
	f.edit("lang/en.toml", "roars = ", "snarls = ")
	progress := f.update("it")
	must.Equal(t, progress.Unused, []string{"roars"})
	f.has("lang/it.toml", "# Loud.\n#| UNUSED", `roars = "{Who:the} ruggisce."`)
	file, err := lang.ParseFile("it", "it", f.read("lang/it.toml"))
	if err != nil || file.Messages["snarls"] == nil {
		t.Fatalf("the new message is not on its own: %v", err)
	}
	f.edit("lang/en.toml", "snarls = ", "roars = ")
	must.Equal(t, f.update("it").Changed, []string{"roars"})
}

func TestAVariantHoldsOnlyWhatItsParentCannotGive(t *testing.T) {
	parent := newFolder(t)
	parent.write("scripts/hunt.lua", `function hook.hunt(me) say("roars", {who = me}) say("bites", {who = me, count = 2}) end`)
	parent.write("lang/it.toml", "tiger = \"tigre\"\nroars = \"{Who:the} ruggisce.\"\n")
	f := folder{t, filepath.Join(parent.dir, "..", "variant")}
	f.write("ruleset.toml", "format = 1\nextends = \"../game\"\n")
	f.write("lang/en.toml", "roars = \"{Who:the} purrs.\"\n")
	must.Equal(t, f.update("it").Missing, []string{"roars", "bites"}) // nothing tells the story
}

func TestFormsThatTheTranslatorInventsAreOffered(t *testing.T) {
	f := newFolder(t)
	f.write("lang/de.toml", `roars = "Man hört {who:den}."`)
	f.update("de")
	f.has("lang/de.toml", `"tiger.den" = ""`)
}

func TestANameMayBeginOtherIDs(t *testing.T) {
	f := newFolder(t)
	f.write("lang/en.toml", "hook = 'hook'\n'hook.the' = 'the hook'\n'field.gender' = 'sex'\n")
	must.Equal(t, f.update("it").Missing, []string{"hook", "field.gender"})
}

func TestSlipsAreNotDone(t *testing.T) {
	f := newFolder(t)
	f.write("lang/pl.toml", "roars = \"{Kto} ryczy.\"\n[bites]\none = \"{who}\"\nother = \"{who} {count}\"\n")
	progress := f.update("pl")
	must.Equal(t, progress.Rules.Done, 0)
	for _, want := range []string{"roars: the original has no {kto}; use one of {who}", `bites: the plural form "few" is missing`} {
		if !strings.Contains(strings.Join(progress.Slips, "\n"), want) {
			t.Errorf("no %q in %q", want, progress.Slips)
		}
	}
}

func TestAClashLeavesTheFileAlone(t *testing.T) {
	f := newFolder(t)
	const text = "tiger.the = \"la tigre\"\n"
	f.write("lang/it.toml", text)
	if _, err := f.open("it").Update(); err == nil || !strings.Contains(err.Error(), "in quotes") {
		t.Errorf("got %v", err)
	}
	must.Equal(t, f.read("lang/it.toml"), text)
}

func TestPreview(t *testing.T) {
	f := newFolder(t)
	f.write("lang/pl.toml", "[bites]\none = \"{who:m=on|f=ona} raz\"\nfew = \"{count} razy\"\nmany = \"{count} razy!\"\nother = \"?\"\n")
	must.Equal(t, f.open("pl").Previews(), []translate.Preview{{ID: "bites", Texts: []string{"on raz", "2 razy", "5 razy!", "ona raz"}}})
}

func TestABundledTranslationIsCopiedWhole(t *testing.T) {
	for _, name := range []string{"ave-imperator", "gladiatori"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			loaded, err := ruleset.Open(disk.Files, name)
			if err != nil {
				t.Fatal(err)
			}
			f, texts := folder{t, t.TempDir()}, []string{}
			for range 2 {
				translation, err := translate.Open(disk.Files, loaded, translate.Options{Tag: "es", From: "it", Path: filepath.Join(f.dir, "es.toml")})
				if err != nil {
					t.Fatal(err)
				}
				progress, err := translation.Update()
				if err != nil || progress.Rules.Done == 0 || len(progress.Slips)+len(progress.Changed) > 0 {
					t.Fatalf("%+v: %v", progress, err)
				}
				texts = append(texts, f.read("es.toml"))
			}
			must.Equal(t, texts[1], texts[0])
		})
	}
}

func TestTextTypedOverASourceIsKept(t *testing.T) {
	for _, typed := range []string{"#| en: Il rugit.", "#| fr: Il rugit.", "#| Il rugit.", "#| en: {Who:the} roars. Il rugit."} {
		f := newFolder(t)
		f.update("fr")
		f.edit("lang/fr.toml", "#| en: {Who:the} roars.", typed)
		if slips := f.update("fr").Slips; len(slips) != 1 || !strings.Contains(slips[0], "roars: a text was typed in a #| line") {
			t.Errorf("%s: got %v", typed, slips)
		}
		f.has("lang/fr.toml", "Il rugit.\n#| en: {Who:the} roars.\n")
	}
}

func TestANewSourceIsNotTakenForTypedText(t *testing.T) {
	f := newFolder(t)
	f.update("fr")
	f.edit("lang/en.toml", "roars.", "growls.")
	if slips := f.update("fr").Slips; len(slips) > 0 || strings.Contains(f.read("lang/fr.toml"), "} roars.") {
		t.Errorf("the old source is kept: %v", slips)
	}
}

func TestTranslatedKeysAreSlips(t *testing.T) {
	f := newFolder(t)
	f.write("lang/fr.toml", `roars = "{Who:le} {who:h=rugit|tiger=feule}."`)
	slips := strings.Join(f.update("fr").Slips, "\n")
	if !strings.Contains(slips, `never "h"`) || !strings.Contains(slips, `form "le"`) || strings.Contains(slips, "tiger") {
		t.Error(slips)
	}
}
