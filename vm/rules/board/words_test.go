package board

import (
	"errors"
	"strings"
	"testing"

	"lanista/vm/hex"
	"lanista/vm/state"
)

type args = []state.Value

const (
	ann     state.Piece = iota + 1 // C3, facing north
	bob                            // C2, facing south
	out                            // D3, out of play
	nowhere                        // in play
	item                           // C3
)

func record(pairs ...state.Value) *state.Record {
	r := &state.Record{}
	for i := 0; i < len(pairs); i += 2 {
		r.Add(pairs[i].(string), pairs[i+1])
	}
	return r
}

func label(text string) hex.Hex {
	h, _ := hex.Parse(text)
	return h
}

// staged is a board of radius 2 round C3, with the pieces above.
func staged(t testing.TB) state.Access {
	board, _ := hex.NewHexagon(2)
	entrant, items := state.NewSort("entrant"), state.NewSort("item")
	entrant.Declare(state.Field{Name: "spot", Type: state.HexType})
	entrant.Declare(state.Field{Name: "home", Type: state.HexType, Default: label("A2")})
	entrant.Declare(state.Field{Name: "heading", Type: state.FacingType, Default: 0})
	items.Declare(state.Field{Name: "spot", Type: state.HexType, Default: label("C3")})
	layout := state.NewLayout(state.NewSort("game"), nil, board)
	layout.Enter("Ann", entrant, record("spot", label("C3")))
	layout.Enter("Bob", entrant, record("spot", label("C2"), "heading", 3))
	layout.Enter("Out", entrant, record("spot", label("D3"), "in_play", false))
	layout.Enter("Late", entrant, nil)
	layout.AddPool(items, 2)
	access := state.Access{Layout: layout, Store: layout.Start()}
	if _, err := access.Spawn("item", nil); err != nil {
		t.Fatal(err)
	}
	return access
}

type example struct {
	word string
	args args
	want state.Value // or how state.Format shows it
}

var examples = []example{
	{"at", args{"c4"}, "C4"},
	{"at", args{bob}, "C2"},
	{"at", args{3, 4}, "C4"},
	{"column", args{"AB7"}, 28},
	{"row", args{bob}, 2},
	{"terrain", args{bob}, nil},
	{"cost", args{bob}, 1},
	{"cost", args{"A1"}, nil},
	{"sees", args{"C1", "C5"}, true},
	{"centre", nil, "C3"},
	{"all", nil, "[A2, A3, A4, B1, B2, B3, B4, C1, C2, C3, C4, C5, D1, D2, D3, D4, E2, E3, E4]"},
	{"on_board", args{"A1"}, false},
	{"on_board", args{label("A2")}, true},
	{"step", args{bob}, "C3"},
	{"step", args{bob, nil, -2}, "C0"},
	{"step", args{"C3", 7}, "D2"},
	{"step", args{"A2", bob, 2}, "A4"},
	{"turn", args{bob, 4}, 1},
	{"distance", args{bob, "C5"}, 3},
	{"neighbours", args{"C1"}, "[D1, C2, B1]"},
	{"toward", args{bob, ann}, 3},
	{"side", args{bob, "D2"}, 5},
	{"side", args{"C3", 1, bob}, 5},
	{"line", args{bob, "C4"}, "[C2, C3, C4]"},
	{"ring", args{"C1", 2}, "[E2, D2, C3, B2, A2]"},
	{"occupant", args{"C2"}, bob},
	{"occupant", args{out}, nil},
	{"free", args{"C2"}, false},
	{"free", args{"D3"}, true},
	{"free", args{"A1"}, false},
	{"pieces_at", args{ann, "item"}, state.List{item}},
	{"pieces_at", args{bob, "item"}, "[]"},
	{"pieces_at", args{item, "entrant"}, state.List{ann}},
	{"pieces_at", args{ann, "wreck"}, "[]"},
	{"reachable", args{ann, 1}, "[B2, B3, C4, D2, D3]"},
	{"reachable", args{ann, -1, state.List{}}, "[]"},
	{"reachable", args{ann, 2, record("turn", 1)}, "[B2, D2]"},
	{"reachable", args{ann, 2, record("facing", 3)}, "[C4, B3, C5, D3]"},
	{"reachable", args{ann, 1, record("costs", record("b2", 2, "C2", 0))}, "[B3, C4, D2, D3]"},
	{"foes_at", args{ann, 1}, state.List{bob}},
	{"foes_at", args{ann, 2}, "[]"},
	{"arc", args{ann, 1}, "[B2, D2]"},
	{"arc", args{bob, -1}, "[]"},
	{"arc", args{ann, 9}, "[B2, D2, B3, D3, C4]"},
	{"walk", args{ann, 2}, "[D2, B2]"},
	{"walk", args{ann, 1, nil, 2}, "[D2, B2, D3, B3]"},
	{"walk", args{ann, 3, nil, 0, 0}, "[D2, B2, D3, B3, E2, E3, D1, A2, B1, A3]"},
	{"walk", args{ann, 3, state.List{bob}, 0, 0}, "[D2, B2, D3, B3]"},
	{"nearest", args{"C1", state.List{ann, bob, "D1"}}, bob},
	{"nearest", args{"C1", state.List{}}, nil},
	{"closer", args{ann, "C5", state.List{"stop", item, label("D3"), label("C4")}}, "C4"},
	{"closer", args{ann, "C5", state.List{label("D3")}}, nil},
	{"path", args{"C4", ann}, "[C3]"},
	{"path", args{ann, "C1"}, "[B2, B1, C1]"},
	{"path", args{ann, ann}, "[]"},
	{"path", args{ann, "A1"}, "[]"},
	{"retreat", args{ann, bob}, "C4"},
	{"retreat", args{"C4", "C5"}, "D3"},
	{"retreat", args{"C1", bob}, nil},
	{"scatter", args{"C4", 0, 12}, "C1"},
	{"spread", args{2, 2}, "[C1, C5]"},
	{"spread", args{4, 2}, "[C1, E3, C5, A3]"},
	{"spread", args{5, 1}, "[C2, D2, D3, B3, B2]"},
	{"spread", args{0, 1}, "[]"},
}

