package worded

import (
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm/hex"
	"lanista/vm/rules/lang"
)

// A Terrain is a line of a map's key, with the hexes that it covers.
type Terrain struct {
	Sign  string `json:"sign"`
	Name  string `json:"name"`
	Text  string `json:"text"` // its name, and what it does to movement and sight
	Look  Look   `json:"look"`
	Hexes []Hex  `json:"hexes"`
}

// Labels lists its hexes.
func (t Terrain) Labels() string {
	labels := make([]string, len(t.Hexes))
	for i, h := range t.Hexes {
		labels[i] = h.Label
	}
	return strings.Join(labels, ", ")
}

// A Look is how a terrain is painted, which follows from what it does.
type Look string

// The looks.
const (
	Wall   Look = "wall"   // it blocks movement and sight
	Chasm  Look = "chasm"  // movement alone
	Cover  Look = "cover"  // sight alone
	Rough  Look = "rough"  // it only costs more
	Marked Look = "marked" // none of these
)

// Solid reports whether nothing enters it.
func (l Look) Solid() bool { return l == Wall || l == Chasm }

func lookOf(t *hex.Terrain) Look {
	switch {
	case t.Cost == hex.Blocked && t.Hides:
		return Wall
	case t.Cost == hex.Blocked:
		return Chasm
	case t.Hides:
		return Cover
	case t.Cost > 1:
		return Rough
	}
	return Marked
}

// Terrains returns what is to be drawn on a board. Plain ground whose sign is a dot is left blank.
func Terrains(board *hex.Board, words *lang.Catalog) (all []Terrain) {
	for _, t := range board.Terrains() {
		if t.Sign == "." && lookOf(t) == Marked {
			continue
		}
		name := story.Label(words, t.Name, t.Name)
		drawn := Terrain{Sign: t.Sign, Name: name, Text: name + effects(t, words), Look: lookOf(t)}
		for _, h := range board.Hexes() {
			if board.Terrain(h) == t {
				drawn.Hexes = append(drawn.Hexes, place(h))
			}
		}
		all = append(all, drawn)
	}
	return all
}

func effects(t *hex.Terrain, words *lang.Catalog) string {
	var all []string
	if t.Cost == hex.Blocked {
		all = append(all, words.Say("ui.terrain.blocks_move"))
	} else if t.Cost > 1 {
		all = append(all, words.Say("ui.terrain.cost", "points", t.Cost))
	}
	if t.Hides {
		all = append(all, words.Say("ui.terrain.blocks_sight"))
	}
	if all == nil {
		return ""
	}
	return " (" + strings.Join(all, ", ") + ")"
}
