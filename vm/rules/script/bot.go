package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/state"
)

// Bot returns the index of the bot's answer to a question, or NoView.
// One that a running hook asks for is remembered if it took no luck, unless somebody is watching.
func (in *Interpreter) Bot(world vm.World, q *vm.Question) (int, error) {
	bot := in.bots.functions[q.Name]
	if bot == nil {
		return vm.NoView, nil
	} else if in.watch != nil || in.world == nil {
		i, _, err := in.answer(world, bot, q)
		return i, err
	}
	layout := world.Layout()
	in.key = state.AppendKey(q.AppendKey(append(in.key[:0], 0)), q.Values)
	if found, work, ok := layout.Cache.Find(in.key, world); ok {
		if kept := found.(state.List); in.recall(world, botCost{kept[1].(int), kept[2].(int), kept[3].(int), work}) {
			return kept[0].(int), nil
		}
	}
	in.reading.World = world
	in.reading.reads.Start(world)
	before := layout.Work.Spent - in.billed
	i, cost, err := in.answer(&in.reading, bot, q)
	if err == nil {
		work := layout.Work.Spent - in.billed - before - stepsPerCall - botArguments
		layout.Cache.Keep(in.key, &in.reading.reads, state.List{i, cost.offer, cost.steps, cost.bytes}, work)
	}
	return i, err
}

// A botCost is what an answer took. It means nothing for one asked outside a hook.
type botCost struct {
	offer        int // steps to hand over the question
	steps, bytes int
	work         int // outside Lua
}

const botArguments = 3

// recall charges for a remembered answer just as if the bot had run. Near a limit it refuses, so that the bot fails on its own line.
func (in *Interpreter) recall(world vm.World, cost botCost) bool {
	const small = 1_000_000 // an effort that is within all the limits on a call
	if in.box.Effort()+cost.offer+cost.steps+cost.bytes >= small || !world.Layout().Work.Affords(2*small+cost.work) {
		return false
	}
	in.box.Charge(cost.offer)
	in.owed = cost
	_, err := in.call(world, in.repay, lua.LNil, lua.LNil, lua.LNil)
	return err == nil
}

// pay is called in place of a bot whose answer is remembered.
func (in *Interpreter) pay(*lua.LState) {
	in.box.Charge(in.owed.steps)
	in.box.Allocate(in.owed.bytes)
	in.live().Layout().Work.Add(in.owed.work)
}

// answer runs a bot.
func (in *Interpreter) answer(world vm.World, bot lua.LValue, q *vm.Question) (int, botCost, error) {
	before := in.box.Steps()
	offered, values := in.toLua(q.Offer(), "").(*lua.LTable), in.toLua(q.Values, "")
	var tables []lua.LValue // as they were before the bot could sort them
	if slices.ContainsFunc(q.Choices, state.Made) {
		for i := range q.Choices {
			tables = append(tables, offered.RawGetInt(i+1))
		}
	}
	defer func(was bool) { in.answering = was }(in.answering)
	in.answering = true
	steps, bytes := in.box.Steps(), in.box.Bytes()
	result, err := in.call(world, bot, in.toLua(q.Who, ""), offered, values)
	cost := botCost{offer: steps - before, steps: in.box.Steps() - steps, bytes: in.box.Bytes() - bytes}
	if err != nil || result == lua.LNil {
		return vm.NoView, cost, in.Bots[q.Name].Wrap(err)
	}
	i, err := in.choice(q, result, tables)
	return i, cost, in.Bots[q.Name].Wrap(err)
}

// choice returns the index of what a bot has returned.
func (in *Interpreter) choice(q *vm.Question, result lua.LValue, tables []lua.LValue) (int, error) {
	answer, err := in.fromLua(result)
	i := slices.Index(tables, result)
	if i < 0 {
		i = q.Index(answer)
	}
	if s := q.Several; err == nil && i < 0 && s != nil {
		err = fmt.Errorf("bot.%s must return a list of %d to %d of choices.from, and this is not one", q.Name, s.Least, s.Most)
	} else if err == nil && i < 0 {
		err = fmt.Errorf("bot.%s answered %s, which is not a choice; return one of its choices", q.Name, state.Describe(answer))
	}
	return i, err
}

// A readingWorld notes what a bot's answer depends on.
type readingWorld struct {
	vm.World
	reads state.Reads
}

func (w *readingWorld) Get(slot int) (state.Value, error) { return w.reads.Get(slot) }

func (w *readingWorld) Rule(r vm.Rule) (state.Value, error) {
	if r.Terms {
		w.reads.Spoil()
		return w.World.Rule(r)
	}
	return r.Eval(state.Access{Layout: w.Layout(), Store: &w.reads})
}

func (w *readingWorld) Roll(who state.Piece, label string, expr *dice.Expr, wantFaces bool) (int, []int, error) {
	w.reads.Spoil()
	return w.World.Roll(who, label, expr, wantFaces)
}

func (w *readingWorld) Lot(who state.Piece, label string, items state.List, weights []float64) (int, error) {
	w.reads.Spoil()
	return w.World.Lot(who, label, items, weights)
}
