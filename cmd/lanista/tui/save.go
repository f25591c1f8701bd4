package tui

import (
	"errors"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lanista/cmd/lanista/prompt"
)

// The choices before quitting an unsaved game.
var quitChoices = []string{"ui.screen.save_quit", "ui.screen.just_quit", "ui.screen.play_on"}

func (m *model) show(dialog dialog) {
	m.dialog, m.page, m.picked, m.typed, m.scroll = dialog, playPage, 0, "", 0
}

// save saves the game in its own file, or asks for one.
func (m *model) save() {
	if path, err := m.players.SaveAs(""); err == nil {
		m.saved(path)
	} else if m.show(saving); m.unkept != nil {
		m.warn(m.players.Words.Tell(err))
	}
}

func (m *model) saved(path string) {
	m.unkept = nil
	m.tell(m.text("ui.saved", "file", path))
}

// quit leaves at once only if nothing would be lost.
func (m *model) quit() {
	if m.unkept == nil && (m.players.Game.Done() || !m.players.CanUndo()) {
		m.left = true
	} else if _, err := m.players.SaveAs(""); err == nil || errors.As(err, new(prompt.KeptAside)) {
		m.left = true
	} else {
		m.show(quitting)
	}
}

func (m *model) pressInDialog(key tea.KeyPressMsg) {
	switch name := key.String(); {
	case name == "esc", name == "ctrl+c" && m.dialog != quitting:
		m.show(noDialog)
	case m.dialog == quitting:
		m.pressToQuit(name)
	case name == "enter":
		m.saveAs()
	default:
		m.edit(key)
	}
}

func (m *model) pressToQuit(name string) {
	switch name {
	case "up", "left":
		m.picked = max(m.picked-1, 0)
	case "down", "right":
		m.picked = min(m.picked+1, len(quitChoices)-1)
	case "1", "2", "3":
		m.picked = int(name[0] - '1')
		m.pressToQuit("enter")
	case "ctrl+c":
		m.left = true
	case "enter":
		m.left = m.picked == 1
		m.show([]dialog{savingLast, noDialog, noDialog}[m.picked])
	}
}

// saveAs saves under the name on the input line.
func (m *model) saveAs() {
	path := strings.Trim(m.typed, ` "`)
	if path == "" {
		return
	}
	if filepath.Ext(path) == "" {
		path += ".golden"
	}
	if _, err := m.players.SaveAs(path); err != nil {
		m.warn(m.players.Words.Tell(err))
		return
	}
	m.left = m.dialog == savingLast
	m.show(noDialog)
	m.saved(path)
}
