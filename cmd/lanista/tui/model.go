package tui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/worded"
	"lanista/cmd/lanista/prompt"
	"lanista/vm"
	"lanista/vm/state"
)

// A page is what fills the window.
type page int

const (
	playPage page = iota
	sheetsPage
	storyPage
	helpPage
)

// A dialog takes the place of the game's question.
type dialog int

const (
	noDialog   dialog = iota
	saving            // asks for a file's name
	quitting          // asks what to do with an unsaved game
	savingLast        // asks for a name, and then quits
)

type model struct {
	players       *prompt.Players
	width, height int

	scene    worded.Scene
	tale     *tale
	tales    map[vm.Viewer]*tale
	holder   vm.Viewer // who has been handed the screen, if anyone
	handover *session.Handover
	unarmed  bool // the screen has just been handed over, so Enter may be a second press of that key

	page    page
	dialog  dialog
	picked  int    // the choice in hand
	marked  []int  // the choices taken so far, of several
	typed   string // what is on the input line
	notice  string // until the next key
	warning bool   // the notice is of something amiss
	scroll  int    // lines back from the story's end, or down from the top of another page
	stride  int    // lines to a page of that
	window  image.Rectangle
	panned  bool // the window stays where it was put

	fault  error // in the rules, which ends the game
	unkept error // why the game's file is behind the game
	left   bool
}

// A tale is the story so far, as one viewer has heard it.
type tale struct {
	narrator *session.Narrator
	lines    []story.Line
	read     int // how many had been told before the last answer
}

func newModel(players *prompt.Players) *model {
	m := &model{players: players, tales: map[vm.Viewer]*tale{}}
	m.look()
	return m
}

func (m *model) Init() tea.Cmd { return nil }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if m.left { // keys that were typed ahead
		return m, tea.Quit
	}
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height, m.window = msg.Width, msg.Height, image.Rectangle{}
	case tea.KeyPressMsg:
		m.notice = ""
		m.press(msg)
	case tea.PasteMsg:
		if m.typing() {
			m.setTyped(m.typed + msg.Content)
		}
	}
	if m.left {
		return m, tea.Quit
	}
	return m, nil
}

// look takes in the game as it stands. Another's secret question waits until the screen is handed over.
func (m *model) look() {
	shown := m.players.ScreenFor(m.players.Viewer, m.holder)
	m.holder, m.handover, m.unarmed = shown.Holder, shown.Handover, false
	if m.handover != nil || m.scene.Board == nil {
		m.window = image.Rectangle{} // even where it looks could give a move away
	}
	game := m.players.Seen(shown.Viewer)
	m.scene, m.tale = game.Scene(), m.hear(game)
	if board, q := m.scene.Board, m.scene.Question; board != nil && len(board.Pieces) == 0 && (q == nil || !q.OnBoard()) {
		m.scene.Board = nil // the sheets have better use for its room
	}
	m.picked, m.marked, m.typed, m.scroll, m.panned = 0, nil, "", 0, false
}

func (m *model) hear(game worded.Game) *tale {
	viewer := game.View.Viewer
	t := m.tales[viewer]
	if t == nil {
		t = &tale{narrator: m.players.Narrator(viewer), lines: game.Opening()}
		m.tales[viewer] = t
	}
	if news := t.narrator.News(); len(news) > 0 {
		t.read, t.lines = len(t.lines), append(t.lines, news...)
	}
	return t
}

func (m *model) answer(v state.Value) {
	if err := m.players.Check(v); err != nil {
		m.typed = ""
		m.warn(err.Error())
		return
	}
	m.moved(m.players.Answer(v))
}

func (m *model) undo() {
	if !m.players.CanUndo() {
		m.warn(m.text("ui.nothing_to_undo"))
		return
	}
	clear(m.tales)
	m.tell(m.text("ui.undone"))
	m.page = playPage
	m.moved(m.players.Undo())
}

// keep saves the game. If that fails play goes on, since leaving would lose it.
func (m *model) keep() {
	if m.unkept = m.players.Changed(); m.unkept != nil {
		m.warn(m.players.Words.Tell(m.unkept))
	}
}

func (m *model) moved(fault error) {
	m.keep()
	if m.fault, m.left = fault, fault != nil; !m.left {
		m.look()
	}
}

func (m *model) tell(notice string) { m.notice, m.warning = notice, false }

func (m *model) warn(notice string) { m.notice, m.warning = notice, true }

// text returns a message, with values given as a name and a value in turn.
func (m *model) text(id string, pairs ...any) string {
	return m.players.Words.Say(id, pairs...)
}
