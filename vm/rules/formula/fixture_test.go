package formula

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

const ann, bob, cy = state.Piece(1), state.Piece(2), state.Piece(3)

func line(n int) fault.Place { return fault.Place{File: "rules.toml", Line: n} }

// data builds a record whose keys stand on successive lines.
func data(path string, first int, pairs ...any) *state.Record {
	r := &state.Record{Path: path}
	for i := 0; i < len(pairs); i += 2 {
		r.Add(pairs[i].(string), pairs[i+1])
		r.Places = append(r.Places, line(first+i/2))
	}
	return r
}

var styles = data("records.styles", 100,
	"net", data("records.styles.net", 110, "attack", 5),
	"sword", data("records.styles.sword", 120, "attack", 3))

var errNoRow = errors.New("no row covers it")

func sorts() (game, entrant, lion *state.Sort) {
	game, entrant, lion = state.NewSort("game"), state.NewSort("entrant"), state.NewSort("lion")
	entrant.Kinds = styles
	for _, f := range []state.Field{
		{Name: "attack", Default: 0}, {Name: "wounds", Default: 0}, {Name: "shield", Default: false}, {Name: "pets", Default: state.List{}},
	} {
		f.Type = state.TypeOf(f.Default)
		entrant.Declare(f)
	}
	lion.Declare(state.Field{Name: "hunger", Type: state.NumberType, Default: 7})
	return game, entrant, lion
}

func testScope() Scope {
	game, entrant, _ := sorts()
	return Scope{
		Options: data("", 200, "goal", 100, "hard", false),
		Tables: data("", 0, "styles", styles, "costs", data("records.costs", 150, "3", 30),
			"matchups", data("matrix.matchups", 130, "net", data("matrix.matchups.net", 140, "sword", -2))),
		GameFields: game.Names(), PieceFields: append(entrant.Names(), "hunger"),
		Sorts: []string{"lion"}, Ranges: []string{"die"},
		Lookup: func(table string, n int) (state.Value, state.Use, error) {
			if table != "die" || n < 1 || n > 6 {
				return nil, state.Use{}, errNoRow
			}
			return n * 10, state.Use{Name: fmt.Sprint("ranges.die.", n), Value: n * 10, Place: line(300 + n)}, nil
		},
		Words: map[string]state.Word{"count": func(_ state.Access, args []state.Value) (state.Value, error) { return len(args), nil }},
	}
}

// duel is Ann (net, 2 wounds, a shield) against Bob (sword), who is her master. Cy is out of play. One lion is in play.
func duel(t testing.TB) vm.Call {
	game, entrant, lion := sorts()
	layout := state.NewLayout(game, nil, nil)
	layout.Enter("Ann", entrant, data("", 0, "kind", "net", "wounds", 2, "shield", true, "master", bob))
	layout.Enter("Bob", entrant, data("", 0, "kind", "sword"))
	layout.Enter("Cy", entrant, data("", 0, "kind", "net", "in_play", false))
	layout.AddPool(lion, 2)
	values := layout.Start()
	values[state.Round] = 7
	access := state.Access{Layout: layout, Store: values}
	if _, err := access.Spawn("lion", nil); err != nil {
		t.Fatal(err)
	}
	return vm.Call{State: access, Me: ann}
}

func def(name, text string, takes ...string) Definition {
	return Definition{Name: name, Place: line(1), Takes: takes, Is: Source{text, line(1)}}
}

func melee() Definition {
	return Definition{Name: "melee", Place: line(10), Modifiers: true, Terms: []Term{
		{"shield", Source{"1", line(11)}, Source{"me.shield", line(11)}},
		{"hard", Source{"-9", line(12)}, Source{"options.hard", line(12)}},
		{Name: "hurt", Add: Source{"-me.wounds", line(13)}},
	}}
}

func load(t testing.TB, defs ...Definition) *Set {
	t.Helper()
	set, err := NewSet(defs, testScope())
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func testSet(t testing.TB) *Set {
	return load(t, def("attack", "me.attack - fatigue"), def("fatigue", "floor((game.round - 1) / 5)"),
		def("edge", "me.attack - foe.attack"), def("grade", "roll * 2 + me.seat", "roll"),
		def("count", "41"), def("round", "42"), def("duration", "me.seat"),
		def("standing", "filter(entrants, .in_play)"), melee())
}

func eval(set *Set, c vm.Call, text string, takes ...string) (state.Value, error) {
	f, err := set.Compile(Source{text, line(9)}, takes...)
	if err != nil {
		return nil, err
	}
	return f.Eval(c)
}

func wantFault(t *testing.T, about string, err error, words string) {
	t.Helper()
	if !errors.As(err, new(*fault.Fault)) || !strings.HasPrefix(err.Error(), "rules.toml:") || !strings.Contains(err.Error(), words) {
		t.Errorf("%.80s\n got %.300v\nwant a placed fault with: %s", about, err, words)
	}
}
