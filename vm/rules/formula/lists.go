package formula

import (
	"slices"
	"unicode/utf8"

	"lanista/vm/state"
)

// items evaluates a part that must give a list.
// items returns a list, or the rows of a table of the rules.
func (p *part) items(r *run) state.List {
	v := p.value(r)
	if state.PathOf(v) != "" {
		return v.(*state.Record).Values
	}
	return r.list(v, p.node)
}

func length(_ *compiler, args []part) part {
	return numeric(func(r *run) float64 {
		switch v := args[0].value(r).(type) {
		case string:
			r.spend(len(v) / state.BytesPerItem)
			return float64(utf8.RuneCountInString(v))
		case *state.Record:
			return float64(len(v.Names()))
		case state.List:
			return float64(len(v))
		default:
			r.wrong(v, args[0].node, "a list, a text or a table", "only those have a length")
			return 0
		}
	})
}

// end builds first and last, which give nil for an empty list.
func end(pick func(state.List) state.Value) builder {
	return func(_ *compiler, args []part) part {
		return part{shape: args[0].shape.item(), value: func(r *run) state.Value {
			if list := args[0].items(r); len(list) > 0 {
				return pick(list)
			}
			return nil
		}}
	}
}

func rearrange(change func(*run, state.List) state.List) builder {
	return func(_ *compiler, args []part) part {
		return part{shape: args[0].shape, value: func(r *run) state.Value { return change(r, args[0].items(r)) }}
	}
}

func uniq(r *run, list state.List) state.List {
	seen, kept := map[string]bool{}, state.List{}
	for _, item := range list {
		if key := r.key(item); !seen[key] {
			seen[key], kept = true, append(kept, item)
		}
	}
	return kept
}

func reverse(r *run, list state.List) state.List {
	r.spend(len(list))
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

func flatten(_ *compiler, args []part) part {
	flat := shape{}
	if k := args[0].shape.kind; k == aPiece || k == aField {
		flat = shape{kind: k, lists: 1}
	}
	return part{shape: flat, value: func(r *run) state.Value { return r.built(r.spread(state.List{}, args[0].items(r))) }}
}

func (r *run) spread(flat, list state.List) state.List {
	r.spend(len(list))
	for _, item := range list {
		if inner, ok := item.(state.List); ok {
			flat = r.spread(flat, inner)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

func concat(_ *compiler, args []part) part {
	return part{shape: common(args...), value: func(r *run) state.Value {
		joined := make(state.List, 0, 8)
		for i := range args {
			if joined = append(joined, args[i].items(r)...); len(joined) > MaxItems {
				break
			}
		}
		return r.built(joined)
	}}
}

func take(c *compiler, args []part) part {
	number := c.asWhole(args[1])
	return part{shape: args[0].shape, value: func(r *run) state.Value {
		list, n := args[0].items(r), number(r)
		if n < 0 {
			r.failf("take cannot take %d items; give 0 or more", n)
		}
		return slices.Clip(list[:min(n, len(list))])
	}}
}

func chunk(c *compiler, args []part) part {
	number := c.asWhole(args[1])
	return part{shape: args[0].shape.list(), value: func(r *run) state.Value {
		list, n := args[0].items(r), number(r)
		if n < 1 {
			r.failf("chunk cannot make lists of %d items; give 1 or more", n)
		}
		chunks := state.List{}
		for some := range slices.Chunk(list, n) {
			chunks = append(chunks, some)
		}
		return r.built(chunks)
	}}
}
