package transcript

import (
	"slices"
	"strconv"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A span is the lines of one game that stand as recorded: from its start to its result, or to its last round's line.
type span struct {
	begin *Line // nil for the outermost game
	lines []Line
}

// past returns the lines before the last change of the rules, with that of a round which follows at once.
func (t *Transcript) past() []Line {
	lines, mark := t.with(input, outcome), t.marks[len(t.marks)-1]
	if mark == len(lines) && t.after > 0 {
		lines = append(lines, Line{Verb: "round", Words: state.List{bare(strconv.Itoa(t.after + 1))}})
	}
	if mark < len(lines) && lines[mark].Verb == "round" {
		mark++
	}
	return lines[:mark]
}

// spans cuts the past at the only places where play can take it up: the end of a game, and the start of a round.
func spans(past []Line) []span {
	type game struct {
		begin *Line
		from  int
		spans []span // its own, and then those of the inner games that have ended since
	}
	open := []game{{}}
	for i := range past {
		switch top := &open[len(open)-1]; past[i].Verb {
		case "begin":
			open = append(open, game{begin: &past[i], from: i + 1})
		case "round":
			top.spans = []span{{top.begin, past[top.from : i+1]}}
		case "result":
			whole := span{top.begin, past[top.from : i+1]}
			if open = open[:len(open)-1]; len(open) == 0 {
				return []span{whole}
			}
			open[len(open)-1].spans = append(open[len(open)-1].spans, whole)
		}
	}
	var all []span
	for _, g := range open {
		all = append(all, g.spans...)
	}
	return all
}

// readPast has the game recall what came before a change of the rules. It returns the numbers of those lines.
func (r *Replay) readPast() (map[int]bool, error) {
	if r.marks == nil {
		return nil, nil
	}
	left, stands := spans(r.past()), map[int]bool{}
	entries := map[*Line][]vm.Act{}
	for _, s := range left {
		for _, line := range s.lines {
			act, err := r.act(line)
			if stands[line.Number] = true; err != nil {
				return nil, r.at(line.Number).Wrap(err)
			}
			entries[s.begin] = append(entries[s.begin], act)
		}
	}
	r.Game.Recall = func(game *vm.Game) []vm.Act {
		for i, s := range left {
			if last := len(game.Log) - 1; s.begin == nil || last >= 0 && s.begin.says(r.line(&game.Log[last])) {
				left = slices.Delete(left, i, i+1)
				return entries[s.begin]
			}
		}
		return nil
	}
	return stands, nil
}

// act returns what a line records.
func (r *Replay) act(line Line) (vm.Act, error) {
	act := vm.Act{Kind: vm.Kind(line.Verb), Label: line.word(0), Place: r.at(line.Number)}
	var err error
	switch line.Verb {
	case "roll", "lot", "answer":
		err = r.readInput(&act, line)
	case "event", "secret":
		act.Kind, act.Label, act.Audience = vm.Said, line.event(), line.audience()
		act.Values = r.meaning(line.Pairs, state.AnyType).(*state.Record)
	case "set":
		act.Who.ID, act.Label, _ = target(line.Pairs.Keys[0])
		act.Value = r.fieldValue(act.Who.ID, act.Label, line.Pairs.Values[0])
	case "round":
		if act.Value, err = strconv.Atoi(line.word(0)); err != nil {
			err = fault.Say("ui.saved.round", "example", forms["round"].example)
		}
	default:
		act.Value, err = r.pieces(line.Words[1:])
	}
	return act, err
}

// fieldValue needs a field's type only for text that looks like a hex.
func (r *Replay) fieldValue(id, name string, typed state.Value) state.Value {
	v := r.meaning(typed, state.AnyType)
	p, _ := r.Game.Layout.Find(id)
	if field := r.Game.Layout.Sort(p).Field(name); field != nil && field.Type == state.TextType && state.TypeOf(v) == state.HexType {
		return text(typed)
	}
	return v
}

func (r *Replay) readInput(act *vm.Act, line Line) (err error) {
	act.Who, act.Label, act.Twins = vm.Identity{ID: line.word(0)}, line.word(1), line.twins
	if act.Who.ID == string(vm.Referee) {
		act.Who.ID = "game"
	}
	if act.Kind != vm.Rolled {
		if act.Value = r.meaning(line.Words[2], state.AnyType); line.offer != nil {
			act.Offer, act.Weights = r.meaning(line.offer, state.AnyType), line.weights
		}
		return nil
	}
	total := 0
	for i := 2; i < len(line.Words) && err == nil; i++ {
		face := 0
		face, err = strconv.Atoi(line.word(i))
		act.Faces, total = append(act.Faces, face), total+face
	}
	if line.dice != "" && err == nil {
		if act.Dice, err = dice.Parse(line.dice); err == nil {
			total, err = act.Dice.Read(act.Faces)
		}
	}
	if act.Value = total; err != nil {
		return fault.Say("ui.saved.faces", "example", forms["roll"].example)
	}
	return nil
}

func (r *Replay) pieces(ids state.List) (state.List, error) {
	pieces := state.List{}
	for _, id := range ids {
		p, ok := r.ids[entry.Key(text(id))]
		if !ok || p == state.Game {
			return nil, fault.Say("ui.saved.piece", "piece", spell(id))
		}
		pieces = append(pieces, p)
	}
	return pieces, nil
}

// rowsFor returns the entries as some rules can take them. Once the rules have changed, a field may be gone,
// or may no longer hold what was entered: unfit names the latter.
func (t *Transcript) rowsFor(rules *ruleset.Ruleset) (rows []entry.Row, unfit []string) {
	mode, err := rules.Mode(t.Mode)
	if t.marks == nil || err != nil {
		return t.Rows, nil
	}
	names := entry.NewNames(rules)
	for _, row := range t.Rows {
		sort, cells := mode.Entrant, new(state.Record)
		id, named := row.Cells.Get("name").(string)
		if !named {
			id = row.Kind
		}
		if id == "game" {
			sort = mode.Game
		}
		for key, cell := range row.Cells.All {
			if field, err := names.Field(sort, key); err != nil {
				continue
			} else if _, err := names.Value(field, cell); err != nil {
				unfit = append(unfit, id+"."+key)
			} else {
				cells.Add(key, cell)
			}
		}
		if row.Cells = cells; id != "game" || cells.Names() != nil {
			rows = append(rows, row)
		}
	}
	return rows, unfit
}

// keepEntries puts into a heading the entries as they were made, where the rules may since have dropped a part of them.
func (t *Transcript) keepEntries(heading []Line) []Line {
	if t == nil || t.marks == nil || !t.has("enter") {
		return heading
	}
	isEntry := func(line Line) bool { return line.Verb == "enter" }
	var entries []Line
	for _, line := range t.Lines {
		if isEntry(line) {
			entries = append(entries, Line{Verb: line.Verb, Words: line.Words, Pairs: line.Pairs})
		}
	}
	first := slices.IndexFunc(heading, isEntry)
	return slices.Insert(slices.DeleteFunc(heading, isEntry), first, entries...)
}

// mark puts a line among a game's wherever its rules changed.
func (t *Transcript) mark(lines []Line) []Line {
	if t == nil {
		return lines
	}
	last := len(lines)
	for _, mark := range slices.Backward(t.marks) {
		last = min(last, mark)
		lines = slices.Insert(lines, last, Line{Verb: "changed", Note: "# The rules changed here. All above stands as it was played."})
	}
	return lines
}

// Stands returns how much of the log of the transcript's game came before the last change of the rules.
func (t *Transcript) Stands(game *vm.Game) int {
	if t.marks == nil {
		return 0
	}
	left := t.marks[len(t.marks)-1]
	for i := range game.Log {
		if left == 0 {
			return i
		} else if game.Log[i].Kind != vm.Used {
			left--
		}
	}
	return len(game.Log)
}
