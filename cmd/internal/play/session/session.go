// Package session is a game with people in its seats: whose turn it is, what they typed, undo and saving.
// Every front end plays through one.
package session

import (
	"crypto/rand"
	"math/big"
	"slices"

	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// A Session is a game in progress. Undo replaces its Game.
type Session struct {
	Game  *vm.Game
	Rules *ruleset.Ruleset
	transcript.Seats
	Words *lang.Catalog
	// Earlier is the transcript that it was resumed from, or nil.
	Earlier *transcript.Transcript
	// Change is what became of that, if its rules have just been found to have changed; otherwise nil.
	Change *transcript.Change
	// RosterPath is the file in Store that Seats.Roster stands for. Without it, that is saved as it was read.
	RosterPath string
	Store      textfile.Store // also holds the files of Seats.Players, which without it are saved as they were read

	saved  *transcript.Transcript // as it was before the Change
	turns  []int                  // where in the log each input by a person stands
	undone []state.Value          // the inputs that Undo has taken back, the earliest last

	public, private hearing
}

// NewSeed returns a seed at random: short to type, unless guessing it would give secrets away.
func NewSeed(mode *vm.Mode) uint64 {
	limit := int64(1_000_000)
	if mode.Secrets {
		limit = state.MaxNumber
	}
	n, _ := rand.Int(rand.Reader, big.NewInt(limit)) // it cannot fail on a system that Go supports
	return n.Uint64()
}

// New seats people at a game that has not been run yet. Call Game.Run to begin.
func New(game *vm.Game, seats transcript.Seats, words *lang.Catalog) (*Session, error) {
	s := &Session{Game: game, Rules: ruleset.Of(game.Lineup).Rules, Words: words}
	game.Source = s.supply
	return s, s.Seat(seats)
}

// Resume plays a transcript to where it stops. An error says where it and the rules part. Call Game.Run to go on.
func Resume(t *transcript.Transcript, rules *ruleset.Ruleset, words *lang.Catalog, options transcript.Options) (*Session, error) {
	replay, err := t.Start(rules, options)
	if err != nil {
		return nil, err
	}
	s := &Session{Game: replay.Game, Rules: rules, Seats: t.Seats, Words: words, Earlier: t}
	s.Game.Source = func(game *vm.Game, need *vm.Need) (state.Value, error) {
		s.mark(game, need)
		return replay.Supply(game, need)
	}
	err = replay.Run()
	s.Game.Source, s.Game.Recall, s.Game.Rounds = s.supply, nil, 0
	undoable, _ := slices.BinarySearch(s.turns, t.Stands(s.Game))
	s.turns = s.turns[undoable:]
	return s, err
}

// Seat says who is a person from now on, and who plays the others.
func (s *Session) Seat(seats transcript.Seats) error {
	old := s.Seats
	s.Seats = transcript.Seats{Players: seats.Players, AskDice: seats.AskDice, Roster: s.Roster}
	for _, name := range seats.Humans {
		viewer, err := s.Find(name, vm.Referee)
		if err != nil {
			return err
		}
		if !slices.Contains(s.Humans, string(viewer)) {
			s.Humans = append(s.Humans, string(viewer))
		}
	}
	s.Players = s.succession(old)
	return nil
}

// Find returns the entrant that a name means, as entered or as shown, or else one of the others.
func (s *Session) Find(typed string, others ...vm.Viewer) (vm.Viewer, error) {
	var names, shown []string
	for i, entrant := range s.Game.Entrants {
		names, shown = append(names, entrant.Name), append(shown, s.label(state.Piece(i+1)))
	}
	for _, other := range others {
		names, shown = append(names, string(other)), append(shown, s.Words.Name(string(other)))
	}
	i := slices.IndexFunc(names, func(name string) bool { return entry.Key(name) == entry.Key(typed) })
	if i < 0 {
		i = slices.IndexFunc(shown, func(name string) bool { return lang.Fold(name) == lang.Fold(typed) })
	}
	if i < 0 {
		return "", fault.BadInput(fault.Say("ui.fault.nobody", "name", typed, "hint", fault.Typed(names...).Hint(typed)))
	}
	return vm.Viewer(names[i]), nil
}

func (s *Session) supply(game *vm.Game, need *vm.Need) (state.Value, error) {
	if s.mark(game, need) {
		return nil, vm.ErrWait
	}
	return nil, nil
}

// mark notes a need that falls to a person, as a place that Undo can go back to.
func (s *Session) mark(game *vm.Game, need *vm.Need) bool {
	byPerson := s.ByPerson(game, need)
	if byPerson && (len(s.turns) == 0 || s.turns[len(s.turns)-1] < len(game.Log)) {
		s.turns = append(s.turns, len(game.Log))
	}
	return byPerson
}

// Answer meets the waiting need and plays on. Check v with the Need first, to tell a refusal from a fault in the rules.
func (s *Session) Answer(v state.Value) error {
	if faces, ok := v.([]int); ok && len(faces) == 1 && s.Game.Waiting() != nil && s.Game.Waiting().Kind == vm.Drew {
		v = pickByDie(s.Game.Waiting().Weights, faces[0])
	}
	if err := s.Game.Answer(v); err != nil {
		return err
	}
	s.undone = nil
	return s.Game.Run()
}

// CanUndo reports whether a person has answered anything yet.
func (s *Session) CanUndo() bool { return len(s.turns) > 0 && s.turns[0] < len(s.Game.Log) }

// Undo goes back to before the last thing that a person typed.
func (s *Session) Undo() error {
	if !s.CanUndo() {
		return nil
	}
	old := s.Game
	i, _ := slices.BinarySearch(s.turns, len(old.Log))
	s.Game = old.Again(s.turns[i-1], s.supply)
	s.turns, s.undone = s.turns[:i-1], append(s.undone, old.Log[s.turns[i-1]].Input())
	return s.Game.Run()
}

// CanRedo reports whether something has been undone, and nothing answered in its place.
func (s *Session) CanRedo() bool { return len(s.undone) > 0 && s.Game.Waiting() != nil }

// Redo gives again the answer that was last undone.
func (s *Session) Redo() error {
	if !s.CanRedo() {
		return nil
	}
	last := len(s.undone) - 1
	if err := s.Game.Answer(s.undone[last]); err != nil {
		return err
	}
	s.undone = s.undone[:last]
	return s.Game.Run()
}

// Past returns the session with its game as it stood when its log had a length. It is only for looking at.
func (s *Session) Past(length int) *Session {
	if length >= len(s.Game.Log) {
		return s
	}
	past := *s
	past.Game = s.Game.Past(length)
	return &past
}

func (s *Session) label(p state.Piece) string { return story.Value(s.Words, s.Game.Identify(p)) }
