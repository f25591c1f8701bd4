package hexmap

import (
	"image"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"lanista/cmd/internal/play/worded"
	"lanista/vm/hex"
)

func at(label string) worded.Hex {
	h, _ := hex.Parse(label)
	column, row := h.Offset()
	return worded.Hex{Label: label, Column: column, Row: row}
}

func sample(scale Scale) Map {
	board := &worded.Board{Columns: 3, Rows: 3, Links: []worded.Link{{From: at("A1"), To: at("A3")}}, Pieces: []worded.Piece{
		{Badge: worded.Badge{Mark: "Ca", Colour: 2, Fallen: true}, Hex: at("C3")},
		{Badge: worded.Badge{Mark: "*n"}, Hex: at("C1"), Thing: true},
		{Badge: worded.Badge{Mark: "*n"}, Hex: at("A3"), Thing: true},
		{Badge: worded.Badge{Mark: "Aj", Colour: 1}, Hex: at("A1"), Facing: new(2)},
		{Badge: worded.Badge{Mark: "Br", Colour: 1}, Hex: at("A3"), Facing: new(0)},
	}}
	for label := range strings.FieldsSeq("A1 A2 A3 B1 B2 C1 C2 C3") {
		board.Hexes = append(board.Hexes, at(label))
	}
	q := &worded.Question{From: new(at("A1")), Reach: []worded.Hex{at("C2")}, Options: []worded.Option{{Hex: new(at("B1"))}}}
	return Map{Board: board, Question: q, Picked: new(at("B1")), Scale: scale}
}

func check(t *testing.T, m Map, window image.Rectangle, want string) {
	t.Helper()
	if got := "\n" + ansi.Strip(strings.Join(m.Draw(window), "\n")); got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestTerrainShowsThroughShading(t *testing.T) {
	m := sample(Medium)
	m.Board.Pieces, m.Board.Links, m.Picked = nil, nil, nil
	m.Board.Terrain = []worded.Terrain{
		{Sign: "#", Look: worded.Wall, Hexes: []worded.Hex{at("A2")}},
		{Sign: "~", Look: worded.Rough, Hexes: []worded.Hex{at("B1"), at("B2"), at("C2")}},
	}
	check(t, m, m.Centred(80, 24), `
  A   B   C
 ___     ___
/A1 \___/C1 \
\___/B1 \___/
/###\▒~▒/C2 \
\###/B2 \░~░/
/A3 \~~~/C3 \
\___/   \___/`)
}

func TestEverySignWithoutColour(t *testing.T) {
	m := sample(Medium)
	check(t, m, m.Centred(80, 24), `
  A   B   C
 ___     ___
/Aj↘\___/*n \
\_•_[B1 ]___/
/A2 \▒▒▒/C2 \
\_•_/B2 \░░░/
/Br↑\___/Ca×\
\__*/   \___/`)
	m = sample(Small)
	check(t, m, m.Centred(80, 24), `
 A  B  C
 __    __
/Aj\__/*n\
\↘•[B1]__/
/A2\▒▒/C2\
\_•/B2\░░/
/Br\__/Ca\
\↑*/  \×_/`)
}

func TestWindowFollowsAndPointsToTheRest(t *testing.T) {
	m := sample(Medium)
	check(t, m, m.Follow(m.Centred(80, 5)), `
  A   B   C
 ___     ___
/Aj↘\___/*n \
\_•_[B1 ]___/
/▼Br\▒▒▒/C2 \`)
}

func TestTheAskedPieceTopsACrowdedHex(t *testing.T) {
	board := &worded.Board{Hexes: []worded.Hex{at("A1")}}
	for _, mark := range []string{"Gu", "Te", "Pu"} {
		board.Pieces = append(board.Pieces, worded.Piece{Badge: worded.Badge{ID: mark, Mark: mark, Colour: 1}, Hex: at("A1")})
	}
	board.Pieces[2].Facing = new(0)
	m := Map{Board: board, Question: &worded.Question{Who: "Gu"}, Scale: Medium}
	check(t, m, m.Centred(80, 24), "\n  A\n ___\n/Gu \\\n\\__+/")
	m.Question.Who, m.Scale = "Te", Small
	check(t, m, m.Centred(80, 24), "\n A\n __\n/Te\\\n\\_+/")
}
