package transcript

import (
	"errors"
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// checkExpectations checks the expect lines, now that play has stopped.
func (r *Replay) checkExpectations() error {
	if len(r.Game.Givens) > 0 && !r.Game.SetUp() {
		return r.Game.Givens[0].Place.Errorf("play stopped in setup, before this line could apply: %s", r.whyStopped())
	}
	lines := played(r.Game)
	events := slices.DeleteFunc(slices.Clone(lines), func(line Line) bool { return line.event() == "" })
	ahead := events
	for _, line := range r.with(typed) {
		var err error
		switch form := strings.ToLower(line.word(0)); {
		case line.Verb != "expect":
		case len(line.Words) == 0:
			err = r.expectFields(line, lines)
		case len(line.Words) == 1:
			ahead, err = r.expectEvent(line, ahead)
		case form == "no" && len(line.Words) == 2:
			err = r.expectNo(line, events)
		case form == "result":
			err = r.expectResult(line, lines)
		case form == "waiting" && len(line.Words) == 3:
			err = r.expectWaiting(line)
		default:
			err = r.at(line.Number).Errorf("this is no expectation; write %s", forms["expect"].example)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// event returns the message of an event's line, or "".
func (l Line) event() string {
	if l.Verb != "event" && l.Verb != "secret" {
		return ""
	}
	return l.word(len(l.Words) - 1)
}

// matches reports whether an event has the message and the values that an expect line names.
func matches(expect, event Line) bool {
	for key, v := range expect.Pairs.All {
		actual := event.Pairs.Get(key)
		if actual == nil {
			actual = event.Pairs.Get(strings.ToLower(key))
		}
		if actual == nil {
			actual = bare(none)
		}
		if gist(actual) != gist(v) {
			return false
		}
	}
	return sameMessage(expect, event)
}

func sameMessage(expect, event Line) bool {
	return strings.EqualFold(event.event(), expect.word(len(expect.Words)-1))
}

func (r *Replay) expectEvent(expect Line, ahead []Line) ([]Line, error) {
	if i := slices.IndexFunc(ahead, func(event Line) bool { return matches(expect, event) }); i >= 0 {
		return ahead[i+1:], nil
	}
	if len(ahead) == 0 {
		return nil, r.differs(expect, "this event did not come", "no further event; then "+r.whyStopped(), len(r.Game.Log)-1)
	}
	nearest := ahead[max(0, slices.IndexFunc(ahead, func(event Line) bool { return sameMessage(expect, event) }))]
	if !sameMessage(expect, nearest) {
		nearest = ahead[len(ahead)-1]
	}
	return nil, r.differs(expect, "this event did not come", strings.TrimPrefix(nearest.String(), "event "), nearest.Number)
}

func (r *Replay) expectNo(expect Line, events []Line) error {
	if i := slices.IndexFunc(events, func(event Line) bool { return matches(expect, event) }); i >= 0 {
		return r.differs(expect, "this event came", strings.TrimPrefix(events[i].String(), "event "), events[i].Number)
	}
	// A misspelt message never comes, so the line would check nothing.
	var known []string
	for _, file := range slices.Concat(r.Game.Rules.Lang()...) {
		known = append(known, file.IDs...)
	}
	id := expect.word(1)
	if near := fault.Nearest(id, known); near != "" && !strings.EqualFold(near, id) {
		return r.at(expect.Number).Errorf("there is no message %q; did you mean %q?", id, near)
	}
	return nil
}

func (r *Replay) expectFields(expect Line, lines []Line) error {
	for key, wanted := range expect.Pairs.All {
		p, field, err := r.field(key)
		if err != nil {
			return r.at(expect.Number).Wrap(err)
		}
		v, _ := r.Game.State().Read(p, field.Name)
		if gist(r.value(v)) == gist(wanted) {
			continue
		}
		cause := len(r.Game.Log) - 1
		for _, line := range lines {
			if line.Verb == "set" && strings.EqualFold(line.Pairs.Keys[0], key) {
				cause = line.Number
			}
		}
		return r.differs(expect, "this field has another value", spellKey(key)+" = "+spell(r.value(v)), cause)
	}
	return nil
}

func (r *Replay) expectResult(expect Line, lines []Line) error {
	actual := r.whyStopped()
	if r.Game.Done() {
		result := lines[len(lines)-1]
		if actual = result.String(); inAnyOrder(result.Words) == inAnyOrder(expect.Words[1:]) {
			return nil
		}
	}
	return r.differs(expect, "the game has another result", actual, len(r.Game.Log)-2)
}

func inAnyOrder(words state.List) string {
	gists := make([]string, len(words))
	for i, w := range words {
		gists[i] = gist(w)
	}
	slices.Sort(gists)
	return strings.Join(gists, " ")
}

func (r *Replay) expectWaiting(expect Line) error {
	need := r.Game.Waiting()
	if need != nil && queueKey("", r.Game.Layout.ID(need.Who), need.Name) == queueKey("", expect.word(1), expect.word(2)) {
		return nil
	}
	return r.differs(expect, "the game stopped elsewhere", r.whyStopped(), len(r.Game.Log)-1)
}

// refusals returns the lines that expect the entrants to be refused.
func (t *Transcript) refusals() []Line {
	var lines []Line
	for _, line := range t.with(typed) {
		if line.Verb == "expect" && len(line.Words) == 2 && strings.EqualFold(line.word(0), "refused") {
			lines = append(lines, line)
		}
	}
	return lines
}

func (t *Transcript) checkRefused(wanted []Line, err error) error {
	refused := new(vm.Refused)
	if err != nil && !errors.As(err, &refused) {
		return err
	}
	for _, line := range wanted {
		if !slices.Contains(refused.Rules, line.word(1)) {
			actual := "the entrants are accepted"
			if refused.Rules != nil {
				actual = "refused " + strings.Join(slices.Compact(refused.Rules), ", ")
			}
			return &Difference{Place: t.at(line.Number), What: "this entry rule did not refuse them", Expected: "refused " + line.word(1), Actual: actual}
		}
	}
	if others := len(t.with(typed, input, outcome)) - len(wanted); others > 0 {
		return t.at(wanted[0].Number).Errorf("no game is played after a refusal, so %d of the lines check nothing; move them to another test", others)
	}
	return nil
}
