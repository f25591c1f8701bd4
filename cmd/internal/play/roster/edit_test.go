package roster

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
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
		d, err := parseDocument("r.toml", before)
		if err != nil {
			t.Fatal(err)
		}
		d.entrants[0].changes.Add("points", 2).Add("cups", state.List{3})
		d.entrants = append(d.entrants, &section{path: []string{"entrants", "Bea"}})
		d.entrants[len(d.entrants)-1].changes.Add("points", 1)
		if _, err := toml.ParsePlain("r.toml", d.edited()); err != nil || d.edited() != after {
			t.Errorf("got\n%s\nwant\n%s\n%v", d.edited(), after, err)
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

func TestAFileFromWindowsStaysOne(t *testing.T) {
	const text = mark + "format = 1\r\nruleset = 'ludi-munera'\r\n"
	path := filepath.Join(t.TempDir(), "r.toml")
	rules, _ := ruleset.Open(disk.Files, "ludi-munera")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := Open(disk.Files, path, rules, false)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	r.game.changes.Add("year", 2)
	err = r.write()
	if got, _ := os.ReadFile(path); err != nil || string(got) != text+"\r\n[game]\r\nyear = 2\r\n" {
		t.Errorf("%q %v", got, err)
	}
}