func (c example) try(t *testing.T, access state.Access) {
	t.Helper()
	got, err := Words[c.word](access, c.args)
	if err != nil || !state.Equal(got, c.want) && !state.Equal(state.Format(got), c.want) {
		t.Errorf("%s%v = %s, %v; want %v", c.word, c.args, state.Format(got), err, c.want)
	}
}

func TestWords(t *testing.T) {
	access, tried := staged(t), map[string]bool{}
	for _, c := range examples {
		tried[c.word] = true
		c.try(t, access)
	}
	for _, doc := range Docs {
		if !tried[doc.Name] {
			t.Errorf("%s has no example", doc.Name)
		}
	}
}

func TestErrors(t *testing.T) {
	access := staged(t)
	for _, c := range []example{
		{"at", args{"4C"}, `hex.at: "4C" is not the label of a hex`},
		{"at", args{nowhere}, "Late is nowhere; set its spot first"},
		{"at", args{state.Game}, `game has no hex; declare a field of type "hex" under [state.game]`},
		{"distance", args{ann}, "write hex.distance(a, b)"},
		{"distance", args{ann, nil}, "b must be a hex"},
		{"step", args{"C3"}, "facing must be a whole number"},
		{"step", args{item}, "item:1 has no facing"},
		{"step", args{ann, 0, 1.5}, "n must be a whole number, not 1.5"},
		{"step", args{"A9999", 3, 9}, "over 10000 hexes"},
		{"side", args{"C3", bob}, "hex.side(h, facing, target)"},
		{"line", args{"A1", "A9999"}, "over 1000 hexes apart"},
		{"ring", args{ann, 1 << 40}, "n must be at most 1000"},
		{"scatter", args{ann, 0, -1}, "n must be at least 0"},
		{"pieces_at", args{ann, "items"}, `did you mean "item"?`},
		{"reachable", args{"A1", 1}, "A1 is not on the board"},
		{"reachable", args{ann, 1, record("turns", 1)}, `did you mean "turn"?`},
		{"reachable", args{ann, 1, record("costs", record("Z9", 1))}, "Z9, which is not on the board"},
		{"reachable", args{ann, 1, record("costs", record("C4", -1))}, "the cost of C4 must be at least 0"},
		{"spread", args{7, 1}, "room for 6 at radius 1, not 7"},
	} {
		if _, err := Words[c.word](access, c.args); err == nil || !strings.Contains(err.Error(), c.want.(string)) {
			t.Errorf("%s%v: got %v, want %q", c.word, c.args, err, c.want)
		}
	}
}

func TestAnyArgumentsGiveAValueOrAnError(t *testing.T) {
	values := args{nil, true, 0, -state.MaxNumber, state.MaxNumber, 0.5, "", "C3", "_Z-9", ann, nowhere, state.Game, state.List{1}, record("facing", "x")}
	bare := staged(t)
	bare.Board = nil
	for _, access := range []state.Access{staged(t), bare} {
		for name, word := range Words {
			var try func(given args)
			try = func(given args) {
				if v, err := word(access, given); err != nil && (v != nil || !strings.HasPrefix(err.Error(), "hex."+name)) {
					t.Fatalf("%s%v = %v, %v", name, given, v, err)
				}
				for i := 0; len(given) < 3 && i < len(values); i++ {
					try(append(given, values[i]))
				}
			}
			try(nil)
		}
	}
	if _, err := Words["free"](bare, args{"C3"}); err == nil || !strings.Contains(err.Error(), "needs a board") {
		t.Errorf("without a board: %v", err)
	}
}

var errSecret = errors.New("secret")

type hiding struct {
	state.Store
	slot int
}

func (h hiding) Get(slot int) (state.Value, error) {
	if slot == h.slot {
		return nil, errSecret
	}
	return h.Store.Get(slot)
}

func TestASecretHexIsNotGivenAway(t *testing.T) {
	access := staged(t)
	slot, _ := access.Slot(bob, "spot")
	access.Store = hiding{access.Store, slot}
	for name, given := range map[string]args{
		"at": {bob}, "occupant": {"C2"}, "free": {"C2"}, "pieces_at": {"C2", "entrant"},
		"reachable": {ann, 1}, "path": {ann, "C1"}, "retreat": {ann, "C4"},
	} {
		if v, err := Words[name](access, given); v != nil || !errors.Is(err, errSecret) {
			t.Errorf("%s = %v, %v", name, v, err)
		}
	}
}

func BenchmarkWords(b *testing.B) {
	access := staged(b)
	access.Board, _ = hex.NewHexagon(6)
	for _, c := range []example{
		{word: "distance", args: args{ann, bob}}, {word: "free", args: args{label("E5")}},
		{word: "reachable", args: args{"G7", 4}}, {word: "path", args: args{"G7", "G2"}},
	} {
		b.Run(c.word, func(b *testing.B) {
			b.ReportAllocs()
			for word := Words[c.word]; b.Loop(); {
				if _, err := word(access, c.args); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
