// Package hexmap draws a scene's board in characters. The drawing tells all that it has to without colour too.
package hexmap

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"lanista/cmd/internal/play/worded"
)

// The signs on a map.
const (
	Fallen = "×"
	Reach  = "░"
	Choice = "▒"
	Link   = "•"
	More   = "+"
)

// Arrows are the signs of the facings.
var Arrows = [6]string{"↑", "↗", "↘", "↓", "↙", "↖"}

var (
	faint     = ink{faint: true}
	reachInk  = ink{colour: 2}
	choiceInk = ink{colour: 3, bold: true}
	thingInk  = ink{colour: 3}
	// The terminal's own palette: cyan, red, magenta, blue, green and yellow, and then their bright forms.
	sideColours = []lipgloss.ANSIColor{6, 1, 5, 4, 2, 3, 14, 9, 13, 12, 10, 11}
)

func inkOf(badge worded.Badge) ink {
	if badge.Colour == 0 {
		return thingInk
	}
	return ink{colour: sideColours[(badge.Colour-1)%len(sideColours)], bold: !badge.Fallen, faint: badge.Fallen, reverse: !badge.Fallen}
}

// Mark returns a piece's mark as the map has it.
func Mark(badge worded.Badge) string { return inkOf(badge).style().Render(badge.Mark) }

// Style returns the style for a piece's name.
func Style(badge worded.Badge) lipgloss.Style { return inkOf(badge).style().Reverse(false) }

// Sign returns what stands beside a piece's mark: the way that it faces, or that it has fallen.
func Sign(badge worded.Badge, facing *int) string {
	if badge.Fallen {
		return Fallen
	} else if facing != nil {
		return Arrows[*facing]
	}
	return ""
}

// A Map is a board, ready to be drawn.
type Map struct {
	Board    *worded.Board
	Question *worded.Question // may be nil
	Picked   *worded.Hex      // the choice in hand, if it is on the map
	Scale    Scale
}

// Draw returns a line of column letters, and then what shows through a window.
func (m Map) Draw(window image.Rectangle) []string {
	c := newCanvas(window)
	for _, h := range m.Board.Hexes {
		if m.Scale.box(h).Overlaps(window) {
			m.outline(c, h)
		}
	}
	solid := m.terrain(c)
	lit := m.shade(c)
	m.terrainSigns(c)
	for _, link := range m.Board.Links {
		m.link(c, link)
	}
	for _, h := range m.Board.Hexes {
		if _, isLit := lit[h]; isLit || !solid[h] {
			m.label(c, h, cmp.Or(lit[h], faint))
		}
	}
	m.pieces(c)
	if m.Picked != nil {
		left := m.Scale.inside(*m.Picked, m.Scale.slope).Sub(image.Pt(m.Scale.slope, 0))
		c.write(left, "[", choiceInk)
		c.write(left.Add(image.Pt(m.Scale.box(*m.Picked).Dx()-1, 0)), "]", choiceInk)
	}
	return append(m.ruler(window), c.lines()...)
}

func (m Map) ruler(window image.Rectangle) []string {
	c := newCanvas(image.Rect(window.Min.X, 0, window.Max.X, 1))
	for _, h := range m.Board.Hexes {
		c.write(image.Pt(m.Scale.inside(h, 0).X+(m.Scale.flat-1)/2, 0), strings.TrimRight(h.Label, "0123456789"), ink{bold: true})
	}
	return c.lines()
}

