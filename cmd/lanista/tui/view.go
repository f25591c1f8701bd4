package tui

import (
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/screen/hexmap"
)

// What the panes need, in characters and lines.
const (
	sideWidth   = 38  // of the sheets, story and question beside a map
	splitWidth  = 60  // a narrower window has one pane above another
	doubleWidth = 100 // from here the sheets have a column to themselves
	storyLines  = 6   // with its rule
	framedLines = 10  // a lower window has no header or footer
)

func (m *model) View() tea.View {
	view := tea.NewView(strings.Join(box(m.frame(), m.width, m.height), "\n"))
	view.AltScreen = true
	return view
}

func (m *model) frame() []string {
	if m.width < 1 || m.height < 1 {
		return nil
	} else if m.height < framedLines {
		return m.body(m.width, m.height)
	}
	keys := "ui.screen.keys"
	if m.page != playPage {
		keys = "ui.screen.page_keys"
	}
	footer := paint(screen.Faint, m.text(keys))
	if m.notice != "" && (m.page != playPage || m.handover != nil && m.dialog == noDialog) {
		footer = paint(screen.Warning, m.notice)
	}
	return slices.Concat([]string{m.header()}, box(m.body(m.width, m.height-2), m.width, m.height-2), []string{footer})
}

func (m *model) header() string {
	title := " " + m.scene.Title + " · " + m.scene.Mode
	if m.scene.Heading != "" {
		title += " · " + m.scene.Heading
	}
	return screen.Strong.Reverse(true).Render(pad(oneLine(title), m.width))
}

func (m *model) body(width, height int) []string {
	switch {
	case m.handover != nil && m.dialog != noDialog:
		return m.question(width, height)
	case m.handover != nil:
		return m.handoverPage(width, height)
	case m.page == sheetsPage:
		return m.scrolled("ui.screen.sheets", m.allSheets(width), width, height)
	case m.page == helpPage:
		return m.scrolled("ui.screen.help", m.help(width), width, height)
	case m.page == storyPage:
		return m.story(width, height)
	case width < splitWidth || height < framedLines-2:
		return m.stacked(width, height)
	case m.scene.Board == nil:
		return m.twoColumns(width, height)
	}
	arena := m.arena(width-sideWidth-gutter, height)
	arenaWidth := m.window.Dx()
	side := width - arenaWidth - gutter
	if side >= doubleWidth {
		return beside(box(arena, arenaWidth, height), m.twoColumns(side, height))
	}
	return beside(box(arena, arenaWidth, height), box(m.column(side, height), side, height))
}

func (m *model) handoverPage(width, height int) []string {
	lines := slices.Concat(wrap(screen.Heading, m.text("ui.screen.cover", "who", m.handover.Name), width),
		[]string{""}, wrap(screen.Plain, m.text("ui.screen.uncover"), width))
	for i, line := range lines {
		lines[i] = lipgloss.PlaceHorizontal(width, lipgloss.Center, line)
	}
	return append(make([]string, max(height-len(lines), 0)/2), lines...)
}

// column has the sheets over the story over the question.
func (m *model) column(width, height int) []string {
	question := m.question(width, max(height-storyLines-min(m.sheetCount()+1, height/2), height/3))
	room := height - len(question)
	// The story has first call on a low window, and the sheets get most of what a higher one adds.
	sheets := m.sheets(width, min(room-storyLines, max(room*3/4-storyLines+1, m.sheetCount()+1)))
	return slices.Concat(sheets, m.spaced(width, room-len(sheets), len(sheets) > 0), question)
}

// spaced returns the story, set off from the panes around it where there are lines to spare.
func (m *model) spaced(width, height int, under bool) []string {
	if height < 2*storyLines {
		return m.story(width, height)
	} else if under {
		return slices.Concat([]string{""}, m.story(width, height-2), []string{""})
	}
	return append(m.story(width, height-1), "")
}

// twoColumns has the sheets beside the story and the question.
func (m *model) twoColumns(width, height int) []string {
	left := width * 9 / 20
	right := width - left - gutter
	question := m.question(right, height*3/5)
	return beside(box(m.sheets(left, height), left, height), box(append(m.spaced(right, height-len(question), false), question...), right, height))
}

// stacked serves a small window: the question first of all, then the story, and the map if there is room.
func (m *model) stacked(width, height int) []string {
	const leastMapLines = 8
	question := m.question(width, max(height/3, min(height, storyLines)))
	room := height - len(question)
	var arena []string
	if m.scene.Board != nil && room >= leastMapLines {
		arena = m.arena(width, max(room*3/4, leastMapLines))
	}
	return slices.Concat(arena, m.story(width, room-len(arena)), question)
}

// arena draws the map through a window that follows the action, with its key and what lies on the ground listed under it.
func (m *model) arena(width, height int) []string {
	board, q := m.scene.Board, m.scene.Question
	key := m.terrainKey(min(width, hexmap.ScaleFor(board, width, height-1).Size(board).X))
	key = key[:min(len(key), height/4)]
	height -= len(key)
	drawing := hexmap.Map{Board: board, Question: q, Scale: hexmap.ScaleFor(board, width, height)}
	if q != nil && len(q.Options) > 0 && m.dialog == noDialog {
		drawing.Picked = q.Options[m.picked].Hex
	}
	if centred := drawing.Centred(width, height); m.window.Size() != centred.Size() || m.window == (image.Rectangle{}) {
		m.window, m.panned = centred, false
	}
	if m.window = drawing.Confine(m.window); !m.panned {
		m.window = drawing.Follow(m.window)
	}
	lines := drawing.Draw(m.window)
	ground := m.ground(m.window.Dx())
	return slices.Concat(lines, key, ground[:min(len(ground), max(height-len(lines), 0))])
}

// terrainKey names the terrain. What each does is on the page of help.
func (m *model) terrainKey(width int) []string {
	var items []string
	for _, terrain := range m.scene.Board.Terrain {
		items = append(items, hexmap.Swatch(terrain)+" "+oneLine(terrain.Name))
	}
	if items == nil {
		return nil
	}
	return flow("", items, 2, width)
}

// scrolled returns a page's part of its lines.
func (m *model) scrolled(title string, lines []string, width, height int) []string {
	room := max(height-1, 1)
	m.scroll, m.stride = min(m.scroll, max(len(lines)-room, 0)), max(room-1, 1)
	head := rule(paint(screen.Strong, m.text(title)), m.more(m.scroll, len(lines)-m.scroll-room), width)
	return append([]string{head}, lines[m.scroll:]...)
}

// more says how many are out of sight above and below.
func (m *model) more(above, below int) string {
	var notes []string
	if above > 0 {
		notes = append(notes, "▲ "+m.text("ui.screen.more", "count", above))
	}
	if below > 0 {
		notes = append(notes, "▼ "+m.text("ui.screen.more", "count", below))
	}
	return strings.Join(notes, " ")
}
