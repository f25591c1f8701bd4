package transcript

import (
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A Moment is a stretch of a game, from which to make a typed test.
type Moment struct {
	Claims []Claim

	head   string // the entries, and the dice and answers up to its end
	events []Line // up to its end
}

// A Claim is an expect line that holds for an act.
type Claim struct {
	Act  vm.Act
	Line string
}

// Moment returns the stretch of the transcript's game that takes in the hooks of some acts, which may be claimed.
// rules is what the test's rules line names.
func (t *Transcript) Moment(game *vm.Game, acts []vm.Act, rules string) *Moment {
	m := new(Moment)
	if len(acts) == 0 {
		return m
	}
	lines := slices.DeleteFunc(played(game), func(l Line) bool { return game.Log[l.Number].Hook > acts[len(acts)-1].Hook })
	m.head = t.leadUp(heading(game, rules, Seats{}), lines)
	m.events = slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return l.event() == "" })
	stopped := m.playOut(ruleset.Of(game.Lineup).Rules)
	for _, line := range lines {
		act := game.Log[line.Number]
		if slices.ContainsFunc(acts, func(one vm.Act) bool { return one.Index == act.Index }) {
			if claim := claimOf(line, act, stopped); claim != "" {
				m.Claims = append(m.Claims, Claim{act, claim})
			}
		}
	}
	return m
}

// leadUp leaves out the chances and the seed, so that the test fails only for what it expects.
func (t *Transcript) leadUp(heading, lines []Line) string {
	var text strings.Builder
	for _, line := range slices.Concat(heading, t.Lines, lines) {
		switch wasRead := line.Raw != ""; {
		case line.Verb == "given":
			text.WriteString(line.Raw + "\n")
		case wasRead || line.Verb == "seed" || forms[line.Verb].role == outcome:
		case forms[line.Verb].role == input:
			line.Pairs = chances{twins: line.twins}.pairs()
			fallthrough
		default:
			text.WriteString(line.String() + "\n")
		}
	}
	return text.String()
}

// playOut returns the game where the test will stop, which is later than the moment if no die comes between. It may be nil.
func (m *Moment) playOut(rules *ruleset.Ruleset) *vm.Game {
	t, err := Parse("", m.head)
	if err != nil {
		return nil
	}
	r, err := t.Start(rules, Options{})
	if err != nil || r.Run() != nil {
		return nil
	}
	return r.Game
}

func claimOf(line Line, act vm.Act, stopped *vm.Game) string {
	switch {
	case stopped == nil:
	case act.Kind == vm.Said:
		return expectation(line)
	case act.Kind == vm.Ended && act.Depth == 0:
		return "expect " + line.String()
	case act.Kind == vm.Changed && !line.copied:
		if v, _ := stopped.State().Read(act.Who.Piece, act.Label); fits(line.Pairs.Values[0], newWording(stopped).value(v)) {
			return "expect" + strings.TrimPrefix(line.String(), line.Verb)
		}
	}
	return ""
}

// Test returns a typed test of those Claims whose lines are among some, or "" if none is.
// An event is expected as often as it has come, or an earlier one like it would pass for it.
func (m *Moment) Test(wanted []string) string {
	var events, others []string
	for _, claim := range m.Claims {
		if !slices.Contains(wanted, claim.Line) {
			continue
		} else if claim.Act.Kind == vm.Said {
			events = append(events, claim.Line)
		} else if !slices.Contains(others, claim.Line) {
			others = append(others, claim.Line)
		}
	}
	var expects []string
	for _, event := range m.events {
		if line := expectation(event); slices.Contains(events, line) {
			expects = append(expects, line)
		}
	}
	if expects = append(expects, others...); expects == nil {
		return ""
	}
	return m.head + strings.Join(expects, "\n") + "\n"
}

func expectation(event Line) string {
	return Line{Verb: "expect", Words: state.List{name(event.event())}, Pairs: event.Pairs}.String()
}
