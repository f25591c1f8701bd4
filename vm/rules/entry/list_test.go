package entry_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func TestListItemsNameRowsInAnyLanguage(t *testing.T) {
	rules, err := ruleset.Load(ruleset.Home{Name: "hike", Files: fstest.MapFS{
		"ruleset.toml": {Data: []byte(`format = 1
[state.entrant]
pack = []
[records.gear]
rope = { weight = 1 }
long_rope = { weight = 2 }
map = { weight = 0 }
chart = { weight = 0 }
[modes.walk]
entrants = 1
`)},
		"lang/es.toml": {Data: []byte("rope = \"cuerda\"\nlong_rope = \"cuerda larga\"\nmap = \"mapa\"\nchart = \"mapa\"")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	names, field := entry.NewNames(rules), rules.Modes[0].Entrant.Field("pack")
	for _, c := range []struct {
		typed state.Value
		want  state.List
	}{
		{"Cuerda+MAP", state.List{"rope", "map"}},
		{"cuerda larga cuerda", state.List{"long_rope", "rope"}},
		{"long rope; 3, pie", state.List{"long_rope", 3, "pie"}},
		{state.List{"Cuerda Larga", "2"}, state.List{"long_rope", 2}},
	} {
		if got, err := names.Value(field, c.typed); err != nil || !state.Equal(got, c.want) {
			t.Errorf("%v gives %v, %v; want %v", c.typed, got, err, c.want)
		}
	}
	if _, err := names.Value(field, "mapa"); err == nil || !strings.Contains(err.Error(), "map or chart") {
		t.Errorf("a name of two rows gives %v", err)
	}
}
