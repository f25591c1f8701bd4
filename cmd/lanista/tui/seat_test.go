package tui

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/prompt"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

var skirmish = must.Get(filepath.Abs("../../../testdata/skirmish"))

// A game says what to sit down to. Lists have spaces between.
type game struct {
	rules, mode, entrants, humans, set, lang, view, save string
	dir                                                  string // where it is saved
	dice                                                 bool
}

// A seat is a person at an 80 x 24 screen.
type seat struct {
	*model
	t     interface{ Fatalf(string, ...any) }
	shown string // the screen, as last drawn
}

func sit(t interface{ Fatalf(string, ...any) }, g game) *seat {
	rules := must.Get(ruleset.Open(disk.Files, cmp.Or(g.rules, skirmish), strings.Fields(g.set)...))
	setup := must.Get(entry.Setup(rules, g.mode, must.Get(entry.ParseArgs(strings.Fields(g.entrants)))))
	setup.Words = must.Get(rules.Words([]string{cmp.Or(g.lang, "en")}))
	start := must.Get(setup.Lineup()).Start(1, 0)
	seats := transcript.Seats{Humans: strings.Fields(cmp.Or(g.humans, start.Entrants[0].Name)), AskDice: g.dice}
	players := &prompt.Players{Session: must.Get(session.New(start, seats, setup.Words))}
	file := &file{players, g.dir, g.save}
	players.Viewer, players.SaveAs, players.Changed = cmp.Or(vm.Viewer(g.view), players.Session.Viewer()), file.saveAs, file.keep
	must.Get(0, start.Run())
	return (&seat{model: newModel(players), t: t}).resize(80, 24)
}

// A file is where a game is saved. It has no name at first.
type file struct {
	players   *prompt.Players
	dir, name string
}

func (f *file) keep() (err error) {
	if f.name != "" {
		_, err = f.saveAs("")
	}
	return err
}

func (f *file) saveAs(name string) (string, error) {
	if name = cmp.Or(name, f.name); name == "" {
		return "", errors.New("no name")
	}
	path, fresh := filepath.Join(f.dir, name), textfile.Rule(func(string) error { return textfile.ErrExists })
	if err := disk.Files.Replace(path, f.players.Text(path), fresh.Unless(name == f.name)); err != nil {
		return "", errors.New(filepath.ToSlash(strings.ReplaceAll(err.Error(), f.dir, ".")))
	}
	f.name = name
	return name, nil
}

// variant writes the skirmish with one more script.
func variant(t *testing.T, lua string) string {
	dir := t.TempDir()
	err := errors.Join(os.CopyFS(filepath.Join(dir, "parent"), os.DirFS(skirmish)), os.Mkdir(filepath.Join(dir, "scripts"), 0o777),
		os.WriteFile(filepath.Join(dir, "ruleset.toml"), []byte("format = 1\nextends = \"parent\"\n"), 0o666),
		os.WriteFile(filepath.Join(dir, "scripts", "more.lua"), []byte(lua), 0o666))
	return must.Get(dir, err)
}

func (s *seat) resize(width, height int) *seat {
	s.Update(tea.WindowSizeMsg{Width: width, Height: height})
	s.screen()
	return s
}

var namedKeys = map[string]tea.KeyPressMsg{
	"Enter": {Code: tea.KeyEnter}, "Esc": {Code: tea.KeyEscape}, "Tab": {Code: tea.KeyTab}, "Backspace": {Code: tea.KeyBackspace},
	"Up": {Code: tea.KeyUp}, "Down": {Code: tea.KeyDown}, "Left": {Code: tea.KeyLeft}, "Right": {Code: tea.KeyRight},
	"PgUp": {Code: tea.KeyPgUp}, "Home": {Code: tea.KeyHome}, "End": {Code: tea.KeyEnd}, "Space": {Code: tea.KeySpace, Text: " "},
	"Shift+Down": {Code: tea.KeyDown, Mod: tea.ModShift},
	"Ctrl+Z":     {Code: 'z', Mod: tea.ModCtrl}, "Ctrl+S": {Code: 's', Mod: tea.ModCtrl}, "Ctrl+C": {Code: 'c', Mod: tea.ModCtrl},
}

// keys presses each <Key>, and types any other word.
func (s *seat) keys(words string) *seat {
	for word := range strings.FieldsSeq(words) {
		if name, named := strings.CutPrefix(word, "<"); named {
			key, known := namedKeys[strings.TrimSuffix(name, ">")]
			if !known {
				s.t.Fatalf("there is no key %s", word)
			}
			s.Update(key)
		} else {
			for _, letter := range word {
				s.Update(tea.KeyPressMsg{Code: letter, Text: string(letter)})
			}
		}
		s.screen()
	}
	return s
}

// screen returns what is on show, which must fill the window exactly.
func (s *seat) screen() string {
	text := ansi.Strip(s.View().Content)
	lines := strings.Split(text, "\n")
	for _, line := range lines {
		if s.height > 0 && (len(lines) != s.height || ansi.StringWidth(line) != s.width) {
			s.t.Fatalf("the screen is not %d x %d:\n%s", s.width, s.height, text)
		}
	}
	s.shown = text
	return text
}

func (s *seat) shows(texts ...string) *seat { return s.check(true, texts) }

func (s *seat) hides(texts ...string) *seat { return s.check(false, texts) }

func (s *seat) check(want bool, texts []string) *seat {
	for _, text := range texts {
		if strings.Contains(s.shown, text) != want {
			s.t.Fatalf("%q on the screen should be %t:\n%s", text, want, s.shown)
		}
	}
	return s
}

func (s *seat) hasLeft(want bool) *seat {
	if s.left != want {
		s.t.Fatalf("having left should be %t:\n%s", want, s.screen())
	}
	return s
}
