package tui

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/textfile"
)

var spaces = strings.NewReplacer("\r", "", "\n", " ", "\t", " ")

// oneLine makes users' text safe for a place that has one line.
func oneLine(text string) string { return textfile.Plain(spaces.Replace(text)) }

func paint(style lipgloss.Style, text string) string { return style.Render(oneLine(text)) }

// wrap breaks users' text into painted lines.
func wrap(style lipgloss.Style, text string, width int) []string {
	text = ansi.Wrap(textfile.Plain(strings.ReplaceAll(text, "\t", " ")), max(width, 1), "")
	return strings.Split(screen.Paint(style, text), "\n")
}

// pad cuts or fills a painted line to a width.
func pad(line string, width int) string {
	line = ansi.Truncate(line, max(width, 0), "…")
	return line + strings.Repeat(" ", max(width-ansi.StringWidth(line), 0))
}

// box cuts or fills painted lines to a size.
func box(lines []string, width, height int) []string {
	boxed := make([]string, max(height, 0))
	copy(boxed, lines)
	for i, line := range boxed {
		boxed[i] = pad(line, width)
	}
	return boxed
}

// gutter is the room between two panes.
const gutter = 2

// beside joins two boxes of one height.
func beside(left, right []string) []string {
	for i := range left {
		left[i] += strings.Repeat(" ", gutter) + right[i]
	}
	return left
}

// rule returns the line over a pane, with a painted title at its start and a plain note at its end.
func rule(title, note string, width int) string {
	if note != "" {
		note = " " + note
	}
	title = ansi.Truncate(title, max(width-2, 0), "…") + " "
	fill := width - ansi.StringWidth(title+note)
	if fill < 1 {
		note, fill = "", width-ansi.StringWidth(title)
	}
	return title + paint(screen.Faint, strings.Repeat("─", max(fill, 0))+note)
}

// flow fills lines with painted items, after a head on the first. An item is split only if no line could hold it.
func flow(head string, items []string, indent, width int) []string {
	lines, joint := []string{head}, "  "
	for _, item := range items {
		if last := &lines[len(lines)-1]; ansi.StringWidth(*last+joint+item) <= width {
			*last += joint + item
		} else {
			for part := range strings.SplitSeq(lipgloss.Wrap(item, max(width-indent, 1), ""), "\n") {
				lines = append(lines, strings.Repeat(" ", indent)+part)
			}
		}
		joint = screen.Faint.Render(" · ")
	}
	return lines
}
