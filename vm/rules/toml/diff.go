package toml

import "slices"

// A Pair is what two trees have at one path. Either may have nothing.
type Pair struct {
	Path     []string
	Was, Now *Node
}

// Get follows a key in both trees.
func (p Pair) Get(key string) Pair {
	return Pair{append(slices.Clip(p.Path), key), p.Was.Get(key), p.Now.Get(key)}
}

// A Difference is a pair that is not the same.
type Difference struct {
	Pair
	// Kept is on the last difference in a row of a ranges table. It has the row's other cells, since one who
	// rewrites a row may think them gone.
	Kept *Node
}

// Diff returns the differences in a pair. It does not look inside one that is whole, and parts says which pairs
// any other holds, in order.
func Diff(p Pair, whole func(Pair) bool, parts func(Pair) []Pair) []Difference {
	if Same(p.Was, p.Now) {
		return nil
	} else if whole(p) {
		return []Difference{{Pair: p}}
	}
	var all []Difference
	for _, part := range parts(p) {
		all = append(all, Diff(part, whole, parts)...)
	}
	if kept := p.kept(); kept != nil && len(all) > 0 {
		all[len(all)-1].Kept = kept
	}
	return all
}

// kept returns nil if no cell stays, or if the pair is not a row's.
func (p Pair) kept() *Node {
	if len(p.Path) != 3 || !isRanges(p.Path[:2]) || !p.Now.IsTable() {
		return nil
	}
	kept := p.Now.emptied()
	for key, cell := range p.Now.All {
		if Same(p.Was.Get(key), cell) {
			kept.put(key, cell)
		}
	}
	if len(kept.Keys) == 0 {
		return nil
	}
	return kept
}

// Same reports whether two nodes hold the same values in the same order, wherever they were written.
func Same(a, b *Node) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	return a.Value == b.Value && a.IsList() == b.IsList() && slices.EqualFunc(a.Items, b.Items, Same) &&
		slices.Equal(a.Keys, b.Keys) && !slices.ContainsFunc(a.Keys, func(key string) bool { return !Same(a.Get(key), b.Get(key)) })
}
