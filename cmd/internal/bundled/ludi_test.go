package bundled_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

var (
	ludiGladiators = []string{"retiarius", "hoplomachus", "murmillo", "thraex", "secutor", "dimachaerus"}
	ludiBeasts     = []string{"lion", "leopard", "boar", "bear", "tiger", "hyena"}
	ludiFactions   = []string{"albata", "praesina", "russata", "veneta"}
)

func ludiRules(t *testing.T, name string, sets ...string) *ruleset.Ruleset {
	t.Parallel()
	return load(t, name, sets...)
}

// ludiPlay takes values just as they are written, which spares thousands of look-ups among the languages.
func ludiPlay(t *testing.T, rules *ruleset.Ruleset, mode string, args []string, seed uint64, source vm.Source) *vm.Game {
	t.Helper()
	rows, err := entry.ParseArgs(args)
	must.Do(t, err)
	setup := ruleset.Setup{Rules: rules}
	setup.Mode, err = rules.Mode(mode)
	must.Do(t, err)
	for i, row := range rows {
		fields := new(state.Record)
		for name, text := range row.Cells.All {
			fields.Add(name, entry.Scalar(text.(string)))
		}
		setup.Entrants = append(setup.Entrants, vm.Entrant{Name: fmt.Sprint(row.Kind, i+1), Kind: row.Kind, Fields: fields})
	}
	lineup, err := setup.Lineup()
	must.Do(t, err)
	game := lineup.Start(seed, 0)
	game.Source = source
	must.Do(t, game.Run())
	return game
}

// A meeting is one inner game.
type meeting struct{ entrants, winners []vm.Identity }

func meetingsByRound(game *vm.Game) (rounds [][]meeting) {
	for _, e := range game.Log {
		switch {
		case e.Kind == vm.Round && e.Depth == 0:
			rounds = append(rounds, nil)
		case e.Kind == vm.Began:
			rounds[len(rounds)-1] = append(rounds[len(rounds)-1], meeting{entrants: figuresIn(e.Value)})
		case e.Kind == vm.Ended && e.Depth == 1:
			round := rounds[len(rounds)-1]
			round[len(round)-1].winners = figuresIn(e.Value)
		}
	}
	return rounds
}

func figuresIn(v state.Value) (figures []vm.Identity) {
	for _, item := range v.(state.List) {
		figures = append(figures, item.(vm.Identity))
	}
	return figures
}

func anyOf(luck *rand.Rand, names []string) string { return names[luck.IntN(len(names))] }

func TestKnockoutOfEverySize(t *testing.T) {
	rules := ludiRules(t, "ludi-munera")
	for n := 2; n <= 32; n++ {
		luck := rand.New(rand.NewPCG(uint64(n), 0))
		var gladiators, hunt []string
		for i := range n {
			gladiators = append(gladiators, anyOf(luck, ludiGladiators))
			hunt = append(hunt, anyOf(luck, [][]string{ludiBeasts, ludiGladiators}[i%2]))
		}
		luck.Shuffle(n, func(i, j int) { hunt[i], hunt[j] = hunt[j], hunt[i] })
		checkKnockout(t, ludiPlay(t, rules, "munera", gladiators, uint64(n), nil), n)
		game := ludiPlay(t, rules, "venationes", hunt, uint64(n), nil)
		checkKnockout(t, game, n)
		for _, m := range meetingsByRound(game)[0] {
			if slices.Contains(ludiGladiators, m.entrants[0].Kind) && slices.Contains(ludiGladiators, m.entrants[1].Kind) {
				t.Errorf("a hunt of %d opens with two gladiators: %v", n, m.entrants)
			}
		}
	}
}

func checkKnockout(t *testing.T, game *vm.Game, n int) {
	rounds, stages, beaten := meetingsByRound(game), bits.Len(uint(n-1)), map[state.Piece]bool{}
	for i, round := range rounds {
		decided := slices.DeleteFunc(round, func(m meeting) bool { return m.winners == nil })
		if want := min(n-len(beaten)-1<<(stages-i-1), 1<<(stages-i-1)); len(decided) != want {
			t.Errorf("field of %d: round %d decides %d bouts, not %d", n, i+1, len(decided), want)
		}
		for _, m := range decided {
			for _, fighter := range m.entrants {
				if beaten[fighter.Piece] {
					t.Errorf("field of %d: %s fights after losing", n, fighter.ID)
				} else if fighter != m.winners[0] {
					beaten[fighter.Piece] = true
				}
			}
		}
	}
	if winners := game.Winners(); len(rounds) != stages || len(beaten) != n-1 || len(winners) != 1 || beaten[winners[0].(state.Piece)] {
		t.Errorf("field of %d: %d rounds, %d beaten, winners %v", n, len(rounds), len(beaten), winners)
	}
}

