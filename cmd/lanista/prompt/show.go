package prompt

import (
	"cmp"
	"slices"
	"strings"

	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/screen/hexmap"
	"lanista/vm"
	"lanista/vm/scene"
	"lanista/vm/session"
	"lanista/vm/story"
)

// Of a larger board, only the part around the action is printed.
const (
	pipedMapWidth = 100
	mostMapLines  = 64
)

// Scene returns what a viewer sees now, with a prompt that may be nil.
func (t *Table) Scene(viewer vm.Viewer, p *session.Prompt) scene.Scene {
	// A scene needs no log, and a view would copy all of a long campaign's for each question.
	position := *t.Game
	position.Log = nil
	if p != nil && !t.Hides(p) {
		open := *p
		open.Secret, p = false, &open
	}
	seen := scene.New(t.Session, position.View(viewer), p)
	if seen.Board != nil {
		for i := range seen.Board.Pieces {
			t.name(&seen.Board.Pieces[i])
		}
	}
	return seen
}

// name calls a thing that has no name and no kind after its sort, sooner than "item:1".
func (t *Table) name(piece *scene.Piece) {
	if sort, _, pooled := strings.Cut(piece.ID, ":"); pooled && piece.Thing && piece.Name == piece.ID {
		if piece.Name = t.Words.Name(sort); t.Words.Has("sort." + sort) {
			piece.Name = t.Words.Name("sort." + sort)
		}
	}
}

// Hides reports whether a prompt must be kept from others who share the screen.
func (t *Table) Hides(p *session.Prompt) bool { return p.Secret && len(t.Humans) > 1 }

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
	q := t.Scene(p.Viewer, p).Question
	now := mapped{who: q.Who}
	for i, entry := range slices.Backward(t.Game.Log) {
		if entry.Kind == vm.Round || entry.Kind == vm.Began {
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
	seen := t.Scene(t.Viewer, p)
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
	seen := t.Scene(t.Viewer, nil)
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
