package formula

import (
	"math/bits"
	"slices"

	"github.com/expr-lang/expr/ast"

	"lanista/vm/state"
)

// predicate compiles what is worked out for each item of a list. It pays its steps each time.
func (c *compiler) predicate(n *ast.PredicateNode, item shape) part {
	before := c.formula.cost
	p := c.within(local{"#", item}, n.Node)
	cost := c.formula.cost - before
	p.value, p.number, p.test = paying(cost, p.value), paying(cost, p.number), paying(cost, p.test)
	p.constant, p.cell = false, nil
	return p
}

func paying[T any](cost int, f func(*run) T) func(*run) T {
	if f == nil {
		return nil
	}
	return func(r *run) T {
		r.spend(cost)
		return f(r)
	}
}

// each returns a function's predicate, which is the item itself if left out.
func each(args []part) part {
	if len(args) > 1 {
		return args[1]
	}
	return part{value: paying(1, func(r *run) state.Value { return r.locals[len(r.locals)-1] })}
}

// search returns the position of the first item for which test gives wanted, or -1.
func (r *run) search(list state.List, test testFunc, wanted bool) int {
	return slices.IndexFunc(list, func(item state.Value) bool { return with(r, item, test) == wanted })
}

func all(c *compiler, args []part) part {
	test := c.asTest(args[1])
	return logical(func(r *run) bool { return r.search(args[0].items(r), test, false) < 0 })
}

// someIs builds any and none.
func someIs(found bool) builder {
	return func(c *compiler, args []part) part {
		test := c.asTest(args[1])
		return logical(func(r *run) bool { return (r.search(args[0].items(r), test, true) >= 0) == found })
	}
}

func one(c *compiler, args []part) part {
	number := count(c, args).number
	return logical(func(r *run) bool { return number(r) == 1 })
}

func count(c *compiler, args []part) part {
	if len(args) == 1 && args[0].shape.kind == aPiece {
		return c.faultf("count needs a condition; write count(list, .in_play), or len(list) for all of them")
	}
	test := c.asTest(each(args))
	return numeric(func(r *run) (n float64) {
		for _, item := range args[0].items(r) {
			if with(r, item, test) {
				n++
			}
		}
		return n
	})
}

func sum(c *compiler, args []part) part {
	number := c.asNumber(each(args))
	return numeric(func(r *run) (total float64) {
		for _, item := range args[0].items(r) {
			total = r.usable(total + with(r, item, number))
		}
		return total
	})
}

func filter(c *compiler, args []part) part {
	test := c.asTest(args[1])
	return part{shape: args[0].shape, value: func(r *run) state.Value {
		kept := state.List{}
		for _, item := range args[0].items(r) {
			if with(r, item, test) {
				kept = append(kept, item)
			}
		}
		return kept
	}}
}

func find(c *compiler, args []part) part {
	test := c.asTest(args[1])
	return part{shape: args[0].shape.item(), value: func(r *run) state.Value {
		list := args[0].items(r)
		if i := r.search(list, test, true); i >= 0 {
			return list[i]
		}
		return nil
	}}
}

func findIndex(c *compiler, args []part) part {
	test := c.asTest(args[1])
	return part{value: func(r *run) state.Value {
		if i := r.search(args[0].items(r), test, true); i >= 0 {
			return i + 1
		}
		return nil
	}}
}

func (r *run) mapAll(list state.List, value valueFunc) state.List {
	values := make(state.List, len(list))
	for i, item := range list {
		values[i] = with(r, item, value)
	}
	return values
}

func mapped(_ *compiler, args []part) part {
	return part{shape: args[1].shape.list(), value: func(r *run) state.Value {
		return r.built(r.mapAll(args[0].items(r), args[1].value))
	}}
}

const orderAdvice = `write "asc" or "desc"`

func sortBy(c *compiler, args []part) part {
	order := constant("asc")
	if len(args) == 3 {
		order = args[2]
	}
	if order.constant && direction(order.value(nil)) == 0 {
		return c.faultf("sortBy has no order %s; %s", state.Describe(order.value(nil)), orderAdvice)
	}
	return part{shape: args[0].shape, value: func(r *run) state.Value {
		list, named := args[0].items(r), order.value(r)
		if direction(named) == 0 {
			r.wrong(named, order.node, "an order", orderAdvice)
		}
		return r.sorted(list, &args[1], direction(named))
	}}
}

func direction(order state.Value) int {
	switch order {
	case "asc":
		return 1
	case "desc":
		return -1
	}
	return 0
}

// sorted keeps equal items in their order, whichever the direction.
func (r *run) sorted(list state.List, by *part, direction int) state.List {
	r.spend(len(list) * bits.Len(uint(len(list))))
	type keyed struct{ item, key state.Value }
	pairs := make([]keyed, len(list))
	for i, item := range list {
		pairs[i] = keyed{item, with(r, item, by.value)}
	}
	slices.SortStableFunc(pairs, func(a, b keyed) int { return direction * r.compare(a.key, b.key, by.node, by.node) })
	sorted := make(state.List, len(list))
	for i, pair := range pairs {
		sorted[i] = pair.item
	}
	return sorted
}

func groupBy(_ *compiler, args []part) part {
	return part{shape: args[0].shape.list(), value: func(r *run) state.Value {
		groups, index := state.List{}, map[string]int{}
		for _, item := range args[0].items(r) {
			key := r.key(with(r, item, args[1].value))
			i, seen := index[key]
			if !seen {
				i, index[key], groups = len(groups), len(groups), append(groups, state.List{})
			}
			groups[i] = append(groups[i].(state.List), item)
		}
		return r.built(groups)
	}}
}
