package book

import (
	"fmt"
	"math"
	"slices"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/play/worded"
	"lanista/vm/hex"
	"lanista/vm/rules/lang"
)

const (
	sheetColumns = 4  // pieces side by side on the record sheet
	roomyLines   = 18 // on a record sheet that leaves a third of its page free
	crowdedLines = 22 // on one that fills it
	trackColumns = 15 // as in book.css
	longestTrack = 60 // rounds; a longer game gets no track
)

// A sheet has a line for each field of a sort, and an empty column for each piece.
type sheet struct {
	Title  string
	Fields []ruletext.Field
	Boxes  []struct{}
}

func sheets(d *ruletext.Rules, words *lang.Catalog) []sheet {
	var all []sheet
	for _, sort := range d.Fields {
		s := sheet{Title: sort.Title, Boxes: make([]struct{}, min(pieces(d, sort.Name), sheetColumns))}
		s.Fields = slices.DeleteFunc(slices.Clone(sort.Fields), func(f ruletext.Field) bool { return !f.Sheet })
		entrants := slices.ContainsFunc(d.Modes, func(m ruletext.Mode) bool { return m.Sort == sort.Name })
		if len(s.Fields) == 0 && !entrants {
			continue
		}
		if sort.Kinds {
			s.Fields = slices.Insert(s.Fields, 0, ruletext.Field{Label: words.Name("field.kind")})
		}
		if entrants {
			s.Fields = slices.Insert(s.Fields, 0, ruletext.Field{Label: words.Name("field.name")})
		}
		all = append(all, s)
	}
	if pieces(d, d.Fields[0].Name) > sheetColumns && sheetLines(all)+sheetLines(all[:1]) <= roomyLines {
		all = slices.Insert(all, 1, sheet{Fields: all[0].Fields, Boxes: all[0].Boxes})
	}
	return all
}

func sheetLines(sheets []sheet) (lines int) {
	for _, s := range sheets {
		lines += len(s.Fields) + 1
	}
	return lines
}

// pieces returns how many of a sort a game may have.
func pieces(d *ruletext.Rules, sort string) int {
	if sort == "game" {
		return 1
	}
	most := 0
	for _, mode := range d.Modes {
		if mode.Sort == sort {
			most = max(most, mode.Most)
		}
	}
	if most == 0 {
		return sheetColumns
	}
	return most
}

// track numbers the rounds of the first mode, where they have a limit.
func track(d *ruletext.Rules) (rounds []int) {
	if limit := d.Modes[0].MaxRounds; limit > 1 && limit <= longestTrack {
		for n := range limit {
			rounds = append(rounds, n+1)
		}
	}
	return rounds
}

// A hexMap is the board, in units of which a hex's side has hexSide.
type hexMap struct {
	ViewBox string
	Outline string
	Centre  string
	Hexes   []mapHex
}

type mapHex struct {
	X, Y    string
	Label   string
	Centre  bool
	Terrain worded.Terrain
}

const hexSide = 20.0

func newMap(board *hex.Board, terrains []worded.Terrain) *hexMap {
	if len(board.Hexes()) == 0 {
		return nil
	}
	half := hexSide * math.Sqrt(3) / 2
	m := &hexMap{Outline: fmt.Sprintf("M%g,0L%g,%.2[3]f H-%[2]g L-%[1]g,0 L-%[2]g,-%.2[3]f H%[2]g Z", hexSide, hexSide/2, half)}
	m.Centre = board.Centre().String()
	covers := map[string]worded.Terrain{}
	for _, terrain := range terrains {
		for _, h := range terrain.Hexes {
			covers[h.Label] = terrain
		}
	}
	var xs, ys []float64
	for _, h := range board.Hexes() {
		column, row := h.Offset()
		x, y := 1.5*hexSide*float64(column), half*float64(2*row+column%2)
		m.Hexes = append(m.Hexes, mapHex{fmt.Sprint(x), fmt.Sprintf("%.2f", y), h.String(), h == board.Centre(), covers[h.String()]})
		xs, ys = append(xs, x), append(ys, y)
	}
	left, top := slices.Min(xs)-hexSide-1, slices.Min(ys)-half-1
	m.ViewBox = fmt.Sprintf("%.0f %.0f %.0f %.0f", left, top, slices.Max(xs)+hexSide+1-left, slices.Max(ys)+half+2-top)
	return m
}
