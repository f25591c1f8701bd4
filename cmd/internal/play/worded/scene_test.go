package worded_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/internal/play/worded"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// play seats a person for every entrant, and types the answers.
func play(t *testing.T, mode, entrants string, answers ...string) *session.Session {
	t.Helper()
	return playUnder(t, must.Get(ruleset.Open(disk.Files, "../../../../testdata/skirmish")), mode, entrants, answers...)
}

func playUnder(t *testing.T, rules *ruleset.Ruleset, mode, entrants string, answers ...string) *session.Session {
	t.Helper()
	setup := must.Get(entry.Setup(rules, mode, must.Get(entry.ParseArgs(strings.Fields(entrants)))))
	setup.Words = must.Get(rules.Words([]string{"en"}))
	game, seats := must.Get(setup.Lineup()).Start(1, 0), transcript.Seats{AskDice: true}
	for _, entrant := range game.Entrants {
		seats.Humans = append(seats.Humans, entrant.Name)
	}
	s := must.Get(session.New(game, seats, setup.Words))
	err := game.Run()
	for i := 0; i < len(answers) && err == nil; i++ {
		err = s.Answer(must.Get(s.ReadAnswer(s.Question(vm.Referee), answers[i])))
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func see(s *session.Session, viewer vm.Viewer) worded.Scene {
	return s.Seen(viewer).Scene()
}

func pieces(board *worded.Board) (all []string) {
	for _, p := range board.Pieces {
		all = append(all, fmt.Sprintf("%s %s colour %d fallen %t", p.Mark, p.Hex.Label, p.Colour, p.Fallen))
	}
	return all
}

func TestPiecesThingsAndTheFallen(t *testing.T) {
	// The three stand round G7. Ajax drops his sword, Brutus steps to the centre, and Cato fells him.
	board := see(play(t, "brawl", "Ajax,team=a Brutus Cato,team=a", "drop", "G7", "Brutus", "6"), vm.Public).Board
	must.Equal(t, len(board.Hexes), 127)
	must.Equal(t, pieces(board), []string{
		"Br G7 colour 2 fallen true", "*s G6 colour 0 fallen false", "Aj G6 colour 1 fallen false", "Ca F7 colour 1 fallen false",
	})
	must.Equal(t, *board.Pieces[2].Facing, 3)
	must.Equal(t, board.Links, []worded.Link{{From: worded.Hex{Label: "G6", Column: 6, Row: 5}, To: worded.Hex{Label: "F7", Column: 5, Row: 6}}})
}

func TestMarksDifferAndAreNoLabels(t *testing.T) {
	var marks []string
	for _, sheet := range see(play(t, "brawl", "Gaius Galba Ga Gaul2 剣闘士 獅子"), vm.Public).Sheets {
		marks = append(marks, sheet.Mark)
	}
	must.Equal(t, marks, []string{"Ga", "Gl", "Gb", "2G", "Aa", "Ab"})
}

func TestOptionsOnTheMap(t *testing.T) {
	q := see(play(t, "brawl", "", "G7"), vm.Public).Question
	must.Equal(t, q.From.Label, "G8")
	must.Equal(t, []int{q.Options[0].Turn, q.Options[1].Turn, q.Options[2].Turn}, []int{0, -1, 1})
	must.Equal(t, q.Options[4], worded.Option{Value: state.Piece(1), ID: "Ajax", Word: "Ajax", Label: "Ajax", Piece: "Ajax", Hex: &worded.Hex{Label: "G7", Column: 6, Row: 6}, Direction: new(0)})
	must.Equal(t, *q.Options[7].Direction, 3)
	must.Equal(t, len(q.Reach), 16) // 18 within two steps, less Ajax's hex and the one behind him
	must.Equal(t, q.OnBoard(), true)
}

func TestBoardComesAndGoesWithTheInnerGame(t *testing.T) {
	s := play(t, "season", "")
	must.Equal(t, ruleset.Of(s.Game.Lineup).Mode.UsesBoard(), true)
	outer := see(s, "Livia")
	must.Equal(t, outer.Board == nil, true)
	must.Equal(t, outer.Question.Range, &worded.Range{Min: 0, Max: 50})

	inner := see(play(t, "season", "", "1", "2"), vm.Public)
	must.Equal(t, inner.Mode, "brawl")
	must.Equal(t, pieces(inner.Board), []string{"Li G6 colour 1 fallen false", "Ma G8 colour 2 fallen false"})
	livia := inner.Sheets[0]
	must.Equal(t, []any{livia.Name, livia.Colour, livia.Pieces[0].Playing, livia.Pieces[1].Name}, []any{"Livia", 1, true, "Livia's reserve"})
}

func TestSecretsStayOut(t *testing.T) {
	s := play(t, "season", "", "37")
	for viewer, knows := range map[vm.Viewer][2]bool{vm.Public: {}, "Livia": {true, false}, "Marcus": {false, true}, vm.Referee: {true, true}} {
		text := string(must.Get(json.Marshal(see(s, viewer))))
		if got := [2]bool{strings.Contains(text, "37"), strings.Contains(text, "do you bet")}; got != knows {
			t.Errorf("%s knows of the bet and the question: %v, want %v", viewer, got, knows)
		}
	}
}

func TestAMoveMadeTogetherIsNotSeenEarly(t *testing.T) {
	must.Equal(t, see(play(t, "ambush", "", "G5"), "Brutus").Board.Pieces[0].Hex.Label, "G6")
}

func TestATeamNamedAfterAPieceHasItsColour(t *testing.T) {
	var colours []int
	for _, sheet := range see(play(t, "brawl", "Ajax Brutus Cato,team=Ajax"), vm.Public).Sheets {
		colours = append(colours, sheet.Colour)
	}
	must.Equal(t, colours, []int{1, 2, 1})
}

func TestTheRedsAreRed(t *testing.T) {
	sheets := see(play(t, "brawl", "Ajax,team=Reds Brutus Cato,team=blues"), vm.Public).Sheets
	must.Equal(t, []int{sheets[0].Colour, sheets[1].Colour, sheets[2].Colour}, []int{2, 3, 1})
}

// cup has a knockout of coin tosses, among pieces that have neither name nor kind.
func cup() *ruleset.Ruleset {
	return must.Get(ruleset.Load(ruleset.Home{Name: "cup", Files: fstest.MapFS{
		"ruleset.toml": {Data: []byte(`format = 1
include = ["knockout"]
state = { bell = { rung = 0 }, judge = { mood = 0 } }

[modes.cup]
entrants = "2-8"
pieces = { bell = 1, judge = 2 }
setup = ["gather"]
round = [
  "knockout_open",
  { repeat = { play = "toss", groups = "knockout_next", after = "knockout_settle" }, until = "knockout_done" },
  "knockout_close",
]

[modes.toss]
entrants = 2
round = ["toss"]
max_rounds = 1
`)},
		"scripts/cup.lua": {Data: []byte(`function hook.gather() spawn("bell") spawn("judge") spawn("judge") end
function hook.toss(a, b) win(ask(a, "call", { a, b })) end`)},
		"lang/en.toml": {Data: []byte(`"sort.judge" = "umpire"`)},
	}}))
}

func TestTheHeadingIsTheStorys(t *testing.T) {
	must.Equal(t, see(play(t, "brawl", ""), vm.Public).Heading, "Round 1")
	s := playUnder(t, cup(), "cup", "Ann Bob Cid Dee")
	var headings []string
	for ; s.Question(vm.Referee) != nil; must.Equal(t, s.Answer(s.Question(vm.Referee).Options[0].Value), nil) {
		headings = append(headings, see(s, vm.Public).Heading)
	}
	must.Equal(t, append(headings, see(s, vm.Public).Heading), []string{"Semi-finals", "Semi-finals", "Final", "Final"})
}

func TestANamelessPieceIsCalledByItsSort(t *testing.T) {
	var names []string
	for _, sheet := range see(playUnder(t, cup(), "cup", "Ann Bob"), vm.Public).Sheets {
		names = append(names, sheet.Name)
	}
	must.Equal(t, names, []string{"Ann", "Bob", "bell", "umpire 1", "umpire 2"})
	shoal := playUnder(t, must.Get(ruleset.Open(disk.Files, "../../../../docs/examples/shoal")), "season", "")
	must.Equal(t, see(shoal, vm.Public).Board.Pieces[0].Name, "shoal")
}
