package ruleset

import "lanista/vm/hex"

// The keys of the board, and its shapes.
var (
	BoardKeys   = []string{"shape", "radius", "width", "height", "without", "terrain", "map"}
	BoardShapes = []string{"hexagon", "rectangle"}
)

func (l *loader) readBoard(s section) {
	if s.node == nil {
		return
	}
	var err error
	switch s.oneOf("shape", "shape", BoardShapes) {
	case "hexagon":
		s.only("shape", "radius", "without", "terrain", "map")
		l.Board, err = hex.NewHexagon(s.number("radius", 0))
	case "rectangle":
		s.only("shape", "width", "height", "without", "terrain", "map")
		l.Board, err = hex.NewRectangle(s.number("width", 0), s.number("height", 0))
	default:
		if s.node.Get("shape") == nil {
			s.only(BoardKeys...)
			s.errorf("shape", `the board has no shape; write shape = "hexagon" and a radius, or shape = "rectangle", a width and a height`)
		}
		return
	}
	if err != nil {
		s.errorf("", "%v", err)
		return
	}
	l.readTerrain(s)
	l.Board = l.Board.Without(l.holes(s.names("without"))...)
}

func (l *loader) holes(labels []name) []hex.Hex {
	var holes []hex.Hex
	for _, label := range labels {
		h, ok := hex.Parse(label.text)
		if !ok || !l.Board.Has(h) {
			l.faults.Addf(label.at, `board.without: %q is not a hex of this board; write a label such as "C4"`, label.text)
		}
		holes = append(holes, h)
	}
	return holes
}
