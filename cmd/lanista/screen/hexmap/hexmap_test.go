package hexmap

import (
	"image"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"lanista/cmd/internal/play/scene"
	"lanista/vm/hex"
)

func at(label string) scene.Hex {
	h, _ := hex.Parse(label)
	column, row := h.Offset()
	return scene.Hex{Label: label, Column: column, Row: row}
}

func sample(scale Scale) Map {
	board := &scene.Board{Columns: 3, Rows: 3, Links: []scene.Link{{From: at("A1"), To: at("A3")}}, Pieces: []scene.Piece{
		{Badge: scene.Badge{Mark: "Ca", Colour: 2, Fallen: true}, Hex: at("C3")},
		{Badge: scene.Badge{Mark: "*n"}, Hex: at("C1"), Thing: true},
		{Badge: scene.Badge{Mark: "*n"}, Hex: at("A3"), Thing: true},
		{Badge: scene.Badge{Mark: "Aj", Colour: 1}, Hex: at("A1"), Facing: new(2)},
		{Badge: scene.Badge{Mark: "Br", Colour: 1}, Hex: at("A3"), Facing: new(0)},
	}}
	for label := range strings.FieldsSeq("A1 A2 A3 B1 B2 C1 C2 C3") {
		board.Hexes = append(board.Hexes, at(label))
	}
	q := &scene.Question{From: new(at("A1")), Reach: []scene.Hex{at("C2")}, Options: []scene.Option{{Hex: new(at("B1"))}}}
	return Map{Board: board, Question: q, Picked: new(at("B1")), Scale: scale}
}

func check(t *testing.T, m Map, window image.Rectangle, want string) {
	t.Helper()
	if got := "\n" + ansi.Strip(strings.Join(m.Draw(window), "\n")); got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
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
	board := &scene.Board{Hexes: []scene.Hex{at("A1")}}
	for _, mark := range []string{"Gu", "Te", "Pu"} {
		board.Pieces = append(board.Pieces, scene.Piece{Badge: scene.Badge{ID: mark, Mark: mark, Colour: 1}, Hex: at("A1")})
	}
	board.Pieces[2].Facing = new(0)
	m := Map{Board: board, Question: &scene.Question{Who: "Gu"}, Scale: Medium}
	check(t, m, m.Centred(80, 24), "\n  A\n ___\n/Gu \\\n\\__+/")
	m.Question.Who, m.Scale = "Te", Small
	check(t, m, m.Centred(80, 24), "\n A\n __\n/Te\\\n\\_+/")
}
