package board

import (
	"testing"

	"lanista/vm/hex"
	"lanista/vm/state"
)

// Round Ann on C3, with Bob on C2, are a pillar on C4, a pit on B2, and mud that costs 3 on D2 and D3.
func TestWordsOverTerrain(t *testing.T) {
	mud := &hex.Terrain{Cost: 3, Row: "mud"}
	laid := map[string]*hex.Terrain{"C4": {Cost: hex.Blocked, Hides: true}, "B2": {Cost: hex.Blocked}, "D2": mud, "D3": mud}
	access := staged(t)
	access.Board = access.Board.Covered(func(h hex.Hex) *hex.Terrain {
		if terrain := laid[h.String()]; terrain != nil {
			return terrain
		}
		return &hex.Terrain{Cost: 1}
	})
	for _, c := range []example{
		{"terrain", args{"D2"}, "mud"},
		{"terrain", args{"A1"}, nil},
		{"cost", args{"D2"}, 3},
		{"cost", args{"C4"}, nil},
		{"free", args{"C4"}, false},
		{"sees", args{ann, "C5"}, false},
		{"sees", args{ann, "A2"}, true},
		{"sees", args{ann, "C1"}, true},
		{"arc", args{ann, 3}, "[D2, B3, D3]"},
		{"arc", args{ann, 0, 3}, "[B3]"},
		{"arc", args{ann, 1, 3}, "[D2, B3]"},
		{"arc", args{ann, 9, 2}, "[B3]"},
		{"walk", args{ann, 3}, "[B3]"},
		{"walk", args{ann, 4}, "[D2, B3, A4]"},
		{"reachable", args{ann, 2}, "[B3, A3, A4, B4]"},
		{"reachable", args{ann, 1, record("costs", record("C4", 1))}, "[B3, C4]"},
		{"path", args{ann, "C5"}, "[B3, B4, C5]"},
		{"path", args{ann, "C4"}, "[]"},
		{"closer", args{ann, "C5", state.List{label("C4"), label("D3"), label("B3")}}, "B3"},
		{"closer", args{ann, "C5", state.List{label("D2")}}, nil},
		{"closer", args{"B4", "C4", state.List{label("A4")}}, nil},
		{"closer", args{ann, "C9", state.List{label("C4"), label("B3")}}, nil},
		{"retreat", args{ann, bob}, "B3"},
		{"scatter", args{"C1", 3, 9}, "C3"},
		{"spread", args{4, 1}, "[C2, D2, D3, B3]"},
	} {
		c.try(t, access)
	}
}
