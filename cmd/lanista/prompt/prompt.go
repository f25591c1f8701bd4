// Package prompt plays a game with plain questions and typed lines, which a pipe can answer too.
package prompt

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"lanista/cmd/internal/play/session"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// ErrInputEnded means that the game still waits, and there is nothing left to read.
var ErrInputEnded = errors.New("the input ended before the game did; give an answer for each question, or add --save FILE to go on later")

// A Table is the people who play a session at one screen.
type Table struct {
	*session.Session
	Viewer vm.Viewer
	In     *os.File
	Out    *screen.Screen
	// Changed is called whenever the game has moved, so that it can be saved.
	Changed func() error
	// SaveAs is called when somebody types save, with the name that followed. It returns the file.
	SaveAs func(path string) (string, error)

	lines    *bufio.Reader
	narrator *Narrator
	onBoard  bool
	mapped   map[mapped]bool // the turns that have had their map
}

// Play narrates and asks until the game stops or somebody quits.
func (t *Table) Play() error {
	t.lines, t.narrator = bufio.NewReader(t.In), NewNarrator(t.Session, t.Viewer)
	t.onBoard, t.mapped = ruleset.Of(t.Game.Lineup).Mode.UsesBoard(), map[mapped]bool{}
	err := t.Game.Run() // first, since setup may settle what the entrants are called
	t.Out.Story(t.Opening(t.Viewer))
	if t.Game.Waiting() != nil {
		t.Out.Line(screen.Faint, "  %s", t.help())
	}
	for {
		t.Out.Story(t.narrator.News())
		if err = errors.Join(err, t.Changed()); err != nil || t.Game.Waiting() == nil {
			return err
		}
		if err = t.turn(t.Prompt().For(t.Viewer)); errors.Is(err, errQuit) {
			return nil
		}
	}
}

func (t *Table) help() string {
	if t.onBoard {
		return t.Words.Text("ui.help", nil) + "\n  " + t.Words.Text("ui.help_map", nil)
	}
	return t.Words.Text("ui.help", nil)
}

var errQuit = errors.New("quit")

// turn asks until it has an answer or a command.
func (t *Table) turn(p *session.Prompt) error {
	t.offerMap(p)
	t.Out.Line(screen.Strong, "  %s", t.Words.Say("ui.question", "who", p.Name, "question", p.Text))
	for {
		if choices := t.choices(p); choices != "" {
			t.Out.Line(screen.Plain, "  %s", choices)
		}
		typed, err := t.read(p)
		if err != nil {
			return err
		}
		answer, refusal := t.Read(p, typed)
		if command, rest := t.Command(p, typed); command != "" {
			if done, err := t.obey(p, command, rest); done || err != nil {
				return err
			}
		} else if refusal == nil {
			return t.Answer(answer)
		} else {
			t.Out.Line(screen.Warning, "  %s", refusal)
		}
	}
}

func (t *Table) choices(p *session.Prompt) string {
	if p.Kind == vm.Answered && p.Options == nil {
		return t.Words.Say("ui.range", "min", p.Min, "max", p.Max)
	}
	labels := make([]string, len(p.Options))
	for i, option := range p.Options {
		if labels[i] = option.Label; p.Numbered() {
			labels[i] = fmt.Sprintf("%d) %s", i+1, option.Label)
		}
	}
	return strings.Join(labels, "   ")
}

// read takes a line. Where people share the screen, a secret answer is not echoed.
func (t *Table) read(p *session.Prompt) (string, error) {
	keyboard := term.IsTerminal(int(t.In.Fd()))
	if keyboard && t.Hides(p) {
		fmt.Fprint(t.Out, "  ", t.Words.Text("ui.hidden", nil), " > ")
		typed, err := term.ReadPassword(int(t.In.Fd()))
		if t.Out.Gap(); err != nil {
			return "", ErrInputEnded
		}
		return string(typed), nil
	}
	if keyboard {
		fmt.Fprint(t.Out, "  > ")
	}
	typed, err := t.lines.ReadString('\n')
	if err != nil && (typed == "" || !errors.Is(err, io.EOF)) {
		return "", ErrInputEnded
	}
	return strings.TrimPrefix(typed, "\uFEFF"), nil
}

var commands = []string{"undo", "save", "quit", "sheet", "map", "help"}

// Command returns the command that a line is, unless the line names a choice.
func (t *Table) Command(p *session.Prompt, typed string) (command, rest string) {
	typed = strings.TrimSpace(typed)
	for _, option := range p.Options {
		if strings.EqualFold(option.Label, typed) || option.Value == typed {
			return "", ""
		}
	}
	first, rest, _ := strings.Cut(typed, " ")
	command, _ = entry.NewNames(t.Rules).Meaning(first, "ui.", commands)
	if command != "save" && rest != "" {
		return "", ""
	}
	return command, strings.Trim(rest, ` "`)
}

// obey carries out a command, and reports whether the question is over.
func (t *Table) obey(p *session.Prompt, command, rest string) (bool, error) {
	switch command {
	case "quit":
		return true, errQuit
	case "undo":
		return t.undo()
	case "save":
		if path, err := t.SaveAs(rest); err != nil {
			t.Out.Line(screen.Warning, "  %s", err)
		} else {
			t.Out.Line(screen.Plain, "  %s", t.Words.Say("ui.saved", "file", path))
		}
	case "sheet":
		t.showSheets()
	case "map":
		t.showMap(p)
	default:
		t.Out.Line(screen.Plain, "  %s", t.help())
	}
	return false, nil
}

func (t *Table) undo() (bool, error) {
	if !t.CanUndo() {
		t.Out.Line(screen.Warning, "  %s", t.Words.Text("ui.nothing_to_undo", nil))
		return false, nil
	}
	err := t.Undo()
	t.narrator.rewind()
	clear(t.mapped)
	t.Out.Line(screen.Plain, "  %s", t.Words.Text("ui.undone", nil))
	return true, err
}
