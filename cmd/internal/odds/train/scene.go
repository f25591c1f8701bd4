package train

import (
	"cmp"
	"iter"
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/hex"
	"lanista/vm/state"
)

// So many others have their fields looked at: the nearest, or with no board the next in the order of seats.
const mostFoes, mostAllies = 5, 2

// A scene is the pieces as they stand to an asker. All of it is read from the asker's World, which refuses secrets.
type scene struct {
	state.Access
	timeless            bool // the round is not looked at
	me                  state.Piece
	foes, allies, loose []state.Piece
	placed              bool // the asker is on a hex
	at                  hex.Hex
	facing              int // noFacing if it has none
}

const noFacing = -1

func (s *scene) survey(world vm.World, me state.Piece) {
	s.Access, s.me = state.Access{Layout: world.Layout(), Store: world}, me
	s.foes, s.allies, s.loose = s.foes[:0], s.allies[:0], s.loose[:0]
	s.at, s.placed = s.place(me)
	s.facing = s.facingOf(me)
	playing, team := s.Playing(), s.see(me, state.Team)
	for i := 1; i < s.Pieces(); i++ {
		switch p := state.Piece((int(me) + i) % s.Pieces()); {
		case !s.InPlay(p):
		case playing.Index(p) < 0:
			if int(p) > s.Entrants {
				s.loose = append(s.loose, p)
			}
		case team != "" && team == s.see(p, state.Team):
			s.allies = append(s.allies, p)
		default:
			s.foes = append(s.foes, p)
		}
	}
	for _, pieces := range [...][]state.Piece{s.foes, s.allies} {
		slices.SortStableFunc(pieces, func(a, b state.Piece) int { return cmp.Compare(s.away(s.at, a), s.away(s.at, b)) })
	}
}

// see returns a field, or nil if it is another's secret.
func (s *scene) see(p state.Piece, offset int) state.Value {
	v, err := s.Store.Get(s.At(p, offset))
	if err != nil {
		return nil
	}
	return v
}

func (s *scene) kind(p state.Piece) string {
	if p == state.Game {
		return ""
	}
	kind, _ := s.see(p, state.Kind).(string)
	return kind
}

type change struct{ now, usual state.Value }

// changes yields the fields that can be seen, bear on play, and are not as the piece's kind has them.
func (s *scene) changes(p state.Piece) iter.Seq2[*state.Field, change] {
	return func(yield func(*state.Field, change) bool) {
		sort := s.Sort(p)
		kind, _ := sort.Kinds.Get(s.kind(p)).(*state.Record)
		own := len(sort.Fields) - len(sort.Declared())
		for offset := range sort.Fields {
			if offset < own && !s.tells(p, offset) {
				continue
			}
			field := &sort.Fields[offset]
			v := change{s.see(p, offset), kind.Get(field.Name)}
			if v.usual == nil {
				v.usual = field.Default
			}
			if v.now != nil && !state.Equal(v.now, v.usual) && !yield(field, v) {
				return
			}
		}
	}
}

// tells reports whether one of the kernel's own fields bears on play, as a name does not.
func (s *scene) tells(p state.Piece, offset int) bool {
	if p == state.Game {
		return offset == state.Round && !s.timeless || offset == state.Mode
	}
	return offset == state.Master || offset == state.Place || offset == state.Seat && p == s.me
}

var foeRoles = [mostFoes]string{"foe", "foe2", "foe3", "foe4", "foe5"}

// role names a piece by what it is to the asker.
func (s *scene) role(p state.Piece) string {
	switch foe := slices.Index(s.foes, p); {
	case p == s.me:
		return "me"
	case foe >= 0:
		return foeRoles[min(foe, mostFoes-1)]
	case p == state.Game:
		return "game"
	case s.Answerer(p) == s.Answerer(s.me) || slices.Contains(s.allies, p):
		return "ally"
	}
	return "other " + s.kind(p)
}

