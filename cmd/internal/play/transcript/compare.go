package transcript

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// How many of the rule values behind a difference are kept: the last ones.
const mostBehind = 30

// A Difference is the first place where a transcript and its rules part.
type Difference struct {
	Place            fault.Place
	What             error
	Expected, Actual string
	Recorded         bool     // the line is a recording's, which an update would change
	Behind           []vm.Act // the dice, formulas, cells and rows that led to it
	Game             *vm.Game // as the rules now play it
	from, to         int      // the acts around it, in the log
	ended, stopped   error    // Expected and Actual, where those are words and no lines
}

func (d *Difference) Error() string { return d.Told().Error() }

// Told returns the whole difference, for fault.Tell.
func (d *Difference) Told() *fault.Fault {
	return d.Place.Say("ui.saved.difference", "what", d.What, "expected", cmp.Or[any](d.ended, d.Expected), "actual", cmp.Or[any](d.stopped, d.Actual))
}

// Sides returns Expected and Actual, with those that are no lines as tell words them.
func (d *Difference) Sides(tell func(error) string) (expected, actual string) {
	return tell(cmp.Or(d.ended, errors.New(d.Expected))), tell(cmp.Or(d.stopped, errors.New(d.Actual)))
}

// Unwrap gives the place to errors.As.
func (d *Difference) Unwrap() error { return d.Place.Wrap(d.What) }

// Test replays the transcript and returns nil if all of it holds. Otherwise the error is often a *Difference.
func (t *Transcript) Test(rules *ruleset.Ruleset, options Options) error {
	r, err := t.Start(rules, options)
	if wanted := t.refusals(); wanted != nil {
		return t.checkRefused(wanted, err)
	} else if err != nil {
		return err
	}
	if !t.Recording() && !t.Typed() {
		return t.at(1).Errorf("this file checks nothing; add expect lines, or record its game with: lanista test --update")
	}
	if err = r.Run(); err == nil {
		err = r.checkExpectations()
	}
	if errors.As(err, new(*Difference)) && !options.Explain {
		return t.Test(rules, Options{Explain: true}) // once more, for the rule values behind it
	}
	return err
}

// Run plays as far as the transcript goes. It returns an error where the rules no longer follow it.
func (r *Replay) Run() error {
	failed := r.Game.Run()
	if !r.Recording() && failed == nil {
		return r.checkInputs()
	} else if !r.Recording() {
		return failed
	}
	expected, actual := r.recorded(r.Game), played(r.Game)
	i, j := agree(expected, actual)
	whole := j == len(actual) && (r.Game.Done() && !r.Paused || r.Game.Paused())
	stops := i == len(expected) && (whole || r.Paused && r.after == 0 || r.Typed())
	if stops || failed != nil && j == len(actual) {
		return failed
	}
	return r.parting(expected[i:], actual, j)
}

// recorded returns the lines that a game must give.
func (t *Transcript) recorded(game *vm.Game) []Line {
	lines := t.with(input, outcome)
	markCopied(lines, game, false)
	return lines
}

// agree returns how many of a file's lines, and how many of a game's, go by before they part.
func agree(expected, actual []Line) (i, j int) {
	for {
		switch more, moreActual := i < len(expected), j < len(actual); {
		case more && moreActual && expected[i].says(actual[j]):
			i, j = i+1, j+1
		case moreActual && actual[j].copied:
			j++
		case more && expected[i].copied:
			i++
		default:
			return i, j
		}
	}
}

// Holds reports whether a game's log is just what the recording has, line for line.
func (t *Transcript) Holds(game *vm.Game) bool {
	expected, actual := t.recorded(game), played(game)
	i, j := agree(expected, actual)
	return i == len(expected) && j == len(actual)
}

// parting describes the first of the lines that are left, which the game's line j is not.
func (r *Replay) parting(left, actual []Line, j int) error {
	d := &Difference{What: fault.Say("ui.saved.line_lost"), Recorded: true, to: len(r.Game.Log) - 1}
	if len(left) > 0 {
		d.Place, d.Expected = r.at(left[0].Number), strings.TrimSpace(left[0].Raw)
	} else {
		d.Place, d.What = r.at(r.Lines[len(r.Lines)-1].Number), fault.Say("ui.saved.goes_on")
		d.ended = fault.Say("ui.saved.file_end")
		d.Expected = d.ended.Error()
	}
	if j < len(actual) {
		d.Actual, d.to = actual[j].String(), actual[j].Number
	} else {
		d.stopped, d.Actual = r.stopped(), r.whyStopped()
	}
	if len(left) > 0 && j < len(actual) && left[0].subject() == actual[j].subject() && !left[0].hold(actual[j].chances) {
		d.What = otherChances(actual[j])
	}
	if j > 0 {
		d.from = actual[j-1].Number
	}
	return r.explain(d)
}

func otherChances(line Line) error {
	if line.Verb == "answer" {
		return fault.Say("ui.saved.other_choices")
	}
	return fault.Say("ui.saved.other_chances")
}

func (r *Replay) whyStopped() string { return r.stopped().Error() }

func (r *Replay) stopped() error {
	if need := r.Game.Waiting(); need != nil {
		return r.lacks(need)
	}
	return fault.Say("ui.saved.game_end")
}

func (r *Replay) lacks(need *vm.Need) error {
	line := Line{Verb: string(need.Kind), Words: state.List{who(r.Game.Layout.ID(need.Who), need.Kind), name(need.Name)}}
	if need.Dice != nil {
		return fault.Say("ui.saved.lacks", "line", fmt.Sprintf("%s (%s)", line, need.Dice))
	}
	return fault.Say("ui.saved.lacks", "line", line.String())
}

// explain gathers what the hooks around a difference used.
func (r *Replay) explain(d *Difference) error {
	log := r.Game.Log
	if d.Game = r.Game; len(log) == 0 {
		return d
	}
	start := d.from
	for start > 0 && log[start-1].Hook == log[start].Hook {
		start--
	}
	for _, act := range log[start : d.to+1] {
		// A step's test that comes before the last line to agree has played no part.
		if act.Kind == vm.Rolled || act.Kind == vm.Used && (act.Use.Name != "" || act.Index >= d.from) {
			d.Behind = append(d.Behind, act)
		}
	}
	d.Behind = d.Behind[max(0, len(d.Behind)-mostBehind):]
	return d
}

// checkInputs holds a typed test to the chances that it states, and to having just the inputs that matter.
func (r *Replay) checkInputs() error {
	for _, use := range r.stating {
		if actual := r.line(&r.Game.Log[use.act]); !use.line.hold(actual.chances) {
			return r.differs(*use.line, otherChances(actual).Error(), actual.String(), use.act)
		}
	}
	if err := r.checkSpared(); err != nil {
		return err
	}
	line, ok := r.unused()
	if !ok {
		return nil
	}
	return r.differs(line, "the game never used this line", r.whyStopped(), len(r.Game.Log)-1)
}

// differs returns a difference at a typed line, explained by the hook of one entry.
func (r *Replay) differs(line Line, what, actual string, entry int) error {
	entry = max(entry, 0)
	return r.explain(&Difference{
		Place: r.at(line.Number), What: errors.New(what), Actual: actual, from: entry, to: entry,
		Expected: strings.TrimPrefix(strings.TrimSpace(strings.TrimSuffix(line.Raw, line.Note)), "expect "),
	})
}
