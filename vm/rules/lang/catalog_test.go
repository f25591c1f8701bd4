package lang

import (
	"fmt"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/hex"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

func TestChoosingALanguage(t *testing.T) {
	var layer Layer
	for _, tag := range []string{"en", "es", "es-MX", "pt-BR", "la", "elvish"} {
		layer = append(layer, file(t, tag, ""))
	}
	for want, tag := range map[string]string{
		"es_MX.UTF-8": "es-MX", "ES-ar": "es", "fr it es": "es", "pt": "pt-BR", "Elvish": "elvish", "it": "la", "C": "la", "": "la",
	} {
		must.Print(t, New([]Layer{layer}, strings.Fields(want), "la").Tag(), tag)
	}
	must.Print(t, New(nil, []string{"it_IT"}, "").Tag(), "it")
}

func TestFallbackAndLayers(t *testing.T) {
	parent := Layer{
		file(t, "es-MX", "a = 'mx'\nb = ''"), file(t, "es", "a = 'es'\nb = 'es'\nc = 'es'\nd = 'es'"),
		file(t, "it", "d = 'it'\ne = 'it'"), file(t, "en", "e = 'en'\nf = 'en'"),
	}
	variant := Layer{file(t, "es", "b = ''\nc = 'variant'"), file(t, "it", "d = 'variant'")}
	c := New([]Layer{parent, variant}, []string{"es-MX"}, "it")
	for id, want := range map[string]string{"a": "mx", "b": "es", "c": "variant", "d": "es", "e": "it", "f": "en", "g": "g", "ui.and": "y"} {
		must.Print(t, c.Name(id), want)
		must.Print(t, c.Has(id), fmt.Sprint(id != "g"))
	}
	_, tag := c.Lookup("e")
	must.Print(t, tag, "it")
}

func TestPluralsFollowTheLanguageOfTheMessage(t *testing.T) {
	const forms = "[x]\none = 'one'\nfew = 'few'\nmany = ''\nother = 'other'"
	for tag, want := range map[string]string{
		"en": "other one one other other other", "la": "other one one other other other", "elvish": "other one one other other other",
		"fr": "one one one other other one", "ru": "other one one few one other", "ja": "other other other other other other",
	} {
		c := New([]Layer{{file(t, tag, forms), file(t, "pl", "")}}, []string{"pl"}, tag)
		var got []string
		for _, count := range []state.Value{0, 1, -1, 3, 21, 1.5} {
			got = append(got, c.Text("x", values("count", count)))
		}
		must.Print(t, strings.Join(got, " "), want)
	}
	must.Print(t, fmt.Sprint(PluralForms("la"), PluralForms("pl"), PluralForms("ja")), "[one other] [one few many other] [other]")
}

const italian = `
tiger = "tigre"
"tiger.the" = "la tigre"
"tiger.gender" = "f"
"wolf.gender" = "f"
lion = "leone"
"lion.the" = "il leone"
"lion.f" = "leonessa"
"lion.the.f" = "la leonessa"
shield = "scudo"
hit = "{who} colpisce"
`

func catalog(t *testing.T, message string) *Catalog {
	t.Helper()
	english := file(t, "en", "shield = 'shield'\n'shield.the' = 'the shield'\nwolf = 'wolf'\n'wolf.the' = 'the wolf'")
	return New([]Layer{{english, file(t, "it", italian+"x = "+toml.Literal(message))}}, []string{"it"}, "en")
}

func TestPlaceholders(t *testing.T) {
	const hurt = "{V:the} è {v:m=ferito|f=ferita}"
	tiger, own := vm.Identity{ID: "tiger", Name: "tiger", Kind: "tiger"}, vm.Identity{ID: "de Rosa", Name: "de Rosa", Kind: "lion", Gender: "f"}
	for _, c := range []struct {
		message string
		value   state.Value
		want    string
	}{
		{hurt, tiger, "La tigre è ferita"},
		{hurt, "tiger", "La tigre è ferita"},
		{hurt, vm.Identity{Name: "lion2", Kind: "lion"}, "Il leone 2 è ferito"},
		{hurt, vm.Identity{Kind: "lion", Gender: "f"}, "La leonessa è ferita"},
		{hurt, own, "de Rosa è ferita"},
		{hurt, vm.Identity{Name: "tiger", Kind: "lion"}, "tiger è ferito"},
		{hurt, vm.Identity{ID: "item:3", Kind: "axe"}, "Item:3 è ferito"},
		{hurt, "shield", "Scudo è ferito"},
		{hurt, "wolf", "The wolf è ferito"},
		{"{v} {v:raw}", vm.Identity{ID: "lion", Kind: "lion", Gender: "f"}, "leonessa lion"},
		{"campion{v:f=essa}", "lion", "campion"},
		{"{V:the}: {v:m=vivi|f=vive}, {v:one=vince|other=vincono}", state.List{own, tiger}, "de Rosa e la tigre: vive, vincono"},
		{"{V}", state.List{"shield", 2, true}, "Scudo, 2 e sì"},
		{"{v}", values("shield", 1, "helmet", -1), "scudo +1, helmet -1"},
		{"{v} {v:+} {v:+ }", 2, "2 +2 + 2"},
		{"{v} {v:+} {v:+ }", -1, "-1 -1 − 1"},
		{"{v:0=niente|one=un punto|other={v} punti}", 0, "niente"},
		{"{v:0=niente|one=un punto|other={v} punti}", 1, "un punto"},
		{"{v:0=niente|one=un punto|other={v} punti}", 2.5, "2.5 punti"},
		{"{v:un=ferita|altro=ferite}", 2, "ferite"},
		{"{v:0=niente|1=uno}", 5, "5"},
		{"hit{v:one=s}", 2, "hit"},
		{"a{v:true=|false= no}", true, "a"},
		{"{V:true=|false=¡no!}", false, "¡No!"},
		{"{v:sword=taglia|other={V:raw}}", "shield", "Shield"},
		{"{v:sword=taglia|other={V:raw}}", "sword", "taglia"},
		{"{V}a {{{v}}} {Missing:the} a|b", nil, "a {} {Missing:the} a|b"},
		{"{v}", hex.Hex{Q: 1, R: 2}, hex.Hex{Q: 1, R: 2}.String()},
		{"{v}", "hit", "hit"},
		{"{v}", "{v}\x1b[2J", "{v}\uFFFD[2J"},
	} {
		must.Print(t, catalog(t, c.message).Text("x", values("v", c.value)), c.want)
	}
}

func TestParts(t *testing.T) {
	c := catalog(t, "{{ {Who} fa {n:one=poco|other={n} punti}.")
	given := values("who", "lion", "n", 3)
	must.Print(t, fmt.Sprintf("%q", c.Parts("x", given)), `[{"{ " ""} {"Leone" "who"} {" fa " ""} {"3" "n"} {" punti" "n"} {"." ""}]`)
	must.Print(t, c.Text("unknown", given), "unknown who=leone n=3")
	must.Print(t, c.Text("hit", nil), "{who} colpisce")
}

func TestTextIsBounded(t *testing.T) {
	var huge state.Value = "è"
	for range 100 {
		huge = state.List{huge, huge, huge, huge}
	}
	text := catalog(t, "{v}{v}").Text("x", values("v", huge))
	must.Print(t, len(text) <= MaxText+len(cutMark) && strings.HasSuffix(text, cutMark), "true")
}

func TestMeanings(t *testing.T) {
	layers := []Layer{{
		file(t, "it", "agility = 'Agilità'\nnet_man = 'reziario'\nthrow = 'tira'"),
		file(t, "es", "'net_man.aliases' = 'el de la red, redero'\npull = 'tira'\nhold = 'throw'"),
	}}
	candidates := []string{"agility", "net_man", "throw", "pull", "hold", "1", "12"}
	for typed, want := range map[string]string{
		"AGILITA": "[agility]", "Net-Man": "[net_man]", " Redero": "[net_man]", "eldelared": "[net_man]",
		"tira": "[throw pull]", "throw": "[throw]", "Throw": "[throw hold]", "": "[]", "-": "[]", "-1": "[]", "1-2": "[]",
	} {
		must.Print(t, NewGlossary(layers).Meanings(typed, candidates), want)
	}
}
