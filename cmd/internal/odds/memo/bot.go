package memo

import (
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/state"
)

// The answer of a bot that leaves the choice to even chance.
const noView = vm.NoView

// A bot's answer is remembered if it rolled nothing, and took no more instructions and read no more slots than this.
const (
	quickBot     = 2000
	mostBotReads = 32
)

type botLuck interface {
	Roll(who state.Piece, label string, expr *dice.Expr, wantFaces bool) (int, []int, error)
	Lot(who state.Piece, label string, items state.List, weights []float64) (int, error)
}

// A verdict is a bot's answer to one question.
type verdict struct {
	key   int32 // the answer's index, or noView
	work  int   // at least the instructions that it takes
	fixed bool  // it is quick, and depends on the state alone
}

// consult asks the bot of an op, or the tree of reads that it has left there.
// A node of that tree is a slot and then its branches, and a leaf is noView-1 less the answer's key.
func (w *walker) consult(o *op, luck botLuck) (verdict, error) {
	defer w.takeBack(w.apply(o.writes))
	if link := w.recallBot(o); link < 0 {
		return verdict{noView - 1 - link, quickBot, true}, nil
	}
	q, before := o.question, w.lua.Spent()
	w.bot = botWorld{luck: luck, access: w.access, me: q.Who, slots: w.bot.slots[:0]}
	answer, err := w.lua.Bot(&w.bot, q)
	v := verdict{key: int32(answer), work: w.lua.Spent() - before}
	if err != nil {
		return v, err
	}
	// Inside a hook the instructions are counted as the hook's, and cannot be told.
	v.fixed = !w.bot.rolled && v.work <= quickBot && o.habits != nil
	if v.fixed && len(w.bot.slots) <= mostBotReads && !w.forest.spent() {
		w.rememberBot(o, noView-1-v.key)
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
		key := w.code(w.values[slot])
		if link.Load() == 0 {
			node := f.claim(2)
			if node == 0 {
				return
			}
			f.cells[node].Store(int32(slot))
			link.Store(node)
		}
		if key == unknown {
			return
		} else if link = f.put(&f.cells[link.Load()+1], key, 0); link == nil {
			return
		}
	}
	link.Store(leaf)
}

// A botWorld is the state as a bot meets it, with dice and lots left to its luck.
type botWorld struct {
	luck   botLuck
	access state.Access
	me     state.Piece
	slots  []int // that it has read, in order, up to one more than mostBotReads
	rolled bool
}

func (b *botWorld) Layout() *state.Layout { return b.access.Layout }

func (b *botWorld) Get(slot int) (state.Value, error) {
	v, _ := (*botSight)(b).Get(slot)
	return v, vm.CheckBotRead(state.Access{Layout: b.access.Layout, Store: (*botSight)(b)}, b.me, slot)
}

// A botSight notes reads, and refuses none.
type botSight botWorld

func (b *botSight) Get(slot int) (state.Value, error) {
	if len(b.slots) <= mostBotReads && !slices.Contains(b.slots, slot) {
		b.slots = append(b.slots, slot)
	}
	return b.access.Store.Get(slot)
}

func (b *botSight) Set(int, state.Value) error { return vm.ErrBotActs }

func (b *botWorld) Roll(who state.Piece, label string, expr *dice.Expr, wantFaces bool) (int, []int, error) {
	b.rolled = true
	return b.luck.Roll(who, label, expr, wantFaces)
}

func (b *botWorld) Lot(who state.Piece, label string, items state.List, weights []float64) (int, error) {
	b.rolled = true
	return b.luck.Lot(who, label, items, weights)
}

func (b *botWorld) Rule(r vm.Rule) (state.Value, error) {
	return r.Eval(state.Access{Layout: b.access.Layout, Store: b})
}

func (b *botWorld) Set(int, state.Value) error { return vm.ErrBotActs }

func (b *botWorld) Ask(*vm.Question) (int, error) { return 0, vm.ErrBotActs }

func (b *botWorld) Say(string, *state.Record, state.List) error { return vm.ErrBotActs }
