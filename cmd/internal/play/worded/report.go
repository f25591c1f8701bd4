package worded

import (
	"slices"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// A Report is a game so far, to be read: its story, its bracket and its sheets.
type Report struct {
	Opening, Story []story.Line
	Bracket        *Bracket // nil if there was no inner game
	// Entered and Sheets are every field at entry and as it now stands: of all for the referee, of one for an entrant.
	Entered, Sheets []story.Line

	game  Game
	entry vm.View
	acts  []vm.Act // those that Story tells
}

// Report tells one round alone, or all for stage 0. entry is the same viewer's view before setup; a recorded game has none.
func (g Game) Report(entry vm.View, stage int) (*Report, error) {
	acts := g.View.Acts
	from, to, err := span(acts, stage)
	if err != nil {
		return nil, err
	}
	r := &Report{Opening: g.Opening(), Story: g.Teller().Tell(acts[from:to]), game: g, entry: entry, acts: acts[from:to]}
	r.Bracket = g.bracket(acts[:to], g.View.Paused || to < len(acts))
	if r.Bracket != nil && !r.Bracket.Knockout && stage > 0 {
		r.Bracket.Stages = slices.DeleteFunc(r.Bracket.Stages, func(s Stage) bool { return s.Round != stage })
	}
	if g.View.Viewer != vm.Public && !g.recorded() {
		r.Entered, r.Sheets = r.sheets("ui.report_entered", entry), r.sheets("ui.report_sheets", g.View)
		if g.hasSecrets() {
			r.Opening = append(r.Opening, story.Line{Style: story.Private, Text: g.Words.Text("ui.report_private", nil)})
		}
	}
	return r, nil
}

// span finds a stage among the acts. Setup goes with the first, and finish with the last.
func span(acts []vm.Act, stage int) (from, to int, err error) {
	var starts []int
	for i, act := range acts {
		if act.Kind == vm.Round && act.Depth == 0 {
			starts = append(starts, i)
		}
	}
	if stage == 0 {
		return 0, len(acts), nil
	} else if stage < 0 || stage > len(starts) {
		return 0, 0, fault.BadInput(fault.Say("ui.fault.stage", "stage", stage, "round", len(starts)))
	}
	starts[0] = 0
	return starts[stage-1], append(starts, len(acts))[stage], nil
}

// sheets lists the fields of the pieces whose secrets the viewer knows.
func (r *Report) sheets(heading string, view vm.View) []story.Line {
	var lines []story.Line
	for _, sheet := range append(slices.Clip(view.Pieces), view.Game) {
		master, _ := sheet.Fields.Get("master").(vm.Identity)
		if !slices.Contains([]string{string(vm.Referee), sheet.ID, master.ID}, string(view.Viewer)) {
			continue
		}
		name := story.Value(r.game.Words, sheet.Identity)
		if sheet.Piece == state.Game {
			name = r.game.Words.Name("ui.report_game")
		}
		if fields := r.fields(sheet); fields != "" {
			lines = append(lines, story.Line{Style: story.Event, Text: name + " · " + fields})
		}
	}
	if lines == nil {
		return nil
	}
	return append([]story.Line{{Style: story.Heading, Text: r.game.Words.Name(heading)}}, lines...)
}

func (r *Report) fields(sheet vm.Sheet) string {
	var texts []string
	for _, cell := range cells(r.game.Words, sheet, inReport(sheet)) {
		texts = append(texts, cell.Label+": "+strings.ReplaceAll(cell.Text, "\n", " "))
	}
	return strings.Join(texts, "; ")
}

// Lines returns the report up to its bracket.
func (r *Report) Lines() []story.Line { return slices.Concat(r.Opening, r.Entered, r.Story) }

// Drawing returns the bracket's heading and its lines, which must not be wrapped. There may be none.
func (r *Report) Drawing() (heading story.Line, lines []string) {
	if r.Bracket == nil {
		return heading, nil
	}
	return story.Line{Style: story.Heading, Text: r.game.Words.Name("ui.bracket")}, r.Bracket.Draw(r.game.Words)
}
