package hexmap

import (
	"image"

	"lanista/cmd/internal/play/worded"
)

// A Scale is the size of one hex, in characters.
type Scale struct {
	flat  int // the length of its top and bottom edges
	slope int // the lines that each slanting edge takes
}

// The scales.
var (
	Small  = Scale{2, 1}
	Medium = Scale{3, 1}
	Large  = Scale{5, 2}
)

// ScaleFor returns Large if the whole board then fits a window, or else Medium if its width does.
func ScaleFor(board *worded.Board, width, height int) Scale {
	const mostSmallRows = 99 // a longer number would not fit in the hex
	if size := Large.Size(board); size.X <= width && size.Y <= height {
		return Large
	}
	if Medium.Size(board).X <= width || board.Rows > mostSmallRows {
		return Medium
	}
	return Small
}

// Size returns the characters and lines that a whole board takes, with its line of column letters.
func (s Scale) Size(board *worded.Board) image.Point {
	return s.extent(board).Size().Add(image.Pt(0, 1))
}

func (s Scale) extent(board *worded.Board) image.Rectangle {
	var all image.Rectangle
	for _, h := range board.Hexes {
		all = all.Union(s.box(h))
	}
	return all
}

// box returns a hex's outline, which it shares with its neighbours.
func (s Scale) box(h worded.Hex) image.Rectangle {
	x, y := h.Column*(s.flat+s.slope), (2*h.Row+h.Column%2)*s.slope
	return image.Rect(x, y, x+s.flat+2*s.slope, y+2*s.slope+1)
}

// inside returns the start of a hex's flat on one of its lines, from 1 under its top edge.
func (s Scale) inside(h worded.Hex, line int) image.Point {
	return s.box(h).Min.Add(image.Pt(s.slope, line))
}

// middle is where a piece's mark goes.
func (s Scale) middle(h worded.Hex) image.Point {
	return s.inside(h, s.slope).Add(image.Pt(s.slope-1, 0))
}

// floor is the start of a hex's bottom edge.
func (s Scale) floor(h worded.Hex) image.Point { return s.inside(h, 2*s.slope) }

// Follow moves a window as little as will show the action: the fighters if they fit, and above all
// the piece that is asked and the choice in hand.
func (m Map) Follow(window image.Rectangle) image.Rectangle {
	var fighters image.Rectangle
	for _, piece := range m.Board.Pieces {
		if !piece.Thing && !piece.Fallen {
			fighters = fighters.Union(m.Scale.box(piece.Hex))
		}
	}
	window = show(show(show(window, m.around(2)), fighters), m.around(1))
	if m.Picked != nil {
		window = show(window, m.Scale.box(*m.Picked))
	}
	return m.Confine(window)
}

// around returns what lies within so many hexes of the piece that is asked, if it is on the board.
func (m Map) around(hexes int) image.Rectangle {
	if m.Question == nil || m.Question.From == nil {
		return image.Rectangle{}
	}
	from, margin := m.Scale.box(*m.Question.From), image.Pt(m.Scale.flat+m.Scale.slope, 2*m.Scale.slope).Mul(hexes)
	return image.Rectangle{from.Min.Sub(margin), from.Max.Add(margin)}
}

// Centred returns a window on the middle of the board, for a drawing of at most this size.
func (m Map) Centred(width, height int) image.Rectangle {
	all := m.Scale.extent(m.Board)
	size := image.Pt(max(min(width, all.Dx()), 0), max(min(height-1, all.Dy()), 0))
	corner := all.Min.Add(all.Size().Sub(size).Div(2))
	return image.Rectangle{corner, corner.Add(size)}
}

// Confine moves a window back onto the board.
func (m Map) Confine(window image.Rectangle) image.Rectangle {
	all := m.Scale.extent(m.Board)
	return window.Sub(show(all, window).Min.Sub(all.Min))
}

// show moves a window to take in a target, or to its middle if that is too large.
func show(window, target image.Rectangle) image.Rectangle {
	if target.Empty() {
		return window
	}
	shift := func(low, high, targetLow, targetHigh int) int {
		if targetHigh-targetLow > high-low {
			return (targetLow + targetHigh - low - high) / 2
		}
		return min(targetLow-low, 0) + max(targetHigh-high, 0)
	}
	return window.Add(image.Pt(
		shift(window.Min.X, window.Max.X, target.Min.X, target.Max.X),
		shift(window.Min.Y, window.Max.Y, target.Min.Y, target.Max.Y)))
}