// first returns a piece's first field of a type, which is the one that the board's words take.
func (s *scene) first(p state.Piece, want state.Type) state.Value {
	fields := s.Sort(p).Fields
	for offset := range fields {
		if fields[offset].Type == want {
			return s.see(p, offset)
		}
	}
	return nil
}

func (s *scene) place(p state.Piece) (hex.Hex, bool) {
	h, ok := s.first(p, state.HexType).(hex.Hex)
	return h, ok
}

func (s *scene) facingOf(p state.Piece) int {
	if facing, ok := s.first(p, state.FacingType).(int); ok {
		return facing
	}
	return noFacing
}

const nowhere = 1 << 20

// away returns how far a piece is from a hex, or nowhere if it or the asker has no place.
func (s *scene) away(from hex.Hex, p state.Piece) int {
	if h, ok := s.place(p); ok && s.placed {
		return from.Distance(h)
	}
	return nowhere
}

// side is hex.Side, for one who may have no facing.
func side(h hex.Hex, facing int, target hex.Hex) uint64 {
	if facing == noFacing {
		return 0
	}
	return uint64(h.Side(facing, target))
}

// spot notes a hex by where it lies from the asker. Only for an asker with no place does it matter which hex it is.
func (e *eye) spot(key dice.Key, h hex.Hex) {
	if e.ground(key, h); !e.placed {
		e.note(named(key, "hex").With(uint64(h.Q)).With(uint64(h.R)), 1)
		return
	}
	e.note(named(key, "away").With(bucket(e.at.Distance(h))), 1)
	e.note(named(key, "side").With(side(e.at, e.facing, h)), 1)
}

// destination notes how the asker would stand after going to a hex.
func (e *eye) destination(key dice.Key, h hex.Hex) {
	if e.note(key, 1); !e.placed {
		return
	}
	facing := e.facing
	if facing != noFacing && h != e.at {
		facing = e.at.Toward(h)
	}
	e.standpoint(key, h, facing)
	if len(e.foes) > 0 {
		e.note(named(key, "nearer").With(bucket(e.away(e.at, e.foes[0])-e.away(h, e.foes[0]))), 1)
	}
	e.note(named(key, "nearer loose").With(bucket(e.nearestLoose(e.at)-e.nearestLoose(h))), 1)
}

// standpoint notes how one who stood on a hex would be placed to the nearest foes, the centre and the loose pieces.
func (e *eye) standpoint(key dice.Key, h hex.Hex, facing int) {
	for i, foe := range e.foes[:min(len(e.foes), 2)] {
		if there, ok := e.place(foe); ok {
			key, far := named(key, foeRoles[i]), h.Distance(there)
			mine, theirs := side(h, facing, there), side(there, e.facingOf(foe), h)
			e.number(named(key, "away"), far, unusual)
			e.note(named(key, "my side").With(mine), 1)
			e.note(named(key, "their side").With(theirs), 1)
			e.note(named(key, "all").With(uint64(min(far, 4))).With(min(mine, 6-mine)).With(min(theirs, 6-theirs)), 1)
			if e.Board.HasTerrain() && !e.Board.Sees(h, there) {
				e.note(named(key, "out of sight"), 1)
			}
		}
	}
	if e.ground(key, h); e.Board != nil {
		e.note(named(key, "centre").With(bucket(h.Distance(e.Board.Centre()))), 1)
	}
	if far := e.nearestLoose(h); far != nowhere {
		e.note(named(key, "loose").With(bucket(far)), 1)
	}
}

func (e *eye) ground(key dice.Key, h hex.Hex) {
	if e.Board.HasTerrain() && e.Board.Terrain(h) != nil {
		e.note(named(named(key, "terrain"), e.Board.Terrain(h).Name), 1)
	}
}

func (s *scene) nearestLoose(from hex.Hex) int {
	far := nowhere
	for _, p := range s.loose {
		far = min(far, s.away(from, p))
	}
	return far
}
