package transcript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A wording writes a game's values as words.
type wording struct {
	game  *vm.Game
	ids   map[string]state.Piece // by entry.Key
	known map[state.Value]state.Value
}

func newWording(game *vm.Game) wording {
	s := wording{game, map[string]state.Piece{}, map[state.Value]state.Value{}}
	for p := range game.Layout.Pieces() {
		s.ids[entry.Key(game.Layout.ID(state.Piece(p)))] = state.Piece(p)
	}
	return s
}

// value calls a row of rule data by its path, so that a column which the game does not read is no part of it.
func (s wording) value(v state.Value) state.Value {
	switch v := v.(type) {
	case state.List:
		words := make(state.List, len(v))
		for i, item := range v {
			words[i] = s.value(item)
		}
		return words
	case *state.Record:
		if path := state.PathOf(v); path != "" {
			w := name(path)
			w.row = s.inFull(v).(*state.Record)
			return w
		} else if v != nil {
			return &state.Record{Keys: slices.Clip(v.Keys), Values: s.value(state.List(v.Values)).(state.List)}
		}
	}
	return s.inFull(v)
}

// inFull words each thing once: a long game says the same few over and over.
func (s wording) inFull(v state.Value) state.Value {
	return state.Map(v, func(v state.Value) state.Value {
		if identity, ok := v.(vm.Identity); ok {
			v = identity.Piece
		}
		w, ok := s.known[v]
		if !ok {
			w = s.scalar(v)
			s.known[v] = w
		}
		return w
	})
}

func (s wording) scalar(v state.Value) word {
	switch v := v.(type) {
	case nil:
		return bare(none)
	case state.Piece:
		return name(s.game.Layout.ID(v))
	case float64:
		return bare(strconv.FormatFloat(v, 'f', -1, 64))
	case string:
		if _, isID := s.ids[entry.Key(v)]; isID {
			return word{text: v, quote: '\''}
		}
		return name(v)
	}
	return bare(fmt.Sprint(v))
}

// who names a roller or an answerer. Asked a question, the game is the referee.
func who(id string, kind vm.Kind) word {
	if id == "game" && kind == vm.Answered {
		return bare(string(vm.Referee))
	}
	return name(id)
}

func (s wording) line(act *vm.Act) Line {
	line := Line{Verb: string(act.Kind), Words: state.List{name(act.Label)}}
	switch act.Kind {
	case vm.Rolled:
		line.Words = state.List{who(act.Who.ID, act.Kind), name(act.Label)}
		for _, face := range act.Faces {
			line.Words = append(line.Words, s.value(face))
		}
	case vm.Drew, vm.Answered:
		line.Words = state.List{who(act.Who.ID, act.Kind), name(act.Label), s.value(act.Value)}
	case vm.Said:
		if line.Pairs = s.inFull(act.Values).(*state.Record); act.Audience != nil {
			audience := state.List{}
			for _, id := range act.Audience {
				audience = append(audience, name(id))
			}
			line.Verb, line.Words = "secret", state.List{audience, name(act.Label)}
		}
	case vm.Changed:
		line.Words, line.Pairs = nil, new(state.Record).Add(act.Who.ID+"."+act.Label, s.value(act.Value))
	case vm.Round:
		line.Words = state.List{s.value(act.Value)}
	case vm.Began:
		line.Words = append(line.Words, s.value(act.Value).(state.List)...)
	case vm.Ended:
		if line.Words = append(state.List{bare("win")}, s.value(act.Value).(state.List)...); len(line.Words) == 1 {
			line.Words = state.List{bare("draw")}
		}
	}
	if forms[line.Verb].role == input {
		line.chances = s.chances(act)
		line.Pairs = line.pairs()
	}
	return line
}

// played returns a line for each act of the log. Its Number is the act's index.
func played(game *vm.Game) []Line {
	s := newWording(game)
	lines := make([]Line, 0, len(game.Log))
	for i := range game.Log {
		if game.Log[i].Kind != vm.Used {
			lines = append(lines, s.line(&game.Log[i]))
			lines[len(lines)-1].Number = i
		}
	}
	markCopied(lines, game, true)
	return lines
}

