// Package report puts together what one viewer may be told of a game: its story, its bracket and its sheets.
package report

import (
	"fmt"
	"slices"
	"strings"

	"lanista/cmd/internal/play/bracket"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// A Report is made from one view, and so holds nothing that its viewer may not know.
type Report struct {
	Opening, Story []story.Line
	Acts           []vm.Act         // those that Story tells
	Bracket        *bracket.Bracket // nil if there was no inner game
	// Entered and Sheets are every field at entry and as it now stands: of all for the referee, of one for an entrant.
	Entered, Sheets []story.Line

	words *lang.Catalog
}

// A Game is what a report is made from, where there are no rules to run.
type Game struct {
	Teller   *story.Teller
	Entrants state.List // identities
	Acts     []vm.Act
	Between  bool // it stopped between two rounds
}

// Of reports a game so far. stage is one round to tell alone, or 0 for all.
func Of(s *session.Session, viewer vm.Viewer, stage int) (*Report, error) {
	view := s.Game.View(viewer)
	game := Game{Teller: s.Teller(), Acts: view.Acts, Between: s.Game.Paused()}
	for _, sheet := range view.Pieces[:len(s.Game.Entrants)] {
		game.Entrants = append(game.Entrants, sheet.Identity)
	}
	if viewer == vm.Referee {
		game.Teller.Explain = s.Game.Layout
	}
	r, err := game.Report(s.Opening(viewer), stage)
	if err == nil && viewer != vm.Public {
		r.Entered = r.sheets("ui.report_entered", s.Game.Start(0, 0).View(viewer))
		r.Sheets = r.sheets("ui.report_sheets", view)
		if s.Game.Mode.Secrets {
			r.Opening = append(r.Opening, story.Line{Style: story.Private, Text: r.words.Text("ui.report_private", nil)})
		}
	}
	return r, err
}

// Report tells the game after its opening. stage is one round to tell alone, or 0 for all.
func (g Game) Report(opening []story.Line, stage int) (*Report, error) {
	from, to, err := g.span(stage)
	if err != nil {
		return nil, err
	}
	r := &Report{Opening: opening, Acts: g.Acts[from:to], words: g.Teller.Words}
	r.Story = g.Teller.Tell(r.Acts)
	r.Bracket = bracket.Of(g.Teller, g.Entrants, g.Acts[:to], g.Between || to < len(g.Acts))
	if r.Bracket != nil && !r.Bracket.Knockout && stage > 0 {
		r.Bracket.Stages = slices.DeleteFunc(r.Bracket.Stages, func(s bracket.Stage) bool { return s.Round != stage })
	}
	return r, nil
}

// span finds a stage among the entries. Setup goes with the first, and finish with the last.
func (g Game) span(stage int) (from, to int, err error) {
	var starts []int
	for i, act := range g.Acts {
		if act.Kind == vm.Round && act.Depth == 0 {
			starts = append(starts, i)
		}
	}
	if stage == 0 {
		return 0, len(g.Acts), nil
	} else if stage < 0 || stage > len(starts) {
		return 0, 0, fault.BadInput(fmt.Errorf("there is no stage %d: the game has got to round %d; give that or an earlier one", stage, len(starts)))
	}
	starts[0] = 0
	return starts[stage-1], append(starts, len(g.Acts))[stage], nil
}

// sheets lists the fields of the pieces whose secrets the viewer knows.
func (r *Report) sheets(heading string, view vm.View) []story.Line {
	var lines []story.Line
	for _, sheet := range append(slices.Clip(view.Pieces), view.Game) {
		master, _ := sheet.Fields.Get("master").(vm.Identity)
		if !slices.Contains([]string{string(vm.Referee), sheet.ID, master.ID}, string(view.Viewer)) {
			continue
		}
		name := story.Value(r.words, sheet.Identity)
		if sheet.Piece == state.Game {
			name = r.words.Name("ui.report_game")
		}
		if fields := r.fields(sheet); fields != "" {
			lines = append(lines, story.Line{Style: story.Event, Text: name + " · " + fields})
		}
	}
	if lines == nil {
		return nil
	}
	return append([]story.Line{{Style: story.Heading, Text: r.words.Name(heading)}}, lines...)
}

func (r *Report) fields(sheet vm.Sheet) string {
	names := []string{"kind", "team", "gender"}
	for _, field := range sheet.Sort.Declared() {
		if field.Column || !isOfKind(sheet, field.Name) {
			names = append(names, field.Name)
		}
	}
	var cells []string
	for _, name := range names {
		if text := story.Value(r.words, sheet.Fields.Get(name)); text != "" {
			cells = append(cells, story.Label(r.words, "field."+name, name)+": "+strings.ReplaceAll(text, "\n", " "))
		}
	}
	return strings.Join(cells, "; ")
}

// isOfKind reports whether a field just repeats the rules' record for the piece's kind.
func isOfKind(sheet vm.Sheet, field string) bool {
	record, _ := sheet.Sort.Kinds.Get(sheet.Kind).(*state.Record)
	return record.Index(field) >= 0 && state.Equal(record.Get(field), sheet.Fields.Get(field))
}

// Lines returns the report up to its bracket.
func (r *Report) Lines() []story.Line { return slices.Concat(r.Opening, r.Entered, r.Story) }

// Drawing returns the bracket's heading and its lines, which must not be wrapped. There may be none.
func (r *Report) Drawing() (heading story.Line, lines []string) {
	if r.Bracket == nil {
		return heading, nil
	}
	return story.Line{Style: story.Heading, Text: r.words.Name("ui.bracket")}, r.Bracket.Draw(r.words)
}
