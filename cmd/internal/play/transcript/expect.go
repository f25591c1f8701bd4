package transcript

import (
	"cmp"
	"math"
	"slices"
	"strings"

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
			ahead, err = r.expectEvent(line, events, ahead)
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
	return sameMessage(expect, event) && distance(expect, event) == 0
}

// distance says how far an event's values are from those expected. Any wrong number is nearer than a wrong name.
func distance(expect, event Line) (far float64) {
	for key, v := range expect.Pairs.All {
		actual := cmp.Or[state.Value](event.Pairs.Get(key), event.Pairs.Get(strings.ToLower(key)), bare(none))
		x, isNumber := state.Float(literal(text(v)))
		y, alsoNumber := state.Float(literal(text(actual)))
		switch gap := math.Abs(x - y); {
		case fits(v, actual):
		case isNumber && alsoNumber:
			far += 2 - 1/(1+gap)
		default:
			far += float64(2 * len(expect.Pairs.Keys))
		}
	}
	return far
}

func sameMessage(expect, event Line) bool {
	return strings.EqualFold(event.event(), expect.word(len(expect.Words)-1))
}

func (r *Replay) expectEvent(expect Line, events, ahead []Line) ([]Line, error) {
	matching := func(event Line) bool { return matches(expect, event) }
	if i := slices.IndexFunc(ahead, matching); i >= 0 {
		return ahead[i+1:], nil
	}
	what, shown := "this event did not come", nearest(expect, ahead)
	if i := slices.IndexFunc(events, matching); i >= 0 {
		what, shown = "this event came, but not after the one expected above it", &events[i]
	} else if shown == nil {
		shown = nearest(expect, events)
	}
	if shown == nil && len(ahead) == 0 {
		return nil, r.differs(expect, what, "no further event; then "+r.whyStopped(), len(r.Game.Log)-1)
	} else if shown == nil {
		shown = &ahead[len(ahead)-1]
	}
	return nil, r.differs(expect, what, strings.TrimPrefix(shown.String(), "event "), shown.Number)
}

// nearest returns the event most like an expected one, among those of its message or of one spelt nearly so; or nil.
func nearest(expect Line, events []Line) (best *Line) {
	messages := make([]string, len(events))
	for i, event := range events {
		messages[i] = event.event()
	}
	message := expect.word(0)
	if !slices.Contains(messages, message) {
		message = fault.Nearest(message, messages)
	}
	for i, event := range events {
		if messages[i] == message && (best == nil || distance(expect, event) < distance(expect, *best)) {
			best = &events[i]
		}
	}
	return best
}

func (r *Replay) expectNo(expect Line, events []Line) error {
	if i := slices.IndexFunc(events, func(event Line) bool { return matches(expect, event) }); i >= 0 {
		return r.differs(expect, "this event came", strings.TrimPrefix(events[i].String(), "event "), events[i].Number)
	}
	// A misspelt message never comes, so the line would check nothing.
	var known []string
	for _, file := range slices.Concat(r.rules.Lang()...) {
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
		if fits(wanted, r.value(v)) {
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