func heading(game *vm.Game, rules string, seats Seats) []Line {
	s := newWording(game)
	settings := new(state.Record).Add("mode", name(game.Mode.Name))
	for _, set := range ruleset.Of(game.Lineup).Rules.Sets {
		path, value, _ := strings.Cut(set, "=")
		if path = strings.TrimSpace(path); strings.EqualFold(path, "mode") {
			path = "options." + path
		}
		w := name(value)
		if literal(value) != value && !strings.ContainsFunc(value, needsQuotes) {
			w = bare(value)
		}
		if i := settings.Index(path); i >= 0 {
			settings.Values[i] = w
		} else {
			settings.Add(path, w)
		}
	}
	seed := Line{Verb: "seed", Words: state.List{s.value(game.Seed)}}
	if game.Number != 0 {
		seed.Pairs = new(state.Record).Add("game", s.value(game.Number))
	}
	lines := []Line{{Verb: "lanista", Words: state.List{s.value(Format)}}, {Verb: "rules", Words: state.List{name(rules)}, Pairs: settings}, seed}
	for _, entrant := range game.Entrants {
		lines = append(lines, s.enter(entrant))
	}
	if game.Fields.Names() != nil {
		lines = append(lines, s.enter(vm.Entrant{Name: "game", Fields: game.Fields}))
	}
	for _, human := range seats.Humans {
		lines = append(lines, Line{Verb: "human", Words: state.List{name(human)}})
	}
	lines = append(lines, playerLines(seats.Players)...)
	if seats.AskDice {
		lines = append(lines, Line{Verb: "dice", Words: state.List{bare("ask")}})
	}
	if seats.Roster.File != "" {
		lines = append(lines, seats.Roster.line())
	}
	return lines
}

func (s wording) enter(entrant vm.Entrant) Line {
	line := Line{Verb: "enter", Words: state.List{name(entrant.Name)}, Pairs: new(state.Record)}
	if entrant.Kind != "" && entrant.Kind != entrant.Name {
		line.Words[0] = name(entrant.Kind)
		line.Pairs.Add("name", name(entrant.Name))
	}
	for field, v := range entrant.Fields.All {
		line.Pairs.Add(field, s.value(v))
	}
	return line
}

// Record returns a game as a transcript. rules is what its rules line names: see Reference.
// If the game came from an earlier transcript, that one's comments, givens and expects are kept; it may be nil.
func Record(game *vm.Game, rules string, seats Seats, earlier *Transcript) string {
	lines := append(earlier.keepEntries(heading(game, rules, seats)), earlier.mark(played(game))...)
	if round, _ := lastRound(lines); game.Paused() {
		lines = append(lines, Line{Verb: "paused", Pairs: new(state.Record).Add("after", bare(strconv.Itoa(round)))})
	} else if !game.Done() {
		lines = append(lines, Line{Verb: "paused", Pairs: new(state.Record).Add("in", bare(strconv.Itoa(round)))})
	}
	var below []string
	if earlier != nil {
		below = earlier.carryOver(lines)
	}
	var text strings.Builder
	for _, line := range lines {
		for _, kept := range line.Above {
			text.WriteString(kept + "\n")
		}
		text.WriteString(strings.TrimSpace(line.String()+"  "+line.Note) + "\n")
	}
	for _, kept := range below {
		text.WriteString(kept + "\n")
	}
	return text.String()
}

// carryOver hangs what a person typed on the new lines, each part where it stood, and returns what goes last.
func (t *Transcript) carryOver(lines []Line) []string {
	places := map[string][]int{}
	for i, line := range lines {
		places[line.subject()] = append(places[line.subject()], i)
	}
	var loose []string
	last := 0
	for _, old := range t.Lines {
		loose = append(loose, old.Above...)
		if old.role == typed {
			loose = append(loose, old.Raw)
			continue
		}
		subject := old.subject()
		same := places[subject]
		if len(same) > 0 {
			places[subject] = same[1:]
		}
		if len(same) > 0 && (loose != nil || old.Note != "") && same[0] >= last {
			last = same[0]
			lines[last].Above, lines[last].Note, loose = loose, old.Note, nil
		} else if old.Note != "" {
			loose = append(loose, old.Note)
		}
	}
	return append(loose, t.below...)
}

// subject returns what a line is about, without its outcome.
func (l Line) subject() string {
	about := l.Verb
	switch {
	case forms[l.Verb].role == input || l.Verb == "secret":
		about += " " + l.word(0) + " " + l.word(1)
	case l.Verb == "set":
		about += " " + l.Pairs.Keys[0]
	case l.Verb == "event":
		about += " " + l.word(0)
	}
	return strings.ToLower(about)
}
