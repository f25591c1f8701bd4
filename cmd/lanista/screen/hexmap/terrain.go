package hexmap

import (
	"image"
	"strings"

	"lanista/cmd/internal/play/worded"
)

var terrainInks = map[worded.Look]ink{
	worded.Wall: {bold: true}, worded.Chasm: {colour: 4, bold: true}, worded.Cover: {colour: 2}, worded.Rough: {colour: 3}, worded.Marked: {colour: 5},
}

// Swatch returns a terrain's sign as the map has it, for a key.
func Swatch(t worded.Terrain) string {
	return terrainInks[t.Look].style().Render(strings.Repeat(t.Sign, 2))
}

// terrain fills each hex with its sign below the label. An obstacle is filled whole, and those are returned.
func (m Map) terrain(c *canvas) map[worded.Hex]bool {
	solid := map[worded.Hex]bool{}
	for _, t := range m.Board.Terrain {
		first := 2
		if t.Look.Solid() {
			first = 1
		}
		for _, h := range t.Hexes {
			solid[h] = t.Look.Solid()
			for line := first; line <= m.Scale.slope+1; line++ {
				c.write(m.Scale.inside(h, line), strings.Repeat(t.Sign, m.Scale.flat), terrainInks[t.Look])
			}
		}
	}
	return solid
}

// terrainSigns puts one sign back in each hex, so that shading does not hide what lies there.
func (m Map) terrainSigns(c *canvas) {
	for _, t := range m.Board.Terrain {
		for _, h := range t.Hexes {
			c.write(m.Scale.inside(h, m.Scale.slope+1).Add(image.Pt(m.Scale.flat/2, 0)), t.Sign, terrainInks[t.Look])
		}
	}
}