func TestKnockoutSurvivesTiesThatEliminate(t *testing.T) {
	rules := ludiRules(t, "ludi-munera", "ties_eliminate=true", "records.dice.combat.roll=d2")
	for n := 2; n <= 32; n++ {
		game, out := ludiPlay(t, rules, "munera", slices.Repeat([]string{"secutor"}, n), uint64(n), nil), 0
		for _, m := range slices.Concat(meetingsByRound(game)...) {
			out += 2 - len(m.winners)
		}
		if winners := len(game.Winners()); winners > 1 || out+winners != n {
			t.Errorf("field of %d: %d went out and %d won", n, out, winners)
		}
	}
}

// chariot returns an entry with secrets at random, which it can afford.
func chariot(luck *rand.Rand, faction int, rivals []string) string {
	arg := fmt.Sprintf("%s,tactic=%d,final_tactic=%d,sesterces=%d,email=%[4]d@example.org",
		ludiFactions[faction], 1+luck.IntN(6), 1+luck.IntN(6), 1500+luck.IntN(500))
	for _, stage := range []string{"quarter", "semi", "final"} {
		arg += fmt.Sprintf(",%s_immunity=%t,%[1]s_defence=%[3]d", stage, luck.IntN(4) == 0, luck.IntN(200))
		if target := anyOf(luck, rivals); target != ludiFactions[faction] && luck.IntN(2) == 0 {
			arg += fmt.Sprintf(",%s_action=%s,%[1]s_target=%[3]s,%[1]s_stake=%[4]d,%[1]s_pooled=%[5]t",
				stage, anyOf(luck, []string{"assassination", "sabotage"}), target, luck.IntN(200), luck.IntN(2) == 0)
		}
	}
	return arg
}

func TestGamesOfEverySize(t *testing.T) {
	rules := ludiRules(t, "ludi-circenses")
	for n := 2; n <= 64; n++ {
		luck := rand.New(rand.NewPCG(uint64(n), 0))
		var clean, dirty []string
		for range n {
			faction := luck.IntN(4)
			clean, dirty = append(clean, ludiFactions[faction]), append(dirty, chariot(luck, faction, ludiFactions))
		}
		game := ludiPlay(t, rules, "games", clean, uint64(n), nil)
		if checkHeats(t, game, n); len(game.Winners()) != 1 {
			t.Errorf("field of %d: the winners are %v", n, game.Winners())
		}
		checkSeating(t, game, n)
		checkHeats(t, ludiPlay(t, rules, "games", dirty, uint64(n), nil), n)
	}
}

// checkHeats follows the referee's log: only the first two of a heat race again, and never a victim or a plotter.
func checkHeats(t *testing.T, game *vm.Game, n int) {
	out, places := map[string]bool{}, map[string]int{}
	var heat []vm.Identity
	for _, e := range game.Log {
		switch {
		case e.Kind == vm.Said && (e.Label == "murdered" || e.Label == "disqualified" || e.Label == "sabotaged"):
			out[e.Values.Get("who").(vm.Identity).ID] = true
		case e.Kind == vm.Began:
			heat, places = figuresIn(e.Value), map[string]int{}
			if len(heat) > 4 || slices.ContainsFunc(heat, func(f vm.Identity) bool { return out[f.ID] }) {
				t.Errorf("field of %d: %v should not be a heat", n, heat)
			}
		case e.Kind == vm.Changed && e.Label == "place" && e.Depth == 1:
			places[e.Who.ID] = e.Value.(int)
		case e.Kind == vm.Ended && e.Depth == 1 && len(places) > 0:
			for _, f := range heat {
				out[f.ID] = places[f.ID] != 1 && places[f.ID] != 2
			}
		}
	}
	if winners := figuresIn(game.Identify(game.Winners())); len(winners) > 1 || len(winners) == 1 && out[winners[0].ID] {
		t.Errorf("field of %d: %v should not have won", n, winners)
	}
}

// checkSeating holds the first round to as few heats as will do, even in size and in each faction.
func checkSeating(t *testing.T, game *vm.Game, n int) {
	heats := slices.DeleteFunc(meetingsByRound(game)[0], func(m meeting) bool { return m.winners == nil })
	if len(heats) != (n+3)/4 {
		t.Fatalf("field of %d: %d heats", n, len(heats))
	}
	for _, faction := range append([]string{""}, ludiFactions...) {
		var counts []int
		for _, heat := range heats {
			others := func(f vm.Identity) bool { return faction != "" && f.Kind != faction }
			counts = append(counts, len(slices.DeleteFunc(slices.Clone(heat.entrants), others)))
		}
		if slices.Max(counts)-slices.Min(counts) > 1 {
			t.Errorf("field of %d: the heats hold %v of %q", n, counts, faction)
		}
	}
}

// results lists what happened, in no order, from the referee's log and without the public's events.
func results(game *vm.Game) string {
	var facts []string
	stage := 0
	for _, e := range game.Log {
		switch {
		case e.Kind == vm.Round || e.Kind == vm.Ended:
			stage++
			facts = append(facts, fmt.Sprint(stage, e.Value))
		case e.Kind == vm.Changed && slices.Contains([]string{"place", "dead", "crashed", "victim_of"}, e.Label):
			facts = append(facts, fmt.Sprint(stage, e.Who.ID, e.Label, e.Value))
		case e.Label == "plot_roll" && e.Values.Get("die").(int) > e.Values.Get("chance").(int):
			facts = append(facts, fmt.Sprint(stage, e.Values.Get("who"), e.Values.Get("action"), e.Values.Get("target")))
		}
	}
	slices.Sort(facts)
	return strings.Join(facts, "\n")
}

