package memo

import (
	"encoding/binary"
	"math"
)

// A summary is the chance of each leaf of a tree. It holds wherever the tree's reads, formulas and bots give the same.
type summary struct {
	ends []end
	lost float64
	void bool
}

type end struct {
	leaf   int32
	chance float64
}

// recall returns the summary for the position in hand, if there is one.
// Summaries hang from a tree of the ops that their descents noted, so it works out only what a descent would.
func (e *Explorer) recall() *summary {
	link := e.current.summaries.Load()
	for link > 0 {
		o := e.ops.at(e.forest.cells[link].Load())
		n, err := e.noteOf(o)
		if err != nil {
			return nil
		}
		link = e.forest.child(link, o, n.key)
	}
	return e.summaries.at(-link)
}

func (f *forest) summarize(t *tree, asked []branch, s *summary) {
	f.mu.Lock()
	defer f.mu.Unlock()
	link := &t.summaries
	for _, step := range asked {
		if link = f.below(link, step.op.id, step.key); link == nil {
			return
		}
	}
	if f.take(entryBytes + 16*len(s.ends)) {
		link.CompareAndSwap(0, -f.summaries.add(s))
	}
}

// A bot with more answers than this gets no summaries.
const mostWaysCoded = 64

func (e *Explorer) codeOfWays(found ways) code {
	if len(found.all) == 1 && found.all[0].chance == 1 && found.lost == 0 {
		return e.code(int(found.all[0].key))
	} else if len(found.all) > mostWaysCoded {
		return unknown
	}
	e.key = binary.LittleEndian.AppendUint64(e.key[:0], math.Float64bits(found.lost))
	for _, way := range found.all {
		e.key = binary.LittleEndian.AppendUint64(appendNumber(e.key, int(way.key)), math.Float64bits(way.chance))
	}
	return e.code(string(e.key))
}
