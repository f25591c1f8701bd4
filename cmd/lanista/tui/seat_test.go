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
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

var skirmish = must.Get(filepath.Abs("../../../testdata/skirmish"))

// A game says what to sit down to. Lists have spaces between.
type game struct {
	rules, mode, entrants, humans, set, lang string
	dice                                     bool
}

// A seat is a person at an 80 x 24 screen.
type seat struct {
	*model
	t    *testing.T
	file string
}

func sit(t *testing.T, g game) *seat {
	t.Helper()
	rules := must.Get(ruleset.Open(disk.Files, cmp.Or(g.rules, skirmish), strings.Fields(g.set)...))
	setup := must.Get(entry.Setup(rules, g.mode, must.Get(entry.ParseArgs(strings.Fields(g.entrants)))))
	setup.Words = must.Get(rules.Words([]string{cmp.Or(g.lang, "en")}))
	start := must.Get(setup.Lineup()).Start(1, 0)
	seats := transcript.Seats{Humans: strings.Fields(cmp.Or(g.humans, start.Entrants[0].Name)), AskDice: g.dice}
	players := &prompt.Players{Session: must.Get(session.New(start, seats, setup.Words))}
	s := &seat{t: t}
	players.Viewer, players.SaveAs = players.Session.Viewer(), s.saveAs
	players.Changed = func() error {
		if s.file == "" {
			return nil
		}
		return disk.Files.Replace(s.file, players.Text(s.file), nil)
	}
	if err := start.Run(); err != nil {
		t.Fatal(err)
	}
	s.model = newModel(players)
	return s.resize(80, 24)
}

func (s *seat) saveAs(path string) (string, error) {
	if path = cmp.Or(path, s.file); path == "" {
		return "", errors.New("no name")
	}
	err := disk.Files.Replace(path, s.players.Text(path), textfile.Rule(func(string) error { return textfile.ErrExists }).Unless(path == s.file))
	if err == nil {
		s.file = path
	}
	return path, err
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
	"Enter": {Code: tea.KeyEnter}, "Esc": {Code: tea.KeyEscape}, "Tab": {Code: tea.KeyTab}, "Back": {Code: tea.KeyBackspace},
	"Up": {Code: tea.KeyUp}, "Down": {Code: tea.KeyDown}, "Left": {Code: tea.KeyLeft}, "Right": {Code: tea.KeyRight},
	"PgUp": {Code: tea.KeyPgUp}, "Home": {Code: tea.KeyHome}, "End": {Code: tea.KeyEnd}, "Space": {Code: tea.KeySpace, Text: " "},
	"S-Down": {Code: tea.KeyDown, Mod: tea.ModShift},
	"^Z":     {Code: 'z', Mod: tea.ModCtrl}, "^S": {Code: 's', Mod: tea.ModCtrl}, "^C": {Code: 'c', Mod: tea.ModCtrl},
}

// keys presses named keys, and types any other word.
func (s *seat) keys(words string) *seat {
	for word := range strings.FieldsSeq(words) {
		if key, named := namedKeys[word]; named {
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
	s.t.Helper()
	text := ansi.Strip(s.View().Content)
	lines := strings.Split(text, "\n")
	for _, line := range lines {
		if s.height > 0 && (len(lines) != s.height || ansi.StringWidth(line) != s.width) {
			s.t.Fatalf("the screen is not %d x %d:\n%s", s.width, s.height, text)
		}
	}
	return text
}

func (s *seat) shows(texts ...string) *seat { s.t.Helper(); return s.check(true, texts) }

func (s *seat) hides(texts ...string) *seat { s.t.Helper(); return s.check(false, texts) }

func (s *seat) check(want bool, texts []string) *seat {
	s.t.Helper()
	screen := s.screen()
	for _, text := range texts {
		if strings.Contains(screen, text) != want {
			s.t.Fatalf("%q on the screen should be %t:\n%s", text, want, screen)
		}
	}
	return s
}

func (s *seat) hasLeft(want bool) *seat {
	s.t.Helper()
	if s.left != want {
		s.t.Fatalf("having left should be %t:\n%s", want, s.screen())
	}
	return s
}