func (m Map) outline(c *canvas, h worded.Hex) {
	s, box := m.Scale, m.Scale.box(h)
	c.write(s.inside(h, 0), strings.Repeat("_", s.flat), faint)
	c.write(s.floor(h), strings.Repeat("_", s.flat), faint)
	for i := range s.slope {
		upper, lower := box.Min.Y+s.slope-i, box.Min.Y+s.slope+1+i
		c.write(image.Pt(box.Min.X+i, upper), "/", faint)
		c.write(image.Pt(box.Max.X-1-i, upper), `\`, faint)
		c.write(image.Pt(box.Min.X+i, lower), `\`, faint)
		c.write(image.Pt(box.Max.X-1-i, lower), "/", faint)
	}
}

// label writes a hex's label, or just its row where that is all that fits.
func (m Map) label(c *canvas, h worded.Hex, with ink) {
	text := h.Label
	if len(text) > m.Scale.flat {
		text = strconv.Itoa(h.Row + 1)
	}
	c.write(m.Scale.inside(h, 1).Add(image.Pt((m.Scale.flat-len(text))/2, 0)), text, with)
}

// shade fills the floors of the hexes in reach and of the choices, and returns the inks for their labels.
func (m Map) shade(c *canvas) map[worded.Hex]ink {
	if m.Question == nil {
		return nil
	}
	lit := map[worded.Hex]ink{}
	fill := func(h worded.Hex, sign string, with ink) {
		lit[h] = with
		c.write(m.Scale.inside(h, m.Scale.slope+1), strings.Repeat(sign, m.Scale.flat), ink{colour: with.colour})
	}
	for _, h := range m.Question.Reach {
		fill(h, Reach, reachInk)
	}
	for _, option := range m.Question.Options {
		if option.Hex != nil {
			fill(*option.Hex, Choice, choiceInk)
		}
	}
	return lit
}

func (m Map) link(c *canvas, link worded.Link) {
	from, to := m.Scale.middle(link.From), m.Scale.middle(link.To)
	way := to.Sub(from)
	steps := max(way.X, -way.X, way.Y, -way.Y)
	for i := 1; i < steps; i++ {
		// It starts from a mark's second character, which leaves the floor's first to a small hex's arrow.
		at := from.Mul(2 * steps).Add(way.Mul(2 * i)).Add(image.Pt(steps, steps)).Div(2 * steps)
		c.write(at.Add(image.Pt(1, 0)), Link, ink{bold: true})
	}
}

// pieces draws the topmost piece of each hex, or the one that is asked, and on its floor a hint of what lies under that.
func (m Map) pieces(c *canvas) {
	stacks := map[worded.Hex][]worded.Piece{}
	for _, piece := range m.Board.Pieces {
		stack := stacks[piece.Hex]
		at := len(stack)
		if at > 0 && m.Question != nil && m.Question.Who != "" && stack[at-1].ID == m.Question.Who {
			at--
		}
		stacks[piece.Hex] = slices.Insert(stack, at, piece)
	}
	for h, stack := range stacks {
		top := len(stack) - 1
		if m.piece(c, stack[top]); top > 0 {
			c.write(m.Scale.floor(h).Add(image.Pt(m.Scale.flat-1, 0)), hint(stack[:top]), inkOf(stack[top-1].Badge))
		}
	}
	for _, piece := range m.Board.Pieces {
		if !piece.Thing && !piece.Fallen {
			m.signpost(c, piece)
		}
	}
}

func hint(under []worded.Piece) string {
	switch {
	case len(under) == 1 && under[0].Fallen:
		return Fallen
	case len(under) == 1 && under[0].Thing:
		return string([]rune(under[0].Mark)[0])
	}
	return More
}

func (m Map) piece(c *canvas, piece worded.Piece) {
	with, at, sign := inkOf(piece.Badge), m.Scale.middle(piece.Hex), Sign(piece.Badge, piece.Facing)
	if m.Scale == Small {
		c.write(at, piece.Mark, with)
		c.write(m.Scale.floor(piece.Hex), sign, ink{colour: with.colour, bold: with.bold})
	} else if sign == "" {
		c.write(at, piece.Mark+" ", with)
	} else {
		c.write(at, piece.Mark+sign, with)
	}
}

// signpost puts the mark of a piece that is out of the window at the edge nearest to it.
func (m Map) signpost(c *canvas, piece worded.Piece) {
	at, w := m.Scale.middle(piece.Hex), c.window
	var text string
	switch {
	case at.Y < w.Min.Y:
		text = "▲" + piece.Mark
	case at.Y >= w.Max.Y:
		text = "▼" + piece.Mark
	case at.X < w.Min.X:
		text = "◄" + piece.Mark
	case at.X+2 > w.Max.X:
		text = piece.Mark + "►"
	default:
		return
	}
	with := inkOf(piece.Badge)
	with.reverse = false
	c.write(image.Pt(max(min(at.X, w.Max.X-3), w.Min.X), max(min(at.Y, w.Max.Y-1), w.Min.Y)), text, with)
}
