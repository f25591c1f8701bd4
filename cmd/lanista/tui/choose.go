package tui

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lanista/cmd/internal/play/worded"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// directionKeys lie on the keyboard as the facings do, and are in the facings' order.
const directionKeys = "wedsaq"

// mostTyped bounds the input line, in characters.
const mostTyped = 500

func (m *model) pressAtQuestion(key tea.KeyPressMsg) {
	m.unarmed = m.unarmed && key.String() == "enter"
	switch key.String() {
	case "enter":
		m.enter()
	case "up":
		m.step(-1)
	case "down":
		m.step(1)
	case "left":
		m.sideways(-1)
	case "right":
		m.sideways(1)
	case "home":
		m.pick(0)
	case "end":
		m.pick(len(m.scene.Question.Options) - 1)
	default:
		if m.scene.Question.Several == nil {
			m.edit(key)
			m.heed(key.Text)
		} else if key.String() == "space" && m.typed == "" {
			m.mark()
		} else {
			m.edit(key)
		}
	}
}

// mark takes the choice in hand as one of several, or puts it back.
func (m *model) mark() {
	if i := slices.Index(m.marked, m.picked); i >= 0 {
		m.marked = slices.Delete(m.marked, i, i+1)
	} else if m.picked < len(m.scene.Question.Options) {
		m.marked = append(m.marked, m.picked)
	}
}

// send answers a question for several with what is typed, or else with what is marked.
func (m *model) send() {
	v, err := m.players.Several(m.scene.Question, m.marked)
	if m.typed != "" {
		v, err = m.players.ReadAnswer(m.scene.Question, m.typed)
	}
	if err != nil {
		m.warn(err.Error())
		return
	}
	m.answer(v)
}

// typing reports whether the input line is on show.
func (m *model) typing() bool {
	return m.dialog == saving || m.dialog == savingLast || m.dialog == noDialog && m.page == playPage && m.scene.Question != nil && m.handover == nil
}

func (m *model) edit(key tea.KeyPressMsg) {
	switch letters := []rune(m.typed); key.String() {
	case "backspace", "ctrl+h":
		m.setTyped(string(letters[:max(len(letters)-1, 0)]))
	case "ctrl+u":
		m.setTyped("")
	default:
		m.setTyped(m.typed + key.Text)
	}
}

func (m *model) setTyped(text string) {
	letters := []rune(oneLine(text))
	m.typed = string(letters[:min(len(letters), mostTyped)])
	if i := m.meant(); i >= 0 && m.dialog == noDialog {
		m.picked = i
	}
}

// heed acts on a key that needs no Enter: one that ends a choice's number, or changes the direction.
func (m *model) heed(text string) {
	n, err := strconv.Atoi(m.typed)
	count := len(m.scene.Question.Options)
	switch {
	case text == "":
	case err == nil && m.scene.Question.Numbered && 1 <= n && n <= count && 10*n > count:
		m.answer(m.scene.Question.Options[n-1].Value)
	case len(m.typed) == 2 && m.toward(m.typed[:1]) >= 0 && m.toward(text) >= 0 && !m.starts(m.typed):
		m.setTyped(text)
	}
}

// starts reports whether text may be the start of a choice or a command.
func (m *model) starts(text string) bool {
	words := []string{m.text("ui.undo"), m.text("ui.save"), m.text("ui.quit"), m.text("ui.sheet")}
	for _, option := range m.scene.Question.Options {
		words = append(words, option.Word)
	}
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(lang.Fold(word), lang.Fold(text)) })
}

// toward returns the choice that a direction's key points at, or -1.
func (m *model) toward(key string) int {
	return slices.IndexFunc(m.scene.Question.Options, func(o worded.Option) bool {
		return o.Direction != nil && strings.EqualFold(key, string(directionKeys[*o.Direction]))
	})
}

// meant returns the choice that the input line names, or -1.
func (m *model) meant() int {
	if m.dialog != noDialog || m.typed == "" || len(m.scene.Question.Options) == 0 || m.scene.Question.Several != nil {
		return -1
	}
	if i := m.toward(m.typed); i >= 0 {
		return i
	}
	v, err := m.players.ReadAnswer(m.scene.Question, m.typed)
	for i, option := range m.scene.Question.Options {
		if err == nil && state.Equal(option.Value, v) {
			return i
		}
	}
	return slices.IndexFunc(m.scene.Question.Options, func(o worded.Option) bool {
		return o.Hex != nil && strings.EqualFold(o.Hex.Label, strings.TrimSpace(m.typed))
	})
}

func (m *model) enter() {
	command, rest := m.players.Command(m.scene.Question, m.typed)
	if command != "" {
		m.typed = ""
		m.obey(command, rest)
	} else if m.unarmed && m.typed == "" && len(m.scene.Question.Options) > 0 {
		m.tell(m.text("ui.screen.pick_first"))
	} else if m.scene.Question.Several != nil {
		m.send()
	} else if len(m.scene.Question.Options) > 0 && (m.typed == "" || m.meant() >= 0) {
		m.answer(m.scene.Question.Options[m.picked].Value)
	} else if v, err := m.players.ReadAnswer(m.scene.Question, m.typed); err == nil {
		m.answer(v)
	} else {
		m.typed = ""
		m.warn(err.Error())
	}
}

// obey carries out a command of the plain prompts, for those who are used to them.
func (m *model) obey(command, rest string) {
	switch {
	case command == "undo":
		m.undo()
	case command == "save" && rest != "":
		m.dialog, m.typed = saving, rest
		m.saveAs()
	case command == "save":
		m.save()
	case command == "quit":
		m.quit()
	case command == "sheet":
		m.open(sheetsPage)
	case command == "help":
		m.open(helpPage)
	}
}

func (m *model) pick(i int) { m.picked, m.typed = max(i, 0), "" }

// step moves down the list of choices, or down through a range of numbers.
func (m *model) step(by int) {
	if count := len(m.scene.Question.Options); count > 0 {
		m.pick((m.picked + by + count) % count)
	} else if span := m.scene.Question.Range; span != nil {
		n, err := strconv.Atoi(m.typed)
		if err != nil {
			n, by = 0, 0
		}
		m.typed = strconv.Itoa(min(max(n-by, span.Min), span.Max))
	}
}

// sideways turns the piece if it may turn, or else picks the nearest choice that way on the map, or else in the list.
func (m *model) sideways(by int) {
	options := m.scene.Question.Options
	if i := slices.IndexFunc(options, func(o worded.Option) bool { return o.Turn == by }); i >= 0 {
		m.answer(m.scene.Question.Options[i].Value)
		return
	}
	if len(options) == 0 {
		return
	}
	from, best, least := options[m.picked].Hex, (m.picked+by+len(options))%len(options), 0
	for i, option := range options {
		if from == nil || option.Hex == nil || (option.Hex.Column-from.Column)*by <= 0 {
			continue
		}
		across, down := option.Hex.Column-from.Column, 2*(option.Hex.Row-from.Row)+option.Hex.Column%2-from.Column%2
		if far := across*across + down*down; least == 0 || far < least {
			best, least = i, far
		}
	}
	m.pick(best)
}
