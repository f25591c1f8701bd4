package prompt

import (
	"fmt"
	"os"
	"os/signal"
	"slices"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/worded"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
)

// A privacy is how the question in hand is kept from the others.
type privacy int

const (
	aside privacy = iota + 1 // it is on a screen of its own, which is wiped afterwards
	blind                    // it is not shown at all
)

// keepsFromOthers reports whether to print the waiting question could show the others what lies face down.
func (p *Players) keepsFromOthers() bool {
	return p.Game.Mode.FaceDown && p.Hiding() && p.Viewer != vm.Referee && p.Viewer != p.Asked() && p.Asked() != vm.Public
}

// inPrivate asks one of several people who share the screen. What goes to a pipe or a dumb terminal cannot be wiped.
func (p *Players) inPrivate(q *worded.Question) error {
	defer func(usual vm.Viewer) { p.Viewer, p.privately = usual, 0 }(p.Viewer)
	if !term.IsTerminal(int(p.In.Fd())) || !p.Out.Terminal() || os.Getenv("TERM") == "dumb" {
		p.privately = blind
		return p.ask(q, p.Words.Text("ui.withheld", nil), "")
	}
	handover := p.ScreenFor(p.Viewer, "").Handover
	p.Out.Line(screen.Strong, "  %s. %s", p.Words.Say("ui.screen.cover", "who", handover.Name), p.Words.Text("ui.screen.uncover", nil))
	if _, err := term.ReadPassword(int(p.In.Fd())); err != nil {
		return ErrInputEnded
	}
	defer secondScreen(p.Out.File())()
	p.Viewer, p.privately = handover.Viewer, aside
	p.confide()
	p.showSheets()
	clear(p.mapped)
	return p.turn(p.Question(p.Viewer))
}

// secondScreen turns to the terminal's other screen, and returns what wipes that and turns back. So does Ctrl+C.
func secondScreen(terminal *os.File) (leave func()) {
	const wipe = ansi.EraseEntireScreen + ansi.CursorHomePosition
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	fmt.Fprint(terminal, ansi.SetModeAltScreenSaveCursor+wipe)
	back := func() { fmt.Fprint(terminal, wipe+ansi.ResetModeAltScreenSaveCursor) }
	go func() {
		if _, interrupted := <-interrupts; interrupted {
			back()
			os.Exit(130) // as a shell reports Ctrl+C
		}
	}()
	return func() {
		back()
		signal.Stop(interrupts)
		close(interrupts)
	}
}

// confide tells the viewer what the others have not heard.
func (p *Players) confide() {
	if p.confidants == nil {
		p.confidants = map[vm.Viewer]*session.Narrator{}
	}
	if p.confidants[p.Viewer] == nil {
		p.confidants[p.Viewer] = p.Narrator(p.Viewer)
	}
	p.Out.Story(slices.DeleteFunc(p.confidants[p.Viewer].News(), func(line story.Line) bool { return line.Style != story.Private }))
}
