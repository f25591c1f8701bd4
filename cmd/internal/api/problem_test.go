package api

import (
	"strings"
	"testing"
)

func TestProblemsAreInTheReadersLanguageAndNameNoFlag(t *testing.T) {
	c := serve(t, pig(t))
	entrants := func(rows ...row) object { return object{"entrants": rows} }
	for _, test := range []struct {
		call, tag string
		request   object
		want      string
	}{
		{"start", "es", entrants(person("retiarius", "experience", "-1"), person("murmillo")), "experiencia: debe ser como mínimo 0, no -1"},
		{"start", "it", entrants(person("retiarius", "experience", "x"), person("murmillo")), `esperienza: deve essere un numero intero, non "x"`},
		{"start", "it", entrants(person("retiarius")), "questa modalità è per 2 partecipanti, non 1"},
		{"start", "es", entrants(person("retiarius", "name", "Ana"), person("murmillo", "name", "Ana")), "dos participantes se llaman «Ana»"},
		{"start", "es", entrants(person("retiarius"), person("gaul")), "cambia la pareja o marca «"},
		{"start", "es", object{"mode": "boot"}, "no tiene el modo «boot»"},
		{"open", "es", object{"name": "a.golden", "file": []byte("a\xff")}, "esto no es texto UTF-8"},
		{"open", "it", object{"name": "a.golden", "file": []byte("hello")}, "una partita salvata inizia con la riga"},
		{"open", "it", object{"golden": "none"}, "nessuna partita registrata «none»"},
	} {
		test.request["rules"], test.request["lang"] = "ave-imperator", []string{test.tag}
		if got := c.problems(test.call, test.request)[0].Text; !strings.Contains(got, test.want) || strings.Contains(got, "--") {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
