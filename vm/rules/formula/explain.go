package formula

import (
	"lanista/vm/fault"
	"lanista/vm/state"
)

// A trace gathers the terms of one Use, in order and each once.
type trace struct {
	uses []state.Use
	keys []traceKey
	seen map[traceKey]bool
}

type traceKey struct {
	name   string
	who    state.Piece
	detail string // what else tells two uses of one name apart
}

func (t *trace) add(use state.Use, detail string) {
	key := traceKey{use.Name, use.Who, detail}
	if t.seen[key] {
		return
	}
	if t.seen == nil {
		t.seen = map[traceKey]bool{}
	}
	t.seen[key], t.uses, t.keys = true, append(t.uses, use), append(t.keys, key)
}

// An explanation costs memory as well as steps, so it has a limit of its own, in bytes.
const maxTraced = 50 * MaxSteps

// detail tells apart the uses of a formula for different foes or values, and a formula from its base.
func (r *run) detail(use state.Use) string {
	key := state.AppendKey([]byte(use.Place.String()), use.Value)
	for _, term := range use.Terms {
		key = state.AppendKey(key, state.List{term.Name, term.Who, term.Value})
	}
	if r.traced += len(key); r.traced > maxTraced {
		r.failf("there is too much to explain; look for a formula that is used many times on long lists")
	}
	return string(key)
}

func who(v state.Value) state.Piece {
	p, _ := v.(state.Piece)
	return p
}

func (f *Formula) explain(r *run) state.Use {
	outer, inner := r.trace, &trace{}
	r.trace = inner
	v := f.run(r)
	r.trace = outer
	return state.Use{Name: f.origin.path, Who: who(r.me), Text: f.Text, Value: v, Place: f.Place, Terms: inner.uses}
}

// explain notes a term that applies. For one that does not, it notes what was read to decide so.
func (t *term) explain(r *run) float64 {
	outer, inner := r.trace, &trace{}
	r.trace = inner
	x, applies := t.value(r)
	r.trace = outer
	if applies {
		outer.add(state.Use{Name: t.addAt.path, Who: who(r.me), Text: t.text, Value: box(x), Place: t.addAt.place, Terms: inner.uses}, "")
		return x
	}
	for i, use := range inner.uses {
		outer.add(use, inner.keys[i].detail)
	}
	return 0
}

func placeOf(record *state.Record, i int) fault.Place {
	if i < len(record.Places) {
		return record.Places[i]
	}
	return fault.Place{}
}

// fieldPlace returns the cell of its kind's record that p's field came from, if it still has that value.
func (r *run) fieldPlace(p state.Piece, field string, v state.Value) fault.Place {
	kinds := r.state.Sort(p).Kinds
	if kinds == nil || r.state.Given(p).Get(field) != nil {
		return fault.Place{}
	}
	kind, err := r.state.Read(p, "kind")
	r.check(err)
	name, _ := kind.(string)
	record, _ := kinds.Get(name).(*state.Record)
	if i := record.Index(field); i >= 0 && state.Equal(record.Values[i], v) {
		return placeOf(record, i)
	}
	return fault.Place{}
}
