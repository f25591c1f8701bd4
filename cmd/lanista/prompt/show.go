package prompt

import (
	"cmp"
	"slices"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/worded"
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
func (p *Players) offerMap(q *worded.Question) {
	if !p.onBoard {
		return
	}
	if p.Viewer != vm.Referee {
		q = p.Question(p.Asked())
	}
	now := mapped{who: q.Who}
	for i, act := range slices.Backward(p.Game.Log) {
		if act.Kind == vm.Round || act.Kind == vm.Began {
			now.round = i
			break
		}
	}
	if q.OnBoard() && !p.mapped[now] {
		p.mapped[now] = true
		p.showMap()
	}
}

func (p *Players) showMap() {
	seen := p.Seen(p.Viewer).Scene()
	if seen.Board == nil {
		p.Out.Line(screen.Warning, "  %s", p.Words.Text("ui.no_map", nil))
		return
	}
	width := cmp.Or(p.Out.Width(), pipedMapWidth) - 3
	drawing := hexmap.Map{Board: seen.Board, Question: seen.Question, Scale: hexmap.ScaleFor(seen.Board, width, 0)}
	for _, line := range drawing.Draw(drawing.Follow(drawing.Centred(width, mostMapLines))) {
		p.Out.Painted("  " + line)
	}
	for _, terrain := range seen.Board.Terrain {
		p.Out.Painted("  " + hexmap.Swatch(terrain) + " " + screen.Paint(screen.Plain, terrain.Text))
	}
	for _, piece := range slices.Backward(seen.Board.Pieces) {
		where := strings.TrimSpace(piece.Hex.Label + " " + hexmap.Sign(piece.Badge, piece.Facing))
		p.Out.Painted("  " + hexmap.Mark(piece.Badge) + " " + screen.Paint(screen.Plain, piece.Name+", "+where))
	}
}

func (p *Players) showSheets() {
	seen := p.Seen(p.Viewer).Scene()
	if seen.Game != nil {
		p.showSheet("", worded.Sheet{Badge: worded.Badge{Name: seen.Mode}, Cells: seen.Game})
	}
	for _, sheet := range seen.Sheets {
		p.showSheet("", sheet)
	}
}

func (p *Players) showSheet(indent string, sheet worded.Sheet) {
	var cells []string
	if sheet.Hex != nil {
		cells = append(cells, strings.TrimSpace(sheet.Hex.Label+" "+hexmap.Sign(sheet.Badge, sheet.Facing)))
	}
	for _, cell := range sheet.Cells {
		cells = append(cells, cell.Label+" "+cell.Text)
	}
	p.Out.Story([]story.Line{{Style: story.Event, Text: indent + sheet.Name + ": " + strings.Join(cells, " · ")}})
	for _, piece := range sheet.Pieces {
		p.showSheet(indent+"  ", piece)
	}
}
