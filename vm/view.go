package vm

import (
	"slices"

	"lanista/vm/hex"
	"lanista/vm/state"
)

// A Viewer is Public, Referee, or an entrant's name.
type Viewer string

// The viewers who are not entrants.
const (
	Public  Viewer = "public"
	Referee Viewer = "referee"
)

// Hears reports whether the viewer may know of an act.
func (v Viewer) Hears(act *Act) bool {
	return act.Audience == nil || v == Referee || slices.Contains(act.Audience, string(v))
}

// Answerer returns the viewer who rolls and answers for a piece.
func (g *Game) Answerer(p state.Piece) Viewer {
	if p = g.State().Answerer(p); p == state.Game {
		return Referee
	}
	return Viewer(g.Layout.ID(p))
}

// A View is all that one viewer may know of a game. Whatever is printed or served is made from one.
type View struct {
	Viewer   Viewer
	Mode     string
	InHand   string  // the mode of the game in hand, which may be an inner one
	Seed     *uint64 // nil if it would give a secret away
	Acts     []Act
	Settled  int   // the acts from this Index on are the viewer's own, in an open together step
	Need     *Need // what the game waits for, unless that is another's secret
	Paused   bool
	Board    *hex.Board
	Game     Sheet
	Pieces   []Sheet // the entrants, and then the pooled pieces that are in use
	Entrants int

	identities []Identity // by piece
}

// ID returns a piece's ID.
func (v View) ID(p state.Piece) string { return v.identities[p].ID }

// Identify returns a value with each piece replaced by its Identity.
func (v View) Identify(value state.Value) state.Value {
	return state.Map(value, func(leaf state.Value) state.Value {
		if p, ok := leaf.(state.Piece); ok {
			return v.identities[p]
		}
		return leaf
	})
}

// A Sheet is the fields of one piece that a viewer may see.
type Sheet struct {
	Identity
	Sort    *state.Sort
	Fields  *state.Record // with identities for pieces
	Worked  *state.Record // the values of the mode's Shown formulas
	Playing bool          // it is an entrant of the game in hand, which may be an inner one
}

// View returns the game as it stands, up to the waiting question.
func (g *Game) View(viewer Viewer) View {
	view := View{
		Viewer: viewer, Mode: g.Mode.Name, InHand: g.values[state.Mode].(string),
		Acts: g.Acts(viewer, 0), Settled: g.Settled(), Need: g.needFor(viewer), Paused: g.paused,
		Board: g.Layout.Board, Game: g.sheet(viewer, state.Game), Entrants: g.Layout.Entrants,
	}
	for p := range state.Piece(g.Layout.Pieces()) {
		view.identities = append(view.identities, identityOf(g.Layout, g.values, p))
	}
	if viewer == Referee || !g.Mode.Secrets {
		view.Seed = new(g.Seed)
	}
	inHand := make([]bool, g.Layout.Pieces())
	for _, p := range g.State().Playing() {
		inHand[p.(state.Piece)] = true
	}
	for p := state.Piece(1); int(p) < g.Layout.Pieces(); p++ {
		playing := inHand[p]
		if int(p) <= g.Layout.Entrants || playing || g.State().InPlay(p) {
			view.Pieces = append(view.Pieces, g.sheet(viewer, p))
			view.Pieces[len(view.Pieces)-1].Playing = playing
		}
	}
	g.workOut(&view)
	return view
}

// needFor returns the waiting need if the viewer may know of it.
func (g *Game) needFor(viewer Viewer) *Need {
	switch {
	case g.need == nil || viewer == Referee || g.Open():
		return g.need
	case viewer == g.Answerer(g.need.Who) && !g.Mode.Veils(g.need.Kind):
		return g.need
	}
	return nil
}

// Open reports whether everyone may know what a waiting game waits for.
func (g *Game) Open() bool { return !g.Together() && g.witnesses(g.need.Kind, g.need.Who) == nil }

// RunawayShown is how many acts of a runaway game are in a view. The rest would only bury its error.
const RunawayShown = 500

// Acts returns what the viewer may know of the log, from an index on.
// What others do in a together step is held back until all have done it.
func (g *Game) Acts(viewer Viewer, from int) []Act {
	var acts []Act
	end := len(g.Log)
	if g.Runaway() {
		end = min(end, RunawayShown)
	}
	for i := from; i < end; i++ {
		act := &g.Log[i]
		if viewer.Hears(act) && (i < g.Settled() || act.alone != state.Game && g.sees(viewer, act.alone)) {
			if acts == nil {
				acts = make([]Act, 0, end-i)
			}
			acts = append(acts, *act)
		}
	}
	return acts
}

// Settled returns how much of the log comes before an open together step.
func (g *Game) Settled() int {
	if g.together < 0 || g.failed != nil {
		return len(g.Log)
	}
	return g.together
}

// sees reports whether the viewer may know a piece's secrets.
func (g *Game) sees(viewer Viewer, p state.Piece) bool {
	return viewer == Referee || p != state.Game && (viewer == g.Answerer(p) || string(viewer) == g.Layout.ID(p))
}

func (g *Game) sheet(viewer Viewer, p state.Piece) Sheet {
	sheet := Sheet{Identity: identityOf(g.Layout, g.values, p), Sort: g.Layout.Sort(p), Fields: new(state.Record)}
	seen := state.Access{Layout: g.Layout, Store: sight{g, viewer}}
	for _, name := range sheet.Sort.Names() {
		if v, err := seen.Read(p, name); err == nil {
			sheet.Fields.Add(name, g.Identify(v))
		}
	}
	return sheet
}

// Together reports whether a together step is open, in which nobody may see another's answers.
func (g *Game) Together() bool { return g.together >= 0 }
