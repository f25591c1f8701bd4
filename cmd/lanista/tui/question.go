package tui

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/screen/hexmap"
	"lanista/vm/scene"
)

// An asking is what the question's pane holds.
type asking struct {
	title, text string
	choices     []string
	hint        string // stands on the input line until something is typed
}

func (m *model) asking() asking {
	q := m.scene.Question
	switch {
	case m.dialog == quitting:
		a := asking{title: m.text("ui.keys.quit"), text: m.text("ui.screen.unsaved")}
		for i, id := range quitChoices {
			a.choices = append(a.choices, fmt.Sprint(i+1, " ", m.text(id)))
		}
		return a
	case m.dialog != noDialog:
		return asking{title: m.text("ui.keys.save"), text: m.text("ui.screen.name")}
	case q == nil && m.table.Game.Done():
		return asking{title: m.scene.Title, text: m.text("ui.screen.over")}
	case q == nil:
		return asking{title: m.scene.Title, text: m.text("ui.screen.paused")}
	}
	a := asking{title: q.Name, text: q.Text, hint: q.Dice}
	if q.Range != nil {
		a.hint = m.text("ui.range", "min", q.Range.Min, "max", q.Range.Max)
	}
	for i := range q.Options {
		a.choices = append(a.choices, choice(q, i))
	}
	return a
}

// choice returns an option with the keys that take it.
func choice(q *scene.Question, i int) string {
	option := q.Options[i]
	text := option.Label
	if q.Numbered {
		text = fmt.Sprintf("%*d %s", len(strconv.Itoa(len(q.Options))), i+1, text)
	}
	if option.Hex != nil && option.Piece != "" {
		text += " " + option.Hex.Label
	}
	if option.Direction != nil {
		text += " " + hexmap.Arrows[*option.Direction] + string(directionKeys[*option.Direction])
	}
	return text + map[int]string{-1: " ←", 1: " →"}[option.Turn]
}

// question returns its pane, in no more lines than it needs. In a low one the words give way to the choices.
func (m *model) question(width, most int) []string {
	a := m.asking()
	var foot []string
	if m.notice != "" && m.warning {
		foot = wrap(screen.Warning, m.notice, width)
	} else if m.notice != "" {
		foot = wrap(screen.Good, m.notice, width)
	}
	if m.typing() && (m.typed != "" || foot == nil || a.choices == nil) {
		foot = append(foot, m.inputLine(a.hint, width))
	}
	text := wrap(screen.Strong, a.text, width)
	// A long question takes lines from the other panes, sooner than be cut.
	most = max(most, min(1+len(text)+min(len(a.choices), 3)+len(foot), m.height*2/3))
	text = text[:min(len(text), max(most-1-min(len(a.choices), 1)-len(foot), 1))]
	choices, note := m.choices(a.choices, width, max(most-1-len(text)-len(foot), 1))
	lines := slices.Concat([]string{rule(paint(screen.Heading, a.title), note, width)}, text, choices, foot)
	return lines[max(len(lines)-most, 0):]
}

func (m *model) inputLine(hint string, width int) string {
	typed := ansi.TruncateLeft(m.typed, ansi.StringWidth(m.typed)-width+4, "…")
	line := screen.Heading.Render("> ") + typed + screen.Plain.Reverse(true).Render(" ")
	if m.typed == "" {
		line += " " + paint(screen.Faint, hint)
	}
	return line
}

// choices lays a list out in as many columns as it needs and has room for, scrolled to the one in hand.
func (m *model) choices(list []string, width, most int) (lines []string, note string) {
	const tidyRows = 6
	widest, tidy := 0, min(most, tidyRows)
	for _, text := range list {
		widest = max(widest, ansi.StringWidth(oneLine(text))+2)
	}
	widest = min(widest, width)
	columns := max(min(width/max(widest, 1), (len(list)+tidy-1)/tidy), 1)
	rows := min((len(list)+columns-1)/columns, most)
	first := max(min(m.picked-rows*columns/2, len(list)-rows*columns), 0)
	last := min(first+rows*columns, len(list))
	lines = make([]string, rows)
	for i := first; i < last; i++ {
		cell := " " + oneLine(list[i])
		if i == m.picked {
			cell = screen.Warning.Bold(true).Render("►" + cell[1:])
		}
		lines[(i-first)%rows] += pad(cell, widest)
	}
	// One that is too long for its line is spelt out while it is in hand.
	if len(list) > 0 && ansi.StringWidth(oneLine(list[m.picked])) >= width {
		row := m.picked - first
		whole := wrap(screen.Warning.Bold(true), "►"+oneLine(list[m.picked]), width)
		lines = slices.Replace(lines, row, row+1, whole...)
		start := min(max(row+len(whole)-most, 0), row)
		lines = lines[start:min(start+most, len(lines))]
		first += start
		last = max(min(last, first+most-len(whole)+1), m.picked+1)
	}
	return lines, m.more(first, len(list)-last)
}