// published spells out the public view, from which every report is made.
func published(game *vm.Game) string {
	view := game.View(vm.Public)
	lines := []string{fmt.Sprint(view.Seed)}
	for _, e := range view.Acts {
		lines = append(lines, fmt.Sprint(e.Kind, " ", e.Who.ID, " ", e.Label, " ", state.Format(e.Value), " ", state.Format(e.Values), e.Faces))
	}
	for _, sheet := range append(view.Pieces, view.Game) {
		lines = append(lines, state.Format(sheet.Fields))
	}
	return strings.Join(lines, "\n")
}

// checkSecrecy plays many events that differ in secrets and in luck, and compares those with the same results.
func checkSecrecy(t *testing.T, events int, play func(luck *rand.Rand, seed uint64) *vm.Game) {
	seen, compared := map[string]string{}, 0
	for seed := range uint64(events) {
		game := play(rand.New(rand.NewPCG(seed, 1)), seed)
		checkOwnView(t, game)
		before, again := seen[results(game)]
		if now := published(game); !again {
			seen[results(game)] = now
		} else if compared++; now != before {
			t.Fatalf("seed %d: the same results were published as\n%s\n\nand as\n%s", seed, before, now)
		}
	}
	if compared < events/10 {
		t.Errorf("only %d of %d events had results to compare", compared, events)
	}
}

// checkOwnView holds what an entrant hears in private to its own affairs.
func checkOwnView(t *testing.T, game *vm.Game) {
	own, me := []string{"plan", "mercy_roll", "granted", "pays", "order_void", "chance_to_win"}, game.Entrants[0].Name
	for _, e := range game.View(vm.Viewer(me)).Acts {
		mine := e.Kind == vm.Changed && e.Who.ID == me || slices.Contains(own, e.Label) && e.Values.Get("who").(vm.Identity).ID == me
		if e.Audience != nil && !mine {
			t.Fatalf("%s hears %s %s", me, e.Kind, e.Label)
		}
	}
}

func TestMuneraPublishNoSecret(t *testing.T) {
	rules := ludiRules(t, "ludi-munera")
	fields := map[string][]string{
		"bout": {"lion,votes=1", "thraex"}, "munera": {"retiarius", "thraex,votes=2", "secutor"}, "venationes": {"secutor", "thraex", "bear"},
	}
	for mode, field := range fields {
		checkSecrecy(t, 100, func(luck *rand.Rand, seed uint64) *vm.Game {
			args := slices.Clone(field)
			for i := range args {
				args[i] += fmt.Sprintf(",tactic=%s,email=%d@example.org", anyOf(luck, []string{"defensive", "yourself", "total_attack"}), luck.IntN(100))
			}
			return ludiPlay(t, rules, mode, args, seed, nil)
		})
	}
}

func TestCircensesPublishNoSecret(t *testing.T) {
	rules := ludiRules(t, "ludi-circenses")
	// With places in entry order, and accidents left to the single race, results repeat often enough to compare.
	inOrder := func(game *vm.Game, need *vm.Need) (state.Value, error) {
		if need.Name == "place" {
			return need.Choice(0), nil
		} else if need.Name == "accident" && game.Mode.Name == "games" {
			return []int{100}, nil
		}
		return nil, nil
	}
	for _, event := range []struct {
		mode            string
		entrants, times int
	}{{"race", 4, 60}, {"games", 4, 300}, {"games", 5, 150}} {
		checkSecrecy(t, event.times, func(luck *rand.Rand, seed uint64) *vm.Game {
			var args []string
			for i := range event.entrants {
				args = append(args, chariot(luck, i%4, ludiFactions[:2]))
			}
			return ludiPlay(t, rules, event.mode, args, seed, inOrder)
		})
	}
}

func TestCareersEndInDeathOrRetirement(t *testing.T) {
	rules, retirements := ludiRules(t, "ave-imperator"), 0
	field := []string{"retiarius", "murmillo", "gaul,body=woman", "dimachaerus", "thracian", "samnite", "hoplomachus"}
	for seed := range uint64(10) {
		for _, sheet := range ludiPlay(t, rules, "career", field, seed, nil).View(vm.Referee).Pieces {
			fights, retired := sheet.Fields.Get("fights").(int), sheet.Fields.Get("retired") == true
			if retired {
				retirements++
			}
			earned := 2*min(fights, 1) + 2*(fights/5)
			if retired != (fights == 15) || sheet.Fields.Get("dead") == retired || sheet.Fields.Get("experience") != earned {
				t.Errorf("seed %d: %s", seed, state.Format(sheet.Fields))
			}
		}
	}
	if retirements == 0 {
		t.Error("nobody retired")
	}
}
