package tui

import (
	"slices"
	"strings"

	"lanista/cmd/internal/play/worded"
	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/screen/hexmap"
)

// A row is a sheet in its place in the list.
type row struct {
	worded.Sheet
	indent int
	house  string // the ID of its master, or else its own
}

// rows lists the sheets. On a board, those who are not in the game in hand are left for the sheets' own page.
func (m *model) rows(all bool) []row {
	var rows []row
	add := func(sheet worded.Sheet, indent int, house string) {
		if all || m.scene.Board == nil {
			rows = append(rows, row{sheet, indent, house})
		} else if sheet.Playing {
			rows = append(rows, row{sheet, 0, sheet.ID})
		}
	}
	for _, sheet := range m.scene.Sheets {
		add(sheet, 0, sheet.ID)
		for _, piece := range sheet.Pieces {
			add(piece, 2, sheet.ID)
		}
	}
	if cells := m.scene.Game; cells != nil && (all || slices.ContainsFunc(cells, func(c worded.Cell) bool { return !c.Blank })) {
		rows = append(rows, row{Sheet: worded.Sheet{Badge: worded.Badge{Name: m.scene.Mode}, Cells: cells}})
	}
	return rows
}

func (m *model) sheetCount() int { return len(m.rows(false)) }

// A detail is how much of a sheet is written out.
type detail int

const (
	brief detail = iota // without what is no or 0
	usual               // without what is no
	entire
)

func (r row) lines(detail detail, width int) []string {
	head := paint(screen.Strong, r.Name)
	if r.Mark != "" {
		head = hexmap.Mark(r.Badge) + " " + paint(hexmap.Style(r.Badge), r.Name)
	}
	if r.Hex != nil && detail > brief {
		head += " " + r.Hex.Label
	}
	if sign := hexmap.Sign(r.Badge, r.Facing); sign != "" {
		head += " " + sign
	}
	var items []string
	for _, text := range []string{r.Kind, r.Team} {
		if text != "" && detail > brief {
			items = append(items, oneLine(text))
		}
	}
	for _, cell := range r.Cells {
		switch {
		case cell.Blank && (detail == brief || cell.Flag && detail == usual):
		case cell.Flag && !cell.Blank:
			items = append(items, oneLine(cell.Label))
		default:
			items = append(items, paint(screen.Faint, cell.Label)+" "+oneLine(cell.Text))
		}
	}
	return flow(strings.Repeat(" ", r.indent)+head, items, r.indent+3, width)
}

// sheets returns its pane, in no more lines than it needs. Each sheet has a line, and those in focus are filled out first.
func (m *model) sheets(width, most int) []string {
	if most < 2 {
		return nil
	}
	rows, folded := m.fold(m.rows(false), most-1)
	focus, hidden := m.focus(rows), max(len(rows)-most+1, 0)
	start := 0
	if len(focus) > 0 && focus[0] > (most-1)/2 {
		start = min(focus[0], hidden)
	}
	sheets, total := write(rows, usual, width)
	if total >= most {
		if m.scene.Board != nil {
			m.livelyFirst(rows)
		}
		sheets, total = write(rows, brief, width)
	}
	lines, note := []string{""}, m.more(start, hidden-start)
	for i, count := range share(sheets, focus, most-1)[start : len(rows)-hidden+start] {
		lines = append(lines, sheets[start+i][:count]...)
		if count < len(sheets[start+i]) {
			lines[len(lines)-1] += screen.Faint.Render(" …")
		}
	}
	if total >= most || folded {
		note = strings.TrimSpace(note + " Tab")
	}
	lines[0] = rule(paint(screen.Strong, m.text("ui.screen.sheets")), note, width)
	return lines
}

// fold leaves out the pieces of masters who are not in focus, if there is no room for all.
func (m *model) fold(rows []row, room int) (kept []row, folded bool) {
	if len(rows) <= room {
		return rows, false
	}
	focus := m.focus(rows)
	for i, r := range rows {
		if r.indent == 0 || slices.Contains(focus, i) {
			kept = append(kept, r)
		}
	}
	return kept, len(kept) < len(rows)
}

// livelyFirst puts the fields that play has changed at the head of each sheet, which is all that may show of it.
func (m *model) livelyFirst(rows []row) {
	for i := range rows {
		var lively, still []worded.Cell
		for _, cell := range rows[i].Cells {
			if m.tale.narrator.Changed[cell.Field] {
				lively = append(lively, cell)
			} else {
				still = append(still, cell)
			}
		}
		rows[i].Cells = append(lively, still...)
	}
}

func write(rows []row, detail detail, width int) (sheets [][]string, total int) {
	for _, r := range rows {
		sheets = append(sheets, r.lines(detail, width-2))
		total += len(sheets[len(sheets)-1])
	}
	return sheets, total
}

// focus returns the rows of the piece that is the choice in hand, of the one that is asked, and of the rest of its house.
func (m *model) focus(rows []row) []int {
	q := m.scene.Question
	if q == nil {
		return nil
	}
	ids := []string{q.Who}
	if len(q.Options) > 0 && m.dialog == noDialog && q.Options[m.picked].Piece != "" {
		ids = []string{q.Options[m.picked].Piece, q.Who}
	}
	var focus []int
	for _, id := range ids {
		if i := slices.IndexFunc(rows, func(r row) bool { return r.ID == id }); i >= 0 {
			focus = append(focus, i)
		}
	}
	if asked := slices.IndexFunc(rows, func(r row) bool { return r.ID == q.Who }); asked >= 0 {
		for i, r := range rows {
			if r.house == rows[asked].house && !slices.Contains(focus, i) {
				focus = append(focus, i)
			}
		}
	}
	return focus
}

// share says how many lines each sheet gets. Those in focus take two for each that another takes.
func share(sheets [][]string, focus []int, room int) []int {
	counts, order := make([]int, len(sheets)), slices.Concat(focus, focus)
	for i := range sheets {
		if counts[i] = 1; !slices.Contains(focus, i) {
			order = append(order, i)
		}
	}
	room -= len(sheets)
	for grew := true; grew; {
		grew = false
		for _, i := range order {
			if room > 0 && counts[i] < len(sheets[i]) {
				counts[i], room, grew = counts[i]+1, room-1, true
			}
		}
	}
	return counts
}

func (m *model) allSheets(width int) []string {
	var lines []string
	for i, r := range m.rows(true) {
		if r.indent == 0 && i > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, r.lines(entire, width)...)
	}
	return append(lines, m.ground(width)...)
}

// ground lists the things that lie on the board, after an empty line.
func (m *model) ground(width int) []string {
	if m.scene.Board == nil {
		return nil
	}
	var items []string
	for _, piece := range m.scene.Board.Pieces {
		if piece.Thing {
			items = append(items, hexmap.Mark(piece.Badge)+" "+oneLine(piece.Name)+" "+paint(screen.Faint, piece.Hex.Label))
		}
	}
	if items == nil {
		return nil
	}
	return append([]string{""}, flow("", items, 2, width)...)
}
