package prompt

import (
	"cmp"
	"slices"
	"strings"

	"lanista/cmd/internal/play/scene"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/screen/hexmap"
	"lanista/vm"
)

// Of a larger board, only the part around the action is printed.
const (
	pipedMapWidth = 100
	mostMapLines  = 64
)

// A mapped is one piece's turn: the round is known by its place in the log.
type mapped struct {
	who   string
	round int
}

// offerMap prints the map before a piece's first question about the board in each round.
func (t *Table) offerMap(p *session.Prompt) {
	if !t.onBoard {
		return
	}
	q := scene.New(t.Session, p.Viewer, p).Question
	now := mapped{who: q.Who}
	for i, act := range slices.Backward(t.Game.Log) {
		if act.Kind == vm.Round || act.Kind == vm.Began {
			now.round = i
			break
		}
	}
	if q.OnBoard() && !t.mapped[now] {
		t.mapped[now] = true
		t.showMap(p)
	}
}

func (t *Table) showMap(p *session.Prompt) {
	seen := scene.New(t.Session, t.Viewer, p)
	if seen.Board == nil {
		t.Out.Line(screen.Warning, "  %s", t.Words.Text("ui.no_map", nil))
		return
	}
	width := cmp.Or(t.Out.Width(), pipedMapWidth) - 3
	drawing := hexmap.Map{Board: seen.Board, Question: seen.Question, Scale: hexmap.ScaleFor(seen.Board, width, 0)}
	for _, line := range drawing.Draw(drawing.Follow(drawing.Centred(width, mostMapLines))) {
		t.Out.Painted("  " + line)
	}
	for _, piece := range slices.Backward(seen.Board.Pieces) {
		where := strings.TrimSpace(piece.Hex.Label + " " + hexmap.Sign(piece.Badge, piece.Facing))
		t.Out.Painted("  " + hexmap.Mark(piece.Badge) + " " + screen.Paint(screen.Plain, piece.Name+", "+where))
	}
}

func (t *Table) showSheets() {
	seen := scene.New(t.Session, t.Viewer, nil)
	if seen.Game != nil {
		t.showSheet("", scene.Sheet{Badge: scene.Badge{Name: seen.Mode}, Cells: seen.Game})
	}
	for _, sheet := range seen.Sheets {
		t.showSheet("", sheet)
	}
}

func (t *Table) showSheet(indent string, sheet scene.Sheet) {
	var cells []string
	if sheet.Hex != nil {
		cells = append(cells, strings.TrimSpace(sheet.Hex.Label+" "+hexmap.Sign(sheet.Badge, sheet.Facing)))
	}
	for _, cell := range sheet.Cells {
		cells = append(cells, cell.Label+" "+cell.Text)
	}
	t.Out.Story([]story.Line{{Style: story.Event, Text: indent + sheet.Name + ": " + strings.Join(cells, " · ")}})
	for _, piece := range sheet.Pieces {
		t.showSheet(indent+"  ", piece)
	}
}
