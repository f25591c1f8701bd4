package dice

import (
	"strings"
	"testing"
)

func parsed(t interface{ Fatal(...any) }, text string) *Expr {
	e, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

var totals = []struct {
	text  string
	faces []int
	total int
}{
	{"3", nil, 3},
	{"2+3*4", nil, 14},
	{"10-3-2", nil, 5},
	{"D6-1", []int{1}, 0},
	{" 2 D 6\t+ 8\r\n", []int{3, 4}, 15},
	{"2d6 − 1 × 2", []int{3, 4}, 5},
	{"-d6*-2", []int{5}, 10},
	{"+1-(d4+d8)*2", []int{4, 8}, -23},
	{"d%", []int{100}, 100},
	{"2d66", []int{11, 65}, 76},
	{"d{0..10}", []int{0}, 0},
	{"3d{-1, 0, +1}", []int{-1, -1, 0}, -2},
	{"d{9,1..3}", []int{9}, 9},
	{"4d6kh3", []int{2, 6, 1, 5}, 13},
	{"4d6KL3", []int{2, 6, 1, 5}, 8},
	{"4d6dh1", []int{2, 6, 1, 5}, 8},
	{"4d6dl2", []int{2, 6, 1, 5}, 11},
	{"2d20kh", []int{3, 17}, 17},
	{"2d6!", []int{6, 6, 1, 3}, 16},
	{"2d6!kh1", []int{6, 6, 1, 3}, 6},
	{"2d6!kl1", []int{6, 6, 4, 3}, 3},
	{"2d6!dh1", []int{6, 6, 1, 3}, 10},
	{"2d6!dl1", []int{6, 6, 1, 3}, 15},
	{"4dF", []int{-1, 0, 1, 1}, 1},
	{"5d6cs>=4", []int{4, 3, 6, 1, 5}, 3},
	{"3d6cs>4 + 1", []int{4, 5, 6}, 3},
	{"2d6!cs>=5", []int{6, 6, 1, 5}, 3},
	{"3d6kh2cs<=3", []int{1, 2, 6}, 1},
	{"2d6ro1", []int{1, 4}, 5},
	{"2d6rr<=2!", []int{6, 3, 4}, 13},
}

func TestTotals(t *testing.T) {
	for _, c := range totals {
		e := parsed(t, c.text)
		if total, err := e.Read(c.faces); err != nil || total != c.total {
			t.Errorf("%q with %v = %d, %v; want %d", c.text, c.faces, total, err, c.total)
		}
		if e.String() != strings.TrimSpace(c.text) {
			t.Errorf("%q is shown as %q", c.text, e)
		}
	}
}

var refusals = map[string]string{
	" ":                              "no dice",
	"4d6k3":                          "write 4d6kh3 to keep the highest, or 4d6kl3",
	"4d6d1":                          "write 4d6dl1 to drop the lowest, or 4d6dh1",
	"d6r1":                           "write d6ro1 to roll that face again once, or d6rr1",
	"2d6ro<2":                        "write 2d6ro<=2 if it does, or 2d6ro<=1 if not",
	"2d6rr>5":                        "write 2d6rr>=5 if it does, or 2d6rr>=6 if not",
	"d6ro7":                          "no such face",
	"d6rr<=6":                        "for ever",
	"d6rr6!":                         "cannot explode",
	"d6ro1ro2":                       "one of each suffix",
	"4d6kh3ro1":                      "in this order",
	"5d6cs":                          "add a face",
	"3d6>4":                          "write 3d6cs>4 to count",
	"3d6 <= 2":                       "write 3d6cs<=2 to count",
	"3d6+1>4":                        "compare the total",
	"d6!!":                           "write d6! to",
	"d6!>4":                          "write d6! to",
	"4d6kh3!":                        "put it first",
	"4d6kh3dl1":                      "one keep or drop",
	"3d6x10":                         "write * to multiply",
	"d6/2":                           "cannot be divided",
	"d1!":                            "for ever",
	"d{2,2}!":                        "for ever",
	"d{1,2,2,2,2,2,2,2,2,2,2}!":      "9 times in 10",
	"2d6kh3":                         "cannot keep 3",
	"2d6kl0":                         "cannot keep 0",
	"2d6dl2":                         "cannot drop 2",
	"0d6":                            "at least 1 die",
	"d00":                            "write d%",
	"d":                              "add the number of sides",
	"d6+":                            "add a number or a die",
	"(d6":                            "closing",
	"d6)":                            `")" stands where`,
	"d6 6":                           `"6" stands where`,
	"1.5":                            `".5" stands where`,
	"d{}":                            "a face",
	"d{1,2":                          `"}"`,
	"d{5..1}":                        "write 1..5",
	"d{0..1000000}":                  "sides",
	"d{1,1..10000}":                  "at most 10000 faces",
	"d{1000000001}":                  "within 1000000000",
	"d1000001":                       "sides",
	"600d6+401d6":                    "over 1000 dice",
	"99999999999999999999d6":         "could pass",
	"9007199254740992+d2":            "could pass",
	"4294967296*4294967296":          "could pass",
	strings.Repeat("(", 999) + "1":   "ends too soon",
	strings.Repeat("1+", 500) + "d6": "characters long",
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestWrongFaces(t *testing.T) {
	for _, c := range []struct {
		text  string
		faces []int
		want  string
	}{
		{"d6", []int{7}, "d6 cannot show 7"},
		{"2d6rr1", []int{1, 4}, "d6 cannot show 1"},
		{"D4+D66", []int{1, 17}, "d66 cannot show 17"},
		{"2d6", []int{7}, "2d6 needs 2 faces, one for each die, and 1 was given"},
		{"d6", []int{1, 2}, "d6 needs 1 face, and 2 were given"},
		{"d6!", []int{6}, "d6! needs at least 2 faces, one for each die and another after each highest face, and 1 was given"},
		{"d6!", []int{5, 1}, "d6! needs 1 face, one for each die and another after each highest face, and 2 were given"},
	} {
		if _, err := parsed(t, c.text).Read(c.faces); err == nil || err.Error() != c.want {
			t.Errorf("%s with %v: got %v, want %q", c.text, c.faces, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range totals {
		f.Add(c.text)
	}
	for text := range refusals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if err != nil {
			return
		}
		s := Key(Label(text)).Stream()
		total, faces := e.Roll(&s)
		if read, err := e.Read(faces); err != nil || read != total || max(total, -total) > MaxTotal {
			t.Fatalf("rolled %d with %v, and read %d, %v", total, faces, read, err)
		}
	})
}
