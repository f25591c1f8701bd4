// Package screen writes to a terminal or a pipe: in colour where that is wanted, and with users' text kept as text.
package screen

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"

	"lanista/cmd/internal/play/story"
	"lanista/vm/rules/textfile"
)

// The styles. They use the terminal's own palette, so that they suit a light one too.
var (
	Plain   = lipgloss.NewStyle()
	Strong  = lipgloss.NewStyle().Bold(true)
	Faint   = lipgloss.NewStyle().Faint(true)
	Heading = lipgloss.NewStyle().Bold(true).Foreground(lipgloss.Cyan)
	Good    = lipgloss.NewStyle().Foreground(lipgloss.Green)
	Bad     = lipgloss.NewStyle().Foreground(lipgloss.Red)
	Warning = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
)

// StoryStyles says how each line of a story looks.
var StoryStyles = map[story.Style]lipgloss.Style{
	story.Title: Strong, story.Heading: Heading, story.Event: Plain,
	story.Private: Warning, story.Result: Good.Bold(true), story.Aside: Faint, story.Detail: Faint,
}

// A Screen is standard output or standard error.
type Screen struct {
	// Writer takes text that Paint has styled. It drops colour for a pipe, or under NO_COLOR.
	io.Writer
	raw     io.Writer
	file    *os.File // nil if it is a Draft
	started bool
}

// New returns the screen for a file.
func New(file *os.File) *Screen {
	lipgloss.EnableLegacyWindowsANSI(file)
	writer := colorprofile.NewWriter(file, os.Environ())
	if os.Getenv("NO_COLOR") != "" {
		writer.Profile = colorprofile.NoTTY
	}
	return &Screen{Writer: writer, raw: file, file: file}
}

// Draft returns a screen that writes what a pipe would get, for a file that is saved later.
func Draft(text io.Writer) *Screen {
	return &Screen{Writer: &colorprofile.Writer{Forward: text, Profile: colorprofile.NoTTY}, raw: text}
}

// File returns the terminal or pipe itself, for a front end that takes it over.
func (s *Screen) File() *os.File { return s.file }

// Terminal reports whether a person is watching.
func (s *Screen) Terminal() bool { return term.IsTerminal(int(s.file.Fd())) }

// Width returns the terminal's columns, or 0 for a pipe.
func (s *Screen) Width() int {
	width, _, _ := term.GetSize(int(s.file.Fd()))
	return width
}

// Paint makes users' text safe, and styles it.
func Paint(style lipgloss.Style, text string) string {
	lines := strings.Split(textfile.Plain(text), "\n")
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return strings.Join(lines, "\n")
}

// Line writes one line in a style.
func (s *Screen) Line(style lipgloss.Style, format string, args ...any) {
	s.Painted(Paint(style, fmt.Sprintf(format, args...)))
}

// Painted writes a line that Paint has made safe.
func (s *Screen) Painted(text string) {
	s.started = true
	fmt.Fprintln(s, text)
}

// Gap writes an empty line, unless nothing has been written yet.
func (s *Screen) Gap() {
	if s.started {
		fmt.Fprintln(s)
	}
}

// Story writes lines of a story, wrapped at words on a terminal.
func (s *Screen) Story(lines []story.Line) {
	width := s.Width()
	for _, line := range lines {
		indent := "  "
		switch line.Style {
		case story.Title, story.Heading:
			indent = ""
			s.Gap()
		case story.Result:
			if line.Depth == 0 {
				indent = ""
				s.Gap()
			}
		case story.Detail:
			s.Line(Faint, "    %s", strings.TrimRight(fmt.Sprintf("%-64s  %s", line.Text, line.Where), " "))
			continue
		}
		text := line.Text
		if width > 20 {
			text = lipgloss.Wrap(text, width-len(indent)-1, "")
		}
		s.Line(StoryStyles[line.Style], "%s%s", indent, strings.ReplaceAll(text, "\n", "\n"+indent))
	}
}

// JSON writes a value for programs to read.
func (s *Screen) JSON(v any) error {
	text, err := json.MarshalIndent(v, "", "  ")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(s.raw)
	for _, r := range string(text) + "\n" {
		if r > '~' && textfile.Plain(string(r)) != string(r) { // the encoder escapes only the controls of ASCII
			fmt.Fprintf(out, `\u%04x`, r)
		} else {
			_, _ = out.WriteRune(r) // Flush tells of any failure
		}
	}
	return out.Flush()
}
