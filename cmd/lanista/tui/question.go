package tui

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"lanista/cmd/internal/play/worded"
	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/screen/hexmap"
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
	case q == nil && m.players.Game.Done():
		return asking{title: m.scene.Title, text: m.text("ui.screen.over")}
	case q == nil:
		return asking{title: m.scene.Title, text: m.text("ui.screen.paused")}
	}
	a := asking{title: q.Name, text: q.Text, hint: q.Dice}
	if q.Range != nil {
		a.hint = m.text("ui.range", "min", q.Range.Min, "max", q.Range.Max)
	}
	for i := range q.Options {
		a.choices = append(a.choices, m.box(i)+choice(q, i))
	}
	if q.Several != nil {
		a.text, a.hint = a.text+" "+q.Hint, m.text("ui.mark_several")
	}
	return a
}

// box shows whether an option is marked, where several are wanted.
func (m *model) box(i int) string {
	if m.scene.Question.Several == nil {
		return ""
	} else if slices.Contains(m.marked, i) {
		return "[x] "
	}
	return "[ ] "
}

// choice returns an option with the keys that take it.
func choice(q *worded.Question, i int) string {
	option := q.Options[i]
	text := option.Priced(option.Label)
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

// choices lays a list out in columns, scrolled to the one in hand.
func (m *model) choices(list []string, width, most int) (lines []string, note string) {
	rows, widths := grid(list, width, max(min(most, m.height/6), 1), most)
	room := rows * len(widths)
	first := max(min(m.picked-room/2, len(list)-room), 0)
	last := min(first+room, len(list))
	lines = make([]string, rows)
	for i := first; i < last; i++ {
		cell := " " + oneLine(list[i])
		if i == m.picked {
			cell = inHand.Render("►" + cell[1:])
		}
		lines[(i-first)%rows] += pad(cell, widths[(i-first)/rows])
	}
	// One that is too long for its line is given in full while it is in hand.
	if len(list) > 0 && ansi.StringWidth(oneLine(list[m.picked])) >= width {
		row := (m.picked - first) % rows
		whole := wrap(inHand, "►"+oneLine(list[m.picked]), width)
		lines = slices.Replace(lines, row, row+1, whole...)
		start := min(max(row+len(whole)-most, 0), row)
		lines = lines[start:min(start+most, len(lines))]
		first += start
		last = max(min(last, first+most-len(whole)+1), m.picked+1)
	}
	return lines, m.more(first, len(list)-last)
}

var inHand = screen.Warning.Bold(true)

// grid returns the fewest rows, from least up, that hold a whole list, and the width of each column.
// A list that has to scroll gets columns of one width.
func grid(list []string, width, least, most int) (rows int, widths []int) {
	if len(list) == 0 {
		return 0, nil
	}
	cells := make([]int, len(list))
	for i, text := range list {
		cells[i] = min(ansi.StringWidth(oneLine(text))+2, width)
	}
	for rows = min(least, len(list)); rows <= most; rows++ {
		total := 0
		widths = widths[:0]
		for column := range slices.Chunk(cells, rows) {
			widths, total = append(widths, slices.Max(column)), total+slices.Max(column)
		}
		if total <= width {
			return rows, widths
		}
	}
	widest := max(slices.Max(cells), 1)
	return most, slices.Repeat([]int{widest}, max(width/widest, 1))
}
