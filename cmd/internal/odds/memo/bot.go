package memo

import (
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/state"
)

// A bot's answer is remembered if it rolled nothing, and took no more instructions and read no more slots than this.
const (
	quickBot     = 2000
	mostBotReads = 32
)

// A verdict is a bot's answer to one question.
type verdict struct {
	key   int32 // the answer's index, or vm.NoView
	work  int   // at least the instructions that it takes
	fixed bool  // it is quick, and depends on the state alone
}

// consult asks the bot of an op, or the tree of reads that it has left there.
// A node of that tree is a slot and then its branches, and a leaf is vm.NoView-1 less the answer's key.
func (w *walker) consult(o *op, chance vm.Chance) (verdict, error) {
	defer w.takeBack(w.apply(o.writes))
	if link := w.recallBot(o); link < 0 {
		return verdict{vm.NoView - 1 - link, quickBot, true}, nil
	}
	before := w.lua.Spent()
	w.bot = botWatch{chance: chance, values: &w.rounds, slots: w.bot.slots[:0]}
	answer, err := w.lineup.Consult(o.question, &w.bot, &w.bot)
	v := verdict{key: int32(answer), work: w.lua.Spent() - before}
	if err != nil {
		return v, err
	}
	// Inside a hook the instructions are counted as the hook's, and cannot be told.
	v.fixed = !w.bot.rolled && v.work <= quickBot && o.habits != nil
	// A player may go by more than it reads, and may learn.
	v.fixed = v.fixed && w.lineup.PlayerOf(o.question.Who, w.values) == nil
	if v.fixed && len(w.bot.slots) <= mostBotReads && !w.forest.spent() {
		w.rememberBot(o, vm.NoView-1-v.key)
	}
	return v, nil
}

func (w *walker) recallBot(o *op) (link int32) {
	if o.habits != nil {
		link = o.habits.Load()
	}
	for f := w.forest; link > 0; {
		link, _ = f.find(f.cells[link+1].Load(), w.code(w.values[f.cells[link].Load()]))
	}
	return link
}

func (w *walker) rememberBot(o *op, leaf int32) {
	f, link := w.forest, o.habits
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, slot := range w.bot.slots {
		if link = f.below(link, int32(slot), w.code(w.values[slot])); link == nil {
			return
		}
	}
	link.Store(leaf)
}

// A botWatch is the state and the chance that a bot is given. It notes what the answer depends on.
type botWatch struct {
	chance vm.Chance
	values *roundWatch
	slots  []int // that it has read, in order, up to one more than mostBotReads
	rolled bool
}

func (b *botWatch) Get(slot int) (state.Value, error) {
	if len(b.slots) <= mostBotReads && !slices.Contains(b.slots, slot) {
		b.slots = append(b.slots, slot)
	}
	return b.values.Get(slot)
}

func (b *botWatch) Set(int, state.Value) error { return vm.ErrBotActs }

func (b *botWatch) Roll(who state.Piece, label string, expr *dice.Expr, wantFaces bool) (int, []int, error) {
	b.rolled = true
	return b.chance.Roll(who, label, expr, wantFaces)
}

func (b *botWatch) Lot(who state.Piece, label string, items state.List, weights []float64) (int, error) {
	b.rolled = true
	return b.chance.Lot(who, label, items, weights)
}
