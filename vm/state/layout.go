package state

import (
	"fmt"

	"lanista/vm/hex"
)

// A Layout says which slot of the flat state holds which field of which piece. All but its Work and Cache is fixed for a whole game.
type Layout struct {
	Board    *hex.Board // nil if the ruleset has none
	Entrants int        // pieces 1 to Entrants were entered; the rest are pooled
	Work     Work       // of the game in hand; it stands here since all that runs a rule has the layout
	Cache    Cache
	pieces   []piece
	pools    map[string][]Piece
	ids      map[string]Piece
	owners   []Piece // by slot
}

type piece struct {
	id    string
	sort  *Sort
	base  int
	given *Record
}

// NewLayout returns a layout that holds only the game, with any fields given to it.
func NewLayout(game *Sort, given *Record, board *hex.Board) *Layout {
	layout := &Layout{Board: board, Work: Work{Most: MaxWork}, Cache: Cache{Room: CacheBytes}, pools: map[string][]Piece{}, ids: map[string]Piece{}}
	layout.add("game", game, given)
	return layout
}

func (l *Layout) add(id string, sort *Sort, given *Record) Piece {
	p := Piece(len(l.pieces))
	l.pieces = append(l.pieces, piece{id, sort, len(l.owners), given})
	if _, taken := l.ids[id]; !taken {
		l.ids[id] = p
	}
	for range sort.Fields {
		l.owners = append(l.owners, p)
	}
	return p
}

// Enter adds an entrant with the fields given at entry. All entrants come before any pool.
func (l *Layout) Enter(name string, sort *Sort, given *Record) Piece {
	l.Entrants++
	return l.add(name, sort, given)
}

// AddPool makes sure that there are size pooled pieces of a sort.
func (l *Layout) AddPool(sort *Sort, size int) {
	for n := len(l.pools[sort.Name]) + 1; n <= size; n++ {
		l.pools[sort.Name] = append(l.pools[sort.Name], l.add(fmt.Sprintf("%s:%d", sort.Name, n), sort, nil))
	}
}

// Pool returns the pooled pieces of a sort, in play or not.
func (l *Layout) Pool(sort string) []Piece { return l.pools[sort] }

// Pieces returns how many pieces there are, the game included.
func (l *Layout) Pieces() int { return len(l.pieces) }

// ID returns what a transcript calls p: an entrant's name at entry, "game", or a pooled "item:3".
func (l *Layout) ID(p Piece) string { return l.pieces[p].id }

// Find returns the piece with that ID.
func (l *Layout) Find(id string) (Piece, bool) {
	p, ok := l.ids[id]
	return p, ok
}

// Sort returns p's sort.
func (l *Layout) Sort(p Piece) *Sort { return l.pieces[p].sort }

// Given returns the fields that p was given at entry.
func (l *Layout) Given(p Piece) *Record { return l.pieces[p].given }

// At returns the slot of p's field at an offset, such as InPlay.
func (l *Layout) At(p Piece, offset int) int { return l.pieces[p].base + offset }

// Slot returns the slot of p's named field.
func (l *Layout) Slot(p Piece, field string) (int, error) {
	offset, err := l.pieces[p].sort.Offset(field)
	return l.At(p, offset), err
}

// Owner returns the piece and the field that a slot holds.
func (l *Layout) Owner(slot int) (Piece, *Field) {
	p := l.owners[slot]
	return p, &l.pieces[p].sort.Fields[slot-l.pieces[p].base]
}

// Initial returns a field's value in a fresh piece of a kind: as given at entry, else the record's, else the default.
func (l *Layout) Initial(slot int, kind string) Value {
	p, field := l.Owner(slot)
	switch offset := slot - l.pieces[p].base; {
	case p == Game:
	case offset == Kind:
		return kind
	case offset == Seat:
		return int(p)
	case offset == InPlay && int(p) > l.Entrants:
		return false
	case offset == Name && int(p) <= l.Entrants:
		return l.ID(p)
	}
	if l.Sort(p).Field(field.Name) != field {
		return field.Default // the ruleset took this name for a field of its own
	}
	if v := l.Given(p).Get(field.Name); v != nil {
		return v
	}
	record, _ := l.Sort(p).Kinds.Get(kind).(*Record)
	if v := record.Get(field.Name); v != nil {
		return v
	}
	return field.Default
}

// Start returns the state before setup.
func (l *Layout) Start() Values {
	values := make(Values, len(l.owners))
	for slot, p := range l.owners {
		kind, _ := l.Given(p).Get("kind").(string)
		values[slot] = l.Initial(slot, kind)
	}
	entrants := make(List, l.Entrants)
	for i := range entrants {
		entrants[i] = Piece(i + 1)
	}
	values[Entrants] = entrants
	return values
}

// Values is the whole state of a game, by slot.
type Values []Value

// Get returns a slot's value.
func (v Values) Get(slot int) (Value, error) { return v[slot], nil }

// Set changes a slot.
func (v Values) Set(slot int, value Value) error {
	v[slot] = value
	return nil
}
