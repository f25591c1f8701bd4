package hexmap

import (
	"image"
	"strings"

	"charm.land/lipgloss/v2"
)

// An ink is a style that can be compared, so that a run of characters is styled once.
type ink struct {
	colour               lipgloss.ANSIColor // 0 for the terminal's own
	bold, faint, reverse bool
}

func (i ink) style() lipgloss.Style {
	style := lipgloss.NewStyle().Bold(i.bold).Faint(i.faint).Reverse(i.reverse)
	if i.colour != 0 {
		style = style.Foreground(i.colour)
	}
	return style
}

type cell struct {
	char rune
	ink  ink
}

// A canvas is the part of a drawing that shows through a window. It takes narrow characters only.
type canvas struct {
	window image.Rectangle
	cells  []cell
}

func newCanvas(window image.Rectangle) *canvas {
	c := &canvas{window, make([]cell, window.Dx()*window.Dy())}
	for i := range c.cells {
		c.cells[i].char = ' '
	}
	return c
}

func (c *canvas) write(at image.Point, text string, with ink) {
	for _, char := range text {
		if at.In(c.window) {
			in := at.Sub(c.window.Min)
			c.cells[in.Y*c.window.Dx()+in.X] = cell{char, with}
		}
		at.X++
	}
}

func (c *canvas) lines() []string {
	lines := make([]string, c.window.Dy())
	for y := range lines {
		lines[y] = paint(c.cells[y*c.window.Dx() : (y+1)*c.window.Dx()])
	}
	return lines
}

func paint(cells []cell) string {
	for len(cells) > 0 && cells[len(cells)-1].char == ' ' && !cells[len(cells)-1].ink.reverse {
		cells = cells[:len(cells)-1]
	}
	var line strings.Builder
	var run []rune
	for i, c := range cells {
		if run = append(run, c.char); i == len(cells)-1 || cells[i+1].ink != c.ink {
			line.WriteString(c.ink.style().Render(string(run)))
			run = run[:0]
		}
	}
	return line.String()
}
