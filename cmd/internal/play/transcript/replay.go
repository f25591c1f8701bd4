package transcript

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/state"
)

// Options say how closely a replay is watched.
type Options struct {
	Explain bool
	Watch   *script.Watch
	// Interpreter is as in ruleset.Setup.
	Interpreter *script.Interpreter
	Words       *lang.Catalog // and so are these
}

// A Replay is a game that takes its dice and answers from a transcript, matched by roller and label.
type Replay struct {
	*Transcript
	Game    *vm.Game
	rules   *ruleset.Ruleset
	queues  map[string][]*Line // the inputs not yet used, by subject
	left    int
	stating []use                    // the lines that state chances, as they were used
	spared  []*vm.Need               // the dice of setup that a typed test left to the seed
	rows    map[string]*state.Record // of the rule data, by path and by contents; made when first needed
	wording
}

// A use is a line, and the act of the log that came of it.
type use struct {
	line *Line
	act  int
}

// Start returns the transcript's game before its setup, with Supply as its Source.
func (t *Transcript) Start(rules *ruleset.Ruleset, options Options) (*Replay, error) {
	rows, _ := t.rowsFor(rules)
	setup, err := entry.Setup(rules, t.Mode, rows)
	if err != nil {
		return nil, t.RulesPlace.Wrap(err)
	}
	setup.Explain, setup.Watch, setup.Interpreter = options.Explain, options.Watch, options.Interpreter
	setup.Begun, setup.Words = t.marks != nil, options.Words
	lineup, err := setup.Lineup()
	if err != nil {
		return nil, err
	}
	return t.replay(lineup.Start(t.Seed, t.Number))
}

func (t *Transcript) replay(game *vm.Game) (*Replay, error) {
	r := &Replay{Transcript: t, Game: game, rules: ruleset.Of(game.Lineup).Rules, queues: map[string][]*Line{}}
	r.Game.Log = make([]vm.Act, 0, len(t.Lines))
	r.Game.Source, r.wording = r.Supply, newWording(r.Game)
	if t.Paused && !t.Typed() {
		r.Game.Rounds, _ = lastRound(t.Lines) // or else it would run on into the next, as far as its first die
	}
	stands, err := r.readPast()
	if err != nil {
		return nil, err
	}
	for i := range t.Lines {
		line := &t.Lines[i]
		if line.role != input || stands[line.Number] {
			continue
		}
		key := queueKey(line.Verb, line.word(0), line.word(1))
		r.queues[key] = append(r.queues[key], line)
		r.left++
	}
	return r, r.readGivens()
}

func queueKey(verb, who, label string) string {
	if strings.EqualFold(who, string(vm.Referee)) {
		who = "game"
	}
	return strings.ToLower(verb + "\n" + norm.NFC.String(who) + "\n" + label)
}

// Supply is a vm.Source that waits for whatever the transcript lacks.
func (r *Replay) Supply(game *vm.Game, need *vm.Need) (state.Value, error) {
	key := queueKey(string(need.Kind), game.Layout.ID(need.Who), need.Name)
	if len(r.queues[key]) == 0 {
		return nil, r.spare(need)
	}
	line := *r.queues[key][0]
	if line.stated() {
		r.stating = append(r.stating, use{r.queues[key][0], len(game.Log)})
	}
	r.queues[key] = r.queues[key][1:]
	r.left--
	v, err := r.read(line, need)
	return v, r.at(line.Number).Wrap(err)
}

func (r *Replay) read(line Line, need *vm.Need) (state.Value, error) {
	if need.Kind == vm.Rolled {
		faces := []int{}
		for i := 2; i < len(line.Words); i++ {
			face, err := strconv.Atoi(line.word(i))
			if err != nil {
				return nil, fault.Say("ui.saved.face", "value", line.word(i), "dice", need.Dice)
			}
			faces = append(faces, face)
		}
		return faces, need.Check(faces)
	}
	if need.Several != nil {
		return r.chooseSeveral(line.Words[2], need)
	} else if need.Choices == nil {
		if v := literal(line.word(2)); need.Index(v) >= 0 {
			return v, nil
		}
		return nil, fault.Say("ui.saved.number", "value", line.word(2), "question", need.Name, "least", need.Min, "most", need.Max)
	}
	return r.choose(line.Words[2], line.twins, need)
}

// unused returns the first input that the game did not take.
func (r *Replay) unused() (Line, bool) {
	lines := slices.Concat(slices.Collect(maps.Values(r.queues))...)
	if len(lines) == 0 {
		return Line{}, false
	}
	return *slices.MinFunc(lines, func(a, b *Line) int { return cmp.Compare(a.Number, b.Number) }), true
}

func (r *Replay) readGivens() error {
	var faults fault.List
	for _, line := range r.with(typed) {
		for key, v := range line.Pairs.All {
			if line.Verb != "given" {
				break
			}
			p, field, err := r.field(key)
			if faults.Add(r.at(line.Number).Wrap(err)); err == nil {
				r.Game.Givens = append(r.Game.Givens, vm.Given{Who: p, Field: field.Name, Value: r.meaning(v, field.Type), Place: r.at(line.Number)})
			}
		}
	}
	return faults.Err()
}

// piece finds a piece by its ID, in any letter case.
func (r *Replay) piece(id string) (state.Piece, error) {
	var ids []string
	for p := range r.Game.Layout.Pieces() {
		if ids = append(ids, r.Game.Layout.ID(state.Piece(p))); entry.Key(ids[p]) == entry.Key(id) {
			return state.Piece(p), nil
		}
	}
	return state.Game, fault.Say("ui.saved.nobody", "name", id, "hint", fault.Typed(ids...).Hint(id))
}

// field finds NAME.FIELD.
func (r *Replay) field(key string) (state.Piece, *state.Field, error) {
	id, name, ok := target(key)
	if !ok {
		return state.Game, nil, fmt.Errorf("%s does not say whose field it is; write NAME.%[1]s, or game.%[1]s", key)
	}
	p, err := r.piece(id)
	if err != nil {
		return p, nil, err
	}
	sort := r.Game.Layout.Sort(p)
	if sort.Field(name) == nil && sort.Field(strings.ToLower(name)) != nil {
		name = strings.ToLower(name)
	}
	_, err = sort.Offset(name)
	return p, sort.Field(name), err
}

// ByPerson reports whether it falls to a person at the table to meet a need.
func (s Seats) ByPerson(game *vm.Game, need *vm.Need) bool {
	switch {
	case need.Kind == vm.Answered:
		return s.IsHuman(game.Answerer(need.Who))
	case need.Kind == vm.Drew && game.Mode.FaceDown && need.Who != state.Game && len(s.Humans) > 0:
		// A player who drew for a bot would know its hand.
		return s.AskDice && (s.IsHuman(game.Answerer(need.Who)) || s.IsHuman(vm.Referee))
	}
	return s.AskDice
}

// IsHuman reports whether a person sits in a viewer's place.
func (s Seats) IsHuman(viewer vm.Viewer) bool {
	return slices.ContainsFunc(s.Humans, func(human string) bool { return entry.Key(human) == entry.Key(string(viewer)) })
}
