package tui

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

const eight = "Ajax,team=a Brutus Cato,team=a Decimus Ennius Felix Gaius Hector"

func TestOtherStablesFoldAwayForLackOfRoom(t *testing.T) {
	s := sit(t, game{mode: "season", humans: "Marcus"}).shows("Livia's reserve", "Marcus's reserve")
	if rows, folded := s.fold(s.rows(false), 4); !folded || len(rows) != 4 || rows[0].Name != "Livia" || rows[3].Name != "Marcus's reserve" {
		t.Errorf("got %v", rows)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	s := sit(t, game{rules: variant(t, `function hook.act(me)
		me.name = "A\27]0;x\7\tB\nC"
		say("steps", { who = me, to = "\27[2J" })
		ask(me, "act", { "\27[2J\r", string.rep("剣 long ", 30) })
	end`)})
	s.Update(tea.PasteMsg{Content: "\x1b[2J\n"})
	for _, keys := range []string{"", "<Down>", "<Tab>", "<Tab>"} {
		if raw := s.keys(keys).View().Content; strings.Contains(raw, "\x1b[2J") || strings.Contains(raw, "\x1b]") || strings.ContainsAny(raw, "\a\t\r") {
			t.Fatalf("%q", raw)
		}
	}
}

func TestEveryBundledModeOnABoard(t *testing.T) {
	for _, folder := range must.Get(filepath.Glob("../../../rulesets/*/ruleset.toml")) {
		name := filepath.Base(filepath.Dir(folder))
		rules := must.Get(ruleset.Open(disk.Files, name))
		for _, mode := range rules.Modes {
			if mode.Inner || !mode.UsesBoard() {
				continue
			}
			t.Run(name+"/"+mode.Name, func(t *testing.T) {
				t.Parallel()
				s, luck := sit(t, game{rules: name, mode: mode.Name, lang: rules.Language}), rand.New(rand.NewPCG(3, 4))
				for i := 0; i < 25 && s.scene.Question != nil; i++ {
					if q := s.scene.Question; q.Range != nil {
						s.keys("<Up>")
					} else if s.pick(luck.IntN(len(q.Options))); q.Options[s.picked].Hex != nil {
						s.screen()
						s.shows("►", "[", "]")
					}
					s.keys("<Enter>").hasLeft(false).hides("ui.")
				}
			})
		}
	}
}

func TestAnyKeysAtAnySize(t *testing.T) {
	t.Parallel()
	keys := strings.Fields("<Enter> <Enter> <Enter> <Esc> <Tab> <Backspace> <Up> <Down> <Left> <Right> <PgUp> <End> <Shift+Down> <Ctrl+Z> <Ctrl+S> ? 1 2 5 w s d é")
	luck := rand.New(rand.NewPCG(1, 2))
	for _, g := range []game{{entrants: eight, set: "apart=2", dice: true}, {mode: "season", humans: "Livia Marcus", lang: "es"}} {
		g.dir = t.TempDir()
		s := sit(t, g)
		for range 200 {
			limit := []int{4, 30, 150}[luck.IntN(3)]
			if s.resize(luck.IntN(limit), luck.IntN(limit/3+2)).keys(keys[luck.IntN(len(keys))]); s.left {
				s = sit(t, g)
			}
		}
	}
}
