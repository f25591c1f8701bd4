package state

import (
	"errors"
	"fmt"

	"lanista/vm/fault"
)

// A Store reads and writes slots. One that stands between a hook and the values may watch or refuse.
type Store interface {
	Get(slot int) (Value, error)
	Set(slot int, v Value) error
}

// Access is the state as rules speak of it. All of it comes down to the Store's reads and writes,
// so whatever watches the Store sees everything that a rule depends on.
type Access struct {
	*Layout
	Store Store
}

// Read returns p's named field.
func (a Access) Read(p Piece, field string) (Value, error) {
	slot, err := a.Slot(p, field)
	if err != nil {
		return nil, err
	}
	return a.Store.Get(slot)
}

// Write changes p's named field, if the field can hold v.
func (a Access) Write(p Piece, name string, v Value) error {
	slot, err := a.Slot(p, name)
	if err != nil {
		return err
	}
	_, field := a.Owner(slot)
	if field.Fixed {
		return fmt.Errorf("%s is kept by the engine and cannot be set; declare a field of your own under [state]", name)
	}
	a.Work.Add(len(field.Choices) / 2)
	if err := field.Check(v); err != nil {
		return forWriter(err)
	}
	return a.Store.Set(slot, v)
}

// forWriter keeps the refusal of a hook's value in English, as its writer will search for it.
func forWriter(refusal error) error {
	if m := new(fault.Message); errors.As(refusal, &m) && m.ID == "ui.value.fraction" {
		return errors.New(m.Error() + "; round it with floor or ceil")
	}
	return errors.New(refusal.Error())
}

// own reads one of the kernel's fields, which are never secret, so reading cannot fail.
func (a Access) own(p Piece, offset int) Value {
	v, _ := a.Store.Get(a.At(p, offset))
	return v
}

// Playing returns the entrants of the game in hand, in entry order, whether in play or not.
func (a Access) Playing() List { return a.own(Game, Entrants).(List) }

// InPlay reports whether p is in play.
func (a Access) InPlay(p Piece) bool { return p != Game && a.own(p, InPlay) == true }

// Over reports whether the game in hand has a result.
func (a Access) Over() bool { return a.own(Game, Over) == true }

// Foes returns p's opponents in play. Entrants with no team oppose everyone.
func (a Access) Foes(p Piece) List { return a.foes(p, List{}, a.Pieces()) }

func (a Access) foes(p Piece, foes List, most int) List {
	if p == Game {
		return foes
	}
	team := a.own(p, Team)
	for _, other := range a.Playing() {
		if a.Work.Add(1); len(foes) == most {
			break
		}
		if q := other.(Piece); q != p && a.InPlay(q) && (team == "" || team != a.own(q, Team)) {
			foes = append(foes, other)
		}
	}
	return foes
}

// Foe returns p's opponent in play if there is exactly one, or else nil.
func (a Access) Foe(p Piece) Value {
	if foes := a.foes(p, make(List, 0, 2), 2); len(foes) == 1 {
		return foes[0]
	}
	return nil
}

// Pooled returns the pooled pieces of a sort that are in play.
func (a Access) Pooled(sort string) List {
	pieces := List{}
	a.Work.Add(len(a.Pool(sort)))
	for _, p := range a.Pool(sort) {
		if a.InPlay(p) {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

// Spawn puts a fresh piece from a sort's pool into play, with the given fields.
func (a Access) Spawn(sort string, fields *Record) (Piece, error) {
	for _, p := range a.Pool(sort) {
		if a.Work.Add(1 + len(a.Playing())/4); !a.InPlay(p) && a.Playing().Index(p) < 0 {
			return p, a.Renew(p, fields)
		}
	}
	return Game, fmt.Errorf("no %s is left of the %d in this mode; raise pieces.%[1]s in the mode", sort, len(a.Pool(sort)))
}

// Renew makes a pooled piece a fresh one in play, with the given fields.
func (a Access) Renew(p Piece, fields *Record) error {
	sort := a.Sort(p)
	kind, _ := fields.Get("kind").(string)
	if sort.Kinds != nil && sort.Kinds.Index(kind) < 0 {
		return fmt.Errorf("%q is no kind of %s; %s", kind, sort.Name, fault.Hint(kind, sort.Kinds.Keys))
	}
	a.Work.Add(4 * len(sort.Fields))
	for offset := range sort.Fields {
		v := a.Initial(a.At(p, offset), kind)
		if offset == InPlay {
			v = true
		}
		if err := a.Store.Set(a.At(p, offset), v); err != nil {
			return err
		}
	}
	for name, v := range fields.All {
		if name == "kind" {
			continue
		}
		if err := a.Write(p, name, v); err != nil {
			return err
		}
	}
	return nil
}

// End gives the game in hand its result. With no winners it is a draw.
func (a Access) End(winners List) error {
	if a.Over() {
		return errors.New("the game has a result already; test game.over before win or draw")
	}
	a.Work.Add(len(winners) * len(a.Playing()) / 8)
	for _, winner := range winners {
		p := winner.(Piece)
		if a.Playing().Index(p) < 0 {
			return fmt.Errorf("%s is not an entrant of this game and cannot win it", a.ID(p))
		}
		if err := errors.Join(a.Store.Set(a.At(p, Won), true), a.Store.Set(a.At(p, Place), 1)); err != nil {
			return err
		}
	}
	return a.Store.Set(Over, true)
}

// A Word is a function that both hooks and formulas can call, such as hex.distance. It changes nothing, and keeps no slice of args.
type Word func(state Access, args []Value) (Value, error)

// Answerer returns who answers for p: its master if it has one, and else p itself.
func (a Access) Answerer(p Piece) Piece {
	if p != Game {
		if master, ok := a.own(p, Master).(Piece); ok {
			return master
		}
	}
	return p
}
