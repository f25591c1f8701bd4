package tui

import (
	"slices"

	"lanista/cmd/internal/play/story"
	"lanista/cmd/lanista/screen"
)

// story returns the end of the story, or the part that has been scrolled to. It wraps only as far back as that.
func (m *model) story(width, height int) []string {
	room := height - 1
	if room < 1 {
		return make([]string, max(height, 0))
	}
	var lines []string // the last first
	news := 0
	for i := len(m.tale.lines) - 1; i >= 0 && (len(lines) < m.scroll+room || i >= m.tale.read && news < mostNews); i-- {
		told := m.storyLine(m.tale.lines[i], i < m.tale.read && m.page == playPage && m.scroll == 0, width)
		slices.Reverse(told)
		if lines = append(lines, told...); i >= m.tale.read {
			news = len(lines)
		}
	}
	m.scroll, m.stride = min(m.scroll, max(len(lines)-room, 0)), max(room-1, 1)
	lines = lines[m.scroll:min(m.scroll+room, len(lines))]
	slices.Reverse(lines)
	head := rule(paint(screen.Strong, m.text("ui.screen.story")), m.more(min(news, mostNews)-m.scroll-room, m.scroll), width)
	return box(append([]string{head}, lines...), width, height)
}

// mostNews is as far as unread lines are counted.
const mostNews = 200

// storyLine dims an old event, so that what has just happened stands out.
func (m *model) storyLine(line story.Line, old bool, width int) []string {
	style := screen.StoryStyles[line.Style]
	if old && line.Style == story.Event {
		style = screen.Faint
	}
	if line.Where != "" {
		line.Text += "  " + line.Where
	}
	lines := wrap(style, line.Text, width-1)
	for i := 1; i < len(lines); i++ {
		lines[i] = " " + lines[i]
	}
	return lines
}
