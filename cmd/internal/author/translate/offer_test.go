package translate_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/internal/author/translate"
	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

func bundledRows(t *testing.T, name string) (ids []string, rows map[string]translate.Row) {
	options := translate.Options{Tag: "fr", From: "en", Path: filepath.Join(t.TempDir(), "fr.toml")}
	rows = map[string]translate.Row{}
	for _, row := range must.Get(translate.Open(disk.Files, must.Get(ruleset.Open(disk.Files, name)), options)).Rows() {
		ids, rows[row.ID] = append(ids, row.ID), row
	}
	return ids, rows
}

func TestOnlyWhatTheGameCanSayIsOffered(t *testing.T) {
	t.Parallel()
	ids, rows := bundledRows(t, "gladiatori")
	for _, id := range strings.Fields("lion lion.the secutor attack.gender cast.the open.the sword.f formula.gap ui.ask_card ui.win ui.web.start mode.exchange.entrants") {
		if slices.Contains(ids, id) {
			t.Errorf("%s is offered", id)
		}
	}
	last := -1
	for _, id := range strings.Fields("title mode.duel.entrants gaul gaul.the.f enters move attack mode.duel.win too_strong book.net") {
		at := slices.Index(ids, id)
		if at < last || at < 0 {
			t.Errorf("%s is lacking, or comes too soon", id)
		}
		last = at
	}
	for id, want := range map[string]string{
		"spear.the": " the spear", "retiarius.f": "retiaria", "stay": "? [stay] [follow]", "roll.drop": "Roll d6 for grip.",
		"flank": "on the flank +1", "closed": "helmet: closed", "field.loser_damage": "Loser's damage | Loser ends", "mode.duel": "Gladiatori · A duel",
	} {
		if got := rows[id].Sentence; !strings.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", id, got, want)
		}
	}
}

func TestEachBareWordOfABundledGameHasASentence(t *testing.T) {
	for _, name := range ruleset.Bundled() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ids, rows := bundledRows(t, name)
			for _, id := range ids {
				text := rows[id].Source["other"]
				if rows[id].Sentence == "" && id != "title" && !strings.HasPrefix(id, "ui.") && rows[id].Form != "aliases" && len(strings.Fields(text)) <= 3 && !strings.ContainsAny(text, "{.!?") {
					t.Errorf("%s = %q", id, text)
				}
			}
		})
	}
}

const hunt = `function hook.hunt(me)
  say("roars", { who = me })
  say("bites", { who = me, count = 2 })
  say("hurts", { part = "paw", pack = foes(me) })
end`

func hunting(t *testing.T) folder {
	f := newFolder(t)
	f.write("ruleset.toml", strings.Replace(rules, "entrants = 2", "entrants = 3", 1)+`sample = ["tiger", "tiger", "tiger"]
round = [{ each = "hunt" }]
max_rounds = 1
[records.parts]
paw = {}
tail = {}
`)
	f.write("scripts/hunt.lua", hunt)
	f.edit("lang/en.toml", "roars = ", "paw = 'paw'\ntail = 'tail'\nhurts = 'It hurts {pack} in the {part}.'\nroars = ")
	return f
}

func TestAFormIsOfferedToTheNamesThatCanTakeIt(t *testing.T) {
	f := hunting(t)
	f.write("lang/fr.toml", "hurts = '{pack}: mal {part:a}.'\nroars = 'Peur {who:de}.'\n")
	f.update("fr")
	f.has("lang/fr.toml", `"paw.a" = ""`, `"tail.a" = ""`, `"tail.gender" = ""`, `"tiger.de" = ""`, `"tiger.de.f" = ""`, `"ui.named.de" = ""`)
	for _, id := range []string{"tiger.a", "paw.de", "paw.the", "paw.f", "ui.named.a"} {
		if strings.Contains(f.read("lang/fr.toml"), `"`+id+`" =`) {
			t.Errorf("%s is offered", id)
		}
	}
}

func TestAListIsPreviewedAsAList(t *testing.T) {
	f := hunting(t)
	f.write("lang/fr.toml", `"ui.and" = "et"
hurts = "{Pack} ont mal."
"ui.win" = "{Who} {count:one=gagne|other=gagnent}."`)
	var texts []string
	for _, preview := range f.open("fr").Previews() {
		texts = append(texts, preview.Texts...)
	}
	for _, want := range []string{"Marco et Hugo ont mal.", "Livia et Rosa ont mal.", "Marco gagne.", "Marco et Hugo gagnent."} {
		if !slices.Contains(texts, want) {
			t.Errorf("no %q in %q", want, texts)
		}
	}
}
