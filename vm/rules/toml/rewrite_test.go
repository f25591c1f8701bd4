package toml

import (
	"strings"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm/state"
)

// Each case is a file, with <old|new> where giving Ana points = 2 and cups = [3], and adding Bea, must change it.
func TestOnlyWhatChangesIsWritten(t *testing.T) {
	const bea = "<|\n[entrants.Bea]\npoints = 1\n>"
	for _, marked := range []string{
		"[entrants.Ana]\ndues = [\n  10, # late\n]\npoints  =  <1|2>   # it's low<|\ncups = [3]>\n\n[entrants.Ana.address]\nstreet = 'Via' # moved\n" + bea,
		"[entrants.Ana]\nborn = 2001-02-03 # Ana's\nfee = 1.0\npin = 0x1F\nseen = [07:30:00, { on = 2020-01-02 }]\ncups = [<1|3>]<|\npoints = 2>\n" + bea,
		"[entrants.Ana]\npoints = 2\ncups = <[ # won\n  1, # in May\n]|[\n  # won\n  # in May\n  3]>\n" + bea,
		"[entrants.Ana] # new<|\npoints = 2\ncups = [3]>\n[[entrants.Ana.fines]]\nsum = 1 # unpaid\n" + bea + "\n[events]\n",
		"[entrants.Ana]<|\npoints = 2\ncups = [3]>\n# Ana owes us\n\n[events]\n" + bea,
		"[entrants]\nAna = { points = <1|2, cups = [3]> } # ours\n" + bea,
		"[entrants]\nAna.points = <1|2>\nAna.home.town = 'Ostia'<|\nAna.cups = [3]>\nCal.points = 1\n" + bea,
		"entrants.Ana.points = <1|2\nentrants.Ana.cups = [3]>\n" + bea,
		"entrants = { Ana = {<| points = 2, cups = [3]>}<|, Bea.points = 1> }\n",
		"[entrants.Ana.address]\ntown = 'Ostia'\n<|\n[entrants.Ana]\npoints = 2\ncups = [3]\n>" + bea,
	} {
		before, after := sides(marked)
		got, err := Rewrite("r.toml", before, []Setting{
			setting("entrants.Ana.points", 2), setting("entrants.Ana.cups", state.List{3}), setting("entrants.Bea.points", 1),
		}, "events")
		must.Do(t, err)
		must.Equal(t, got, after)
	}
}

func setting(path string, v state.Value) Setting { return Setting{splitPath(path), v} }

func TestACellIsWrittenIntoAVariant(t *testing.T) {
	for _, marked := range []string{
		"extends = 'x' # ours<|\nformat = 1>\n<|\n[records.styles]\ngaul.hits = 2\n>",
		"<|format = 1\n>[records.styles] # light<|\ngaul.hits = 2>\n",
		"format = 1\n[records.styles]\ngaul = { move = 1<|, hits = 2> } # slow\n",
		"format = 1\n[records.styles.gaul]\nhits = <3|2> # was 4\n",
		"format = 1\n[records.styles.gaul.arms]\nleft = 1\n<|\n[records.styles.gaul]\nhits = 2\n>",
	} {
		before, after := sides(marked)
		for _, text := range []string{before, "\uFEFF" + strings.ReplaceAll(before, "\n", "\r\n")} {
			got, err := Rewrite("v.toml", text, []Setting{setting("format", 1), setting("records.styles.gaul.hits", 2)}, "")
			must.Do(t, err)
			must.Equal(t, got, after)
		}
	}
}

func TestASettingThatDoesNotFitIsRefused(t *testing.T) {
	for text, settings := range map[string][]Setting{
		"a = 1":         {setting("a.b", 2)},
		"[a]\nb = 1":    {setting("a", 2)},
		"a.b = 1":       {setting("a", 2)},
		"a = [1]":       {setting("a.b", 2)},
		"a = { b = 1 }": {setting("a", 2), setting("a.b", 2)},
	} {
		if got, err := Rewrite("v.toml", text, settings, ""); err == nil {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func sides(marked string) (before, after string) {
	for part := range strings.SplitSeq(marked, ">") {
		same, change, _ := strings.Cut(part, "<")
		old, changed, _ := strings.Cut(change, "|")
		before, after = before+same+old, after+same+changed
	}
	return before, after
}
