package toml

import (
	"testing"

	"lanista/cmd/trial/must"
)

func TestOnlyAKeysLinesAreErased(t *testing.T) {
	for _, marked := range []string{
		"[t]\n# ours\n<a = { x = 1 }\n|>b = 2\n",
		"[t]\n<a = [\n  1,\n] |># why\n",
		"[t]\n<a.x = 1\n|>b = 2\n<a.y.z = 3\n|>",
		"<[t.a]\nx = 1\n|>\n[t.b]\nx = 2\n",
	} {
		before, after := sides(marked)
		must.Equal(t, must.Get(Erase("r.toml", before, "t", "a")), after)
	}
	if text, err := Erase("r.toml", "t = { a = 1, b = 2 }", "t", "a"); err == nil {
		t.Error(text)
	}
}
