package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"
)

func (m *model) press(key tea.KeyPressMsg) {
	name := key.String()
	switch {
	case m.dialog != noDialog:
		m.pressInDialog(key)
	case name == "ctrl+c":
		m.quit()
	case name == "ctrl+s":
		m.save()
	case name == "ctrl+z":
		m.undo()
	case m.handover != nil:
		m.pressAtHandover(name)
	case name == "tab":
		m.open((m.page + 1) % helpPage)
	case m.page != playPage:
		m.pressOnPage(name)
	default:
		m.pressInPlay(key)
	}
}

func (m *model) open(page page) { m.page, m.scroll = page, 0 }

func (m *model) pressAtHandover(name string) {
	switch name {
	case "enter":
		m.holder = m.handover.Viewer
		m.look()
		m.unarmed = true
	case "esc":
		m.quit()
	}
}

func (m *model) pressOnPage(name string) {
	const all = 1 << 30
	down := map[string]int{"up": -1, "down": 1, "pgup": -m.stride, "pgdown": m.stride, "space": m.stride, "home": -all, "end": all}
	switch by, scrolls := down[name]; {
	case scrolls && m.page == storyPage:
		m.scroll = max(m.scroll-by, 0)
	case scrolls:
		m.scroll = max(m.scroll+by, 0)
	case name == "esc", name == "enter", name == "q", name == "?", name == "f1":
		m.open(playPage)
	}
}

var pans = map[string]image.Point{
	"shift+up": {0, -4}, "shift+down": {0, 4}, "shift+left": {-6, 0}, "shift+right": {6, 0},
}

func (m *model) pressInPlay(key tea.KeyPressMsg) {
	switch name := key.String(); {
	case name == "?", name == "f1":
		m.open(helpPage)
	case name == "pgup":
		m.scroll += m.stride
	case name == "pgdown":
		m.scroll = max(m.scroll-m.stride, 0)
	case pans[name] != image.Point{}:
		m.window, m.panned = m.window.Add(pans[name]), true
	case name == "esc" && m.typed != "":
		m.typed = ""
	case name == "esc", name == "enter" && m.scene.Question == nil:
		m.quit()
	case m.scene.Question != nil:
		m.panned = false
		m.pressAtQuestion(key)
	}
}
