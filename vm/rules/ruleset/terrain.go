package ruleset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/hex"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// terrainKeys are the columns of a table of terrain that the engine reads. It may have any others.
var terrainKeys = []string{"sign", "cost", "blocks_move", "blocks_sight"}

const mostCost = 1000

// A sign must take one column of a terminal, which emoji and accents on their own do not.
var narrowSign = regexp.MustCompile(`^[!-~¡-¬®-ʯΑ-ҁ←-⋿─-◼]$`)

// terrainTable returns the name of the records table that the board's terrain comes from, or "".
func (r *Ruleset) terrainTable() string {
	name, _ := r.Doc.At("board", "terrain").Data("").(string)
	return name
}

// readsTerrain reports whether the engine reads a key as a column of the terrain.
func (r *Ruleset) readsTerrain(key string) bool {
	return r.terrainTable() != "" && slices.Contains(terrainKeys, key)
}

// readTerrain covers the board, which has no holes yet, so that a variant may add some and keep the map.
func (l *loader) readTerrain(board section) {
	faults := len(l.faults)
	name, text := board.oneOf("terrain", "records table", l.Doc.Get("records").Names()), board.text("map")
	switch {
	case len(l.faults) > faults || name == "" && board.node.Get("map") == nil:
	case name == "":
		board.errorf("map", `its signs need a records table; name one, as in terrain = "ground"`)
	case strings.TrimSpace(text) == "":
		board.errorf("map", "the terrain needs a map; write map = ''', then a line of signs for each row, then '''. %s", rowSizes(l.Board.Rows()))
	default:
		if terrains := l.terrains(name); len(l.faults) == faults {
			l.cover(board.node.Get("map"), terrains)
		}
	}
}

func (l *loader) terrains(table string) (all []*hex.Terrain) {
	data, _ := l.Tables.Get(table).(*state.Record)
	for name, row := range l.section(l.Doc.At("records", table), "records."+table).tables {
		t := &hex.Terrain{Name: name, Sign: row.text("sign"), Cost: row.number("cost", 1), Hides: row.flag("blocks_sight", false), Row: data.Get(name)}
		if other := signed(all, t.Sign); !narrowSign.MatchString(t.Sign) {
			row.errorf("sign", `a terrain needs one letter, digit or mark to stand for it on the map, such as sign = "#"`)
		} else if other != nil {
			row.errorf("sign", "%q is the sign of %s too; choose another", t.Sign, other.Name)
		}
		if t.Cost < 1 || t.Cost > mostCost {
			row.errorf("cost", "this must be 1 to %d, not %d; for an obstacle, write blocks_move = true", mostCost, t.Cost)
		}
		if row.flag("blocks_move", false) {
			t.Cost = hex.Blocked
		}
		all = append(all, t)
	}
	return all
}

func signed(terrains []*hex.Terrain, sign string) *hex.Terrain {
	if i := slices.IndexFunc(terrains, func(t *hex.Terrain) bool { return t.Sign == sign }); i >= 0 {
		return terrains[i]
	}
	return nil
}

// cover lays a map on the board. It tells only of the first fault, since one slip may shift all that follows.
func (l *loader) cover(text *toml.Node, terrains []*hex.Terrain) {
	lines, rows, laid := mapLines(text), l.Board.Rows(), map[hex.Hex]*hex.Terrain{}
	if len(lines) != len(rows) {
		l.faults.Addf(text.Place, "board.map: the board has %d rows, and this has %d; write a line of signs for each. %s", len(rows), len(lines), rowSizes(rows))
		return
	}
	for i, line := range lines {
		row := rows[i]
		if len(line.signs) != len(row) {
			l.faults.Addf(line.at, "board.map: row %d needs a sign for each hex, from %v on, and has %d. %s", i+1, row[0], len(line.signs), rowSizes(rows))
			return
		}
		for j, sign := range line.signs {
			if laid[row[j]] = signed(terrains, sign); laid[row[j]] == nil {
				l.faults.Addf(line.at, "board.map: %q, at %v, is no terrain's sign; add a row for it to [records.%s], or use one of: %s", sign, row[j], l.terrainTable(), signsOf(terrains))
				return
			}
		}
	}
	l.Board = l.Board.Covered(func(h hex.Hex) *hex.Terrain { return laid[h] })
}

// A mapLine is one row of a map, without its spaces.
type mapLine struct {
	signs []string
	at    fault.Place
}

func mapLines(node *toml.Node) (lines []mapLine) {
	text, at := node.Value.(string), node.Place
	if node.To-node.From > len(`''''''`)+len(text) {
		text = "\n" + text // TOML drops a line break that follows the opening quotes
	}
	for line := range strings.Lines(text) {
		if signs := strings.Join(strings.Fields(line), ""); signs != "" {
			lines = append(lines, mapLine{strings.Split(signs, ""), at})
		}
		if at.Line > 0 {
			at.Line++
		}
	}
	return lines
}

func rowSizes(rows [][]hex.Hex) string {
	sizes := make([]string, len(rows))
	for i, row := range rows {
		sizes[i] = fmt.Sprint(len(row))
	}
	if len(Unique(sizes)) == 1 {
		return "Each row needs " + sizes[0]
	}
	return "From the top, the rows need " + strings.Join(sizes, ", ")
}

func signsOf(terrains []*hex.Terrain) string {
	var signs []string
	for _, t := range terrains {
		signs = append(signs, t.Sign+" ("+t.Name+")")
	}
	return strings.Join(signs, ", ")
}

// terrainSlips adds to the suspects each other column of the terrain that is spelt nearly like one of the engine's.
func (l *loader) terrainSlips(suspects []suspect) []suspect {
	table := l.terrainTable()
	for name, row := range l.Doc.At("records", table).All {
		for key, cell := range row.All {
			near := fault.Nearest(key, terrainKeys)
			if near != "" && !l.readsTerrain(key) && !slices.ContainsFunc(suspects, func(s suspect) bool { return s.Place == cell.Place }) {
				slip := cell.Place.Errorf("records.%s.%s.%s: nothing reads this field; did you mean %q?", table, name, key, near)
				suspects = append(suspects, suspect{slip, func(u *Usage) bool { return u.Reads(key) }})
			}
		}
	}
	return suspects
}
