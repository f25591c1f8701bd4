package tui

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

const eight = "Ajax,team=a Brutus Cato,team=a Decimus Ennius Felix Gaius Hector"

func TestEightFightersFit(t *testing.T) {
	s := sit(t, game{entrants: eight, set: "apart=4"})
	s.shows("Skirmish · brawl · Round 1", "What now?", "► 1 wait", "10 F2", "░░", "▒▒", "•", "? help")
	for _, name := range []string{"Ajax", "Brutus", "Cato", "Decimus", "Ennius", "Felix", "Gaius", "Hector"} {
		s.shows(name[:2]+" "+name, "/"+name[:2]+`\`)
	}
	s.resize(130, 40).shows("/Aj↓\\", "G13", "/G1 ", "A10")
	s.resize(200, 60).shows(`/  Aj↓  \`)
}

func TestALargeBoardFollowsTheAction(t *testing.T) {
	s := sit(t, game{set: "board.radius=30", humans: "Ajax"}).shows(`/Aj\`, `/Br\`, "AE")
	s.keys(strings.Repeat("w Enter ", 15)).shows(`/Aj\`, "▼Br").hides(`/Br\`)
	s.keys(strings.Repeat("S-Down ", 6)).shows(`/Br\`, "▲Aj")
	s.keys("Down").shows(`/Aj\`)
}

func TestEveryWayToChoose(t *testing.T) {
	for keys, want := range map[string]string{
		"8": "G7 ↓", "g7 Enter": "G7 ↓", "s Enter": "G7 ↓", "w e Enter": "H5 ↓", "10": "F5 ↓", "Up Enter": "F5 ↓",
		"Down Down Enter": "G6 ↙", "Left": "G6 ↘", "Right": "G6 ↙", "ri Enter": "G6 ↙", "izquierda Enter": "G6 ↘",
		"g9 Back 5 Enter": "G5 ↓", "zz Esc Enter": "G6 ↓", "wait Enter": "G6 ↓", "1 Enter": "G6 ↓",
	} {
		t.Run(keys, func(t *testing.T) { sit(t, game{}).keys(keys+" Tab").shows("Round 2", "Ajax "+want) })
	}
	sit(t, game{}).keys("h6").shows("[H6]", "> h6")
	sit(t, game{}).keys("a1 Enter").shows(`"a1" is not one of the choices`, "Round 1").hides("Round 2")
}

func TestArrowsCrossTheMapWhenThereIsNoTurning(t *testing.T) {
	rules := variant(t, `function hook.act(me) me.at = ask(me, "act", hex.reachable(me.at, 9)) end`)
	s := sit(t, game{rules: rules}).keys("g4").shows("[G4]", "more")
	s.keys("Right Right").shows("[I")
	s.keys("End").shows("►125").keys("Home").shows("►  1")
}

func TestDiceAreTypedAndTheEndStaysOnShow(t *testing.T) {
	s := sit(t, game{dice: true}).keys("s Enter s Enter").shows("Roll d6 for blow")
	s.keys("7 Enter").shows("d6 cannot show that")
	s.keys("6 Enter").shows("Ajax wins.", "The game is over", "Br Brutus G8 ×").hasLeft(false)
	s.keys("^Z").shows("Roll d6").hides("wins")
	s.keys("6 Enter Enter").hasLeft(true)
}

func TestUndo(t *testing.T) {
	s := sit(t, game{}).keys("^Z").shows("nothing to take back")
	before := s.keys("Home").screen()
	s.keys("4").shows("*").keys("w Enter").shows("Ajax steps to G5", "*s")
	s.keys("^Z").shows("Taken back").hides("steps", "*s")
	if after := s.keys("undo Enter Home").screen(); after != before {
		t.Errorf("got\n%s\nwant\n%s", after, before)
	}
}

func TestSaveAsksForANameOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	must.Get(0, os.WriteFile("notes.txt", []byte("mine"), 0o666))
	s := sit(t, game{}).keys("8 ^S").shows("Save as which file?")
	s.keys("notes.txt Enter").shows("this file is there")
	s.keys("Esc ^S duel Enter").shows("Saved in duel.golden", "What now?")
	s.keys("Left ^S").shows("Saved in duel.golden").keys("Esc").hasLeft(true)
	saved := string(must.Get(os.ReadFile("duel.golden")))
	if !strings.Contains(saved, "G7") || !strings.Contains(saved, "left") || string(must.Get(os.ReadFile("notes.txt"))) != "mine" {
		t.Errorf("saved:\n%s", saved)
	}
	other := sit(t, game{}).keys("Right ^S duel Enter").shows("this file is there")
	other.keys("Enter").shows("this file is there")
	if string(must.Get(os.ReadFile("duel.golden"))) != saved {
		t.Error("another game was replaced")
	}
}

func TestQuitAsksBeforeLosingAGame(t *testing.T) {
	t.Chdir(t.TempDir())
	must.Get(0, os.WriteFile("file", nil, 0o666)) // and so no folder
	sit(t, game{}).keys("Esc").hasLeft(true)
	for _, quit := range []string{"Esc", "^C", "quit Enter"} {
		sit(t, game{}).keys("8 " + quit).shows("This game is not saved").keys("3").shows("What now?").hasLeft(false)
	}
	sit(t, game{}).keys("8 Esc 2").hasLeft(true)
	sit(t, game{}).keys("8 Esc Enter file/game Enter").hasLeft(false).keys("Esc Esc Enter kept Enter").hasLeft(true)
	must.Get(os.Stat("kept.golden"))
}

func TestPlayGoesOnWhenItsFileCannotBeWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	must.Get(0, os.WriteFile("file", nil, 0o666)) // and so no folder
	s := sit(t, game{})
	s.file = "file/game.golden"
	s.keys("8").shows("file/game", "Round 2").keys("Esc").shows("not saved").keys("1 here Enter").hasLeft(true)
	if s.unkept != nil {
		t.Error(s.unkept)
	}
}

func TestTheHandoverKeepsSecrets(t *testing.T) {
	s := sit(t, game{mode: "season", humans: "Livia Marcus"}).shows("For Livia alone").hides("bet")
	s.keys("Tab 5 ?").shows("For Livia alone").keys("Enter").shows("How much do you bet?", "0 to 50", "Livia's reserve")
	s.keys("37 Enter").shows("For Marcus alone").hides("37")
	s.keys("Esc").shows("not saved").hides("37", "bet").keys("Esc Enter").hides("37")
	s.keys("Tab").shows("purse 50").hides("37").keys("Tab").hides("37").keys("Tab")
	s.keys("^Z").shows("For Livia alone").keys("Enter 37 Enter Enter 41 Enter Enter").shows("You stake 37", `/Li\`).hides("41")
	s.keys("Tab").shows("bet 37").hides("41")
}

func TestARealDieIsNamedOnlyToTheReferee(t *testing.T) {
	sit(t, game{rules: "ludi-circenses", dice: true}).shows("d100").hides("accident")
	sit(t, game{rules: "ludi-circenses", dice: true, humans: "referee Albata"}).hides("d100").keys("Enter").shows("accident")
}

func TestMovesMadeTogetherStayHidden(t *testing.T) {
	s := sit(t, game{mode: "ambush", humans: "Ajax Brutus"}).keys("Enter w Enter").shows("For Brutus alone")
	s.keys("Enter").shows("Ajax G6").hides("steps").keys("Home Enter Enter").shows("Ajax steps to G5")
}

func TestAStrayEnterAfterTheHandoverChoosesNothing(t *testing.T) {
	s := sit(t, game{mode: "ambush", humans: "Ajax Brutus"}).keys("Enter Enter Enter").shows("What now?", "Pick with").hides("alone")
	s.keys("Down Enter").shows("For Brutus alone")
}

func TestNoHandoverWithoutNeed(t *testing.T) {
	sit(t, game{humans: "Ajax Brutus"}).keys("8").shows("What now?").hides("alone")
	sit(t, game{mode: "season"}).keys("Up Up Up").shows("> 2").keys("Back 99 Enter").shows("from 0 to 50")
}

func TestAFaultEndsTheProgram(t *testing.T) {
	s := sit(t, game{rules: variant(t, "function hook.go(me)\n me.lief = 1\nend")}).keys("8").hasLeft(true)
	if s.fault == nil || !strings.Contains(s.fault.Error(), "more.lua:2") {
		t.Errorf("the fault is %v", s.fault)
	}
}

func TestACrowdedSheetShowsWhatChanges(t *testing.T) {
	rules := variant(t, `function hook.act(me) ask(me, "act", { "left", "wait" }) me.mate = entrants[game.round] end`)
	sit(t, game{rules: rules, entrants: eight, set: "apart=4"}).shows("Ajax ↓  life 3").keys("1").shows("Ajax ↓  mate Ajax")
}

func TestOtherStablesFoldAwayForLackOfRoom(t *testing.T) {
	s := sit(t, game{mode: "season", humans: "Marcus"}).shows("Livia's reserve", "Marcus's reserve")
	if rows, folded := s.fold(s.rows(false), 4); !folded || len(rows) != 4 || rows[0].Name != "Livia" || rows[3].Name != "Marcus's reserve" {
		t.Errorf("got %v", rows)
	}
}

func TestTheStoryScrolls(t *testing.T) {
	s := sit(t, game{}).keys(strings.Repeat("w Enter s Enter ", 8)).hides("Playing:")
	s.keys(strings.Repeat("PgUp ", 9)).shows("Playing:", "▼")
	s.keys("Tab Tab").shows("Round 16").hides("What now?").keys("Home").shows("Playing:")
}

func TestItIsTranslated(t *testing.T) {
	sit(t, game{lang: "es"}).shows("¿Qué haces?", "Fichas", "izquierda", "RePág relato").keys("?").shows("Deshacer la última", "señalada")
}

func TestUsersTextStaysText(t *testing.T) {
	s := sit(t, game{rules: variant(t, `function hook.act(me)
		me.name = "A\27]0;x\7\tB\nC"
		say("steps", { who = me, to = "\27[2J" })
		ask(me, "act", { "\27[2J\r", string.rep("剣 long ", 30) })
	end`)})
	s.Update(tea.PasteMsg{Content: "\x1b[2J\n"})
	for _, keys := range []string{"", "Down", "Tab", "Tab"} {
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
				s, luck := sit(t, game{rules: name, mode: mode.Name, lang: rules.Language}), rand.New(rand.NewPCG(3, 4))
				for i := 0; i < 25 && s.scene.Question != nil; i++ {
					if q := s.scene.Question; q.Range != nil {
						s.keys("Up")
					} else if s.pick(luck.IntN(len(q.Options))); q.Options[s.picked].Hex != nil {
						s.shows("►", "[", "]")
					}
					s.keys("Enter").hasLeft(false).hides("ui.")
				}
			})
		}
	}
}

func TestAnyKeysAtAnySize(t *testing.T) {
	t.Chdir(t.TempDir())
	keys := strings.Fields("Enter Enter Enter Esc Tab Back Up Down Left Right PgUp End S-Down ^Z ^S ? 1 2 5 w s d é")
	luck := rand.New(rand.NewPCG(1, 2))
	for _, g := range []game{{entrants: eight, set: "apart=2", dice: true}, {mode: "season", humans: "Livia Marcus", lang: "es"}} {
		s := sit(t, g)
		for range 200 {
			limit := []int{4, 30, 150}[luck.IntN(3)]
			if s.resize(luck.IntN(limit), luck.IntN(limit/3+2)).keys(keys[luck.IntN(len(keys))]); s.left {
				s = sit(t, g)
			}
		}
	}
	sit(t, game{}).resize(30, 5).shows("What now?", "wait")
}
