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
	"lanista/cmd/internal/play/worded"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// ErrInputEnded means that the game still waits, and there is nothing left to read.
var ErrInputEnded = fault.Say("ui.cli.input_ended")

// Players are the people who play a session at one screen.
type Players struct {
	*session.Session
	Viewer vm.Viewer
	In     *os.File
	Out    *screen.Screen
	// Changed is called whenever the game has moved, so that it can be saved.
	Changed func() error
	// SaveAs is called when somebody types save, with the name that followed. It returns the file.
	SaveAs func(path string) (string, error)

	lines      *bufio.Reader
	narrator   *session.Narrator
	privately  privacy
	confidants map[vm.Viewer]*session.Narrator // for those who have had the screen to themselves
	onBoard    bool
	mapped     map[mapped]bool // the turns that have had their map
}

// Play narrates and asks until the game stops or somebody quits.
func (p *Players) Play() error {
	p.lines, p.narrator = bufio.NewReader(p.In), p.Narrator(p.Viewer)
	p.onBoard, p.mapped = ruleset.Of(p.Game.Lineup).Mode.UsesBoard(), map[mapped]bool{}
	err := p.Game.Run() // first, since setup may settle what the entrants are called
	p.Out.Story(p.Seen(p.Viewer).Opening())
	if p.Game.Waiting() != nil {
		p.Out.Line(screen.Faint, "  %s", p.help())
	}
	for {
		p.Out.Story(p.narrator.News())
		if err = errors.Join(err, p.Changed()); err != nil || p.Game.Waiting() == nil {
			return err
		}
		if err = p.turn(p.Question(p.Viewer)); errors.Is(err, errQuit) {
			return nil
		}
	}
}

func (p *Players) help() string {
	if p.onBoard {
		return p.Words.Text("ui.help", nil) + "\n  " + p.Words.Text("ui.help_map", nil)
	}
	return p.Words.Text("ui.help", nil)
}

var errQuit = errors.New("quit")

// turn asks until it has an answer or a command.
func (p *Players) turn(q *worded.Question) error {
	if p.keepsFromOthers() {
		return p.inPrivate(q)
	}
	p.offerMap(q)
	return p.ask(q, q.Text, p.choices(q))
}

func (p *Players) ask(q *worded.Question, text, choices string) error {
	p.Out.Line(screen.Strong, "  %s", p.Words.Say("ui.question", "who", q.Name, "question", text))
	for {
		if choices != "" {
			p.Out.Line(screen.Plain, "  %s", choices)
		}
		typed, err := p.read()
		if err != nil {
			return err
		}
		answer, refusal := p.ReadAnswer(q, typed)
		if refusal == nil {
			refusal = p.Check(answer)
		}
		if command, rest := p.Command(q, typed); command != "" {
			if done, err := p.obey(command, rest); done || err != nil {
				return err
			}
		} else if refusal == nil {
			return p.Answer(answer)
		} else if p.privately == blind {
			p.Out.Line(screen.Warning, "  %s", p.Words.Text("ui.bad_secret", nil))
		} else {
			p.Out.Line(screen.Warning, "  %s", refusal)
		}
	}
}

func (p *Players) choices(q *worded.Question) string {
	if q.Range != nil {
		return p.Words.Say("ui.range", "min", q.Range.Min, "max", q.Range.Max)
	}
	labels := make([]string, len(q.Options))
	for i, option := range q.Options {
		if labels[i] = option.Priced(option.Word); q.Numbered {
			labels[i] = fmt.Sprintf("%d) %s", i+1, labels[i])
		}
	}
	if q.Several != nil {
		return strings.Join(labels, "   ") + "\n  " + p.Words.Say("ui.type_several", "how", q.Hint)
	}
	return strings.Join(labels, "   ")
}

// read takes a line. Where people share the screen, a secret answer is not echoed.
func (p *Players) read() (string, error) {
	keyboard := term.IsTerminal(int(p.In.Fd()))
	if keyboard && p.Hiding() && p.privately != aside {
		fmt.Fprint(p.Out, "  ", p.Words.Text("ui.hidden", nil), " > ")
		typed, err := term.ReadPassword(int(p.In.Fd()))
		if p.Out.Gap(); err != nil {
			return "", ErrInputEnded
		}
		return string(typed), nil
	}
	if keyboard {
		fmt.Fprint(p.Out, "  > ")
	}
	typed, err := p.lines.ReadString('\n')
	if err != nil && (typed == "" || !errors.Is(err, io.EOF)) {
		return "", ErrInputEnded
	}
	return strings.TrimPrefix(typed, "\uFEFF"), nil
}

var commands = []string{"undo", "save", "quit", "sheet", "map", "help"}

// Command returns the command that a line is, unless the line names a choice.
func (p *Players) Command(q *worded.Question, typed string) (command, rest string) {
	typed = strings.TrimSpace(typed)
	for _, option := range q.Options {
		if strings.EqualFold(option.Word, typed) || option.Value == typed {
			return "", ""
		}
	}
	first, rest, _ := strings.Cut(typed, " ")
	command, _ = entry.NewNames(p.Rules).Meaning(first, "ui.", commands)
	if command != "save" && rest != "" {
		return "", ""
	}
	return command, strings.Trim(rest, ` "`)
}

// obey carries out a command, and reports whether the question is over.
func (p *Players) obey(command, rest string) (bool, error) {
	switch command {
	case "quit":
		return true, errQuit
	case "undo":
		return p.undo()
	case "save":
		if path, err := p.SaveAs(rest); err != nil {
			p.Out.Line(screen.Warning, "  %s", p.Words.Tell(err))
		} else {
			p.Out.Line(screen.Plain, "  %s", p.Words.Say("ui.saved", "file", path))
		}
	case "sheet":
		p.showSheets()
	case "map":
		p.showMap()
	default:
		p.Out.Line(screen.Plain, "  %s", p.help())
	}
	return false, nil
}

func (p *Players) undo() (bool, error) {
	if !p.CanUndo() {
		p.Out.Line(screen.Warning, "  %s", p.Words.Text("ui.nothing_to_undo", nil))
		return false, nil
	}
	err := p.Undo()
	p.narrator.Rewind()
	for _, narrator := range p.confidants {
		narrator.Rewind()
	}
	clear(p.mapped)
	p.Out.Line(screen.Plain, "  %s", p.Words.Text("ui.undone", nil))
	return true, err
}
