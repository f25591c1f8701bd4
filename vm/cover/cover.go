// Package cover finds what a ruleset's goldens never reach, and searches for games that do.
package cover

import (
	"errors"
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/ruleset"
	"lanista/vm/script"
	"lanista/vm/script/outline"
	"lanista/vm/state"
	"lanista/vm/transcript"
)

// A Sort of item.
type Sort string

// The sorts.
const (
	Row     Sort = "rows" // of records, ranges, matrices and modifiers
	Formula Sort = "formulas"
	Line    Sort = "lines"    // of Lua
	Message Sort = "messages" // events, questions and refusals
)

// Sorts lists them in the order to report them.
var Sorts = []Sort{Row, Formula, Line, Message}

// An Item is something that a golden should reach.
type Item struct {
	Sort  Sort
	Name  string // its path in the TOML, its id, or its line of Lua
	Place fault.Place
}

// Coverage is the items in a ruleset's own files, and which have been reached.
// What a variant inherits or includes is left to the tests of those.
type Coverage struct {
	Items   []Item
	rules   *ruleset.Ruleset
	index   map[any]int // by a line's place, a message's id, or any other item's name
	reached []bool
}

type messageID string

// New returns a ruleset's coverage before any game.
func New(rules *ruleset.Ruleset) *Coverage {
	c := &Coverage{rules: rules, index: map[any]int{}}
	own := rules.Layers[len(rules.Layers)-1]
	c.addTables(own)
	c.addLines(own)
	c.addMessages(own)
	c.reached = make([]bool, len(c.Items))
	_, _ = rules.Program.Interpreter(c.watch(c.reach)) // for the top levels, which have loaded before
	return c
}

func (c *Coverage) add(key any, item Item) {
	if _, twice := c.index[key]; !twice {
		c.index[key], c.Items = len(c.Items), append(c.Items, item)
	}
}

func (c *Coverage) addTables(own *ruleset.Layer) {
	for _, section := range []string{"records", "matrix", "modifiers"} {
		for name, rows := range own.Doc.Get(section).All {
			for key, row := range rows.All {
				if path := section + "." + name + "." + key; key != "takes" || row.IsTable() {
					c.add(path, Item{Row, path, row.Place})
				}
			}
		}
	}
	for name, written := range own.Doc.Get("ranges").All {
		for _, row := range c.rules.Ranges[name].Rows {
			if path := "ranges." + name + "." + row.Key; written.Get(row.Key) != nil {
				c.add(path, Item{Row, path, row.Place})
			}
		}
	}
	for name, node := range own.Doc.Get("formulas").All {
		c.add("formulas."+name, Item{Formula, "formulas." + name, node.Place})
	}
}

func (c *Coverage) addLines(own *ruleset.Layer) {
	texts := map[string][]string{}
	for _, source := range own.Scripts {
		texts[source.Name] = strings.Split(source.Text, "\n")
	}
	for _, place := range c.rules.Program.Lines(len(c.rules.Layers) - 1) {
		// The engine puts a statement of its own on the first line.
		if text := strings.TrimSpace(texts[place.File][place.Line-1]); text != "" && !strings.HasPrefix(text, "--") {
			c.add(place, Item{Line, text, place})
		}
	}
}

// addMessages takes those that a script names, and those with placeholders, which are told rather than names of things.
func (c *Coverage) addMessages(own *ruleset.Layer) {
	uses := outline.Of(c.rules.Program).All
	told := outline.Names(slices.DeleteFunc(slices.Concat(uses.Messages, uses.Questions), func(m outline.Message) bool { return !m.Certain }))
	for _, rule := range c.rules.EntryRules {
		told = append(told, rule.Name)
	}
	for _, file := range own.Lang {
		for _, id := range file.IDs {
			message := file.Messages[id]
			isTold := slices.Contains(told, id) || !strings.Contains(id, ".") && len(message.Placeholders()) > 0
			if isTold && strings.EqualFold(file.Tag, c.rules.Language) {
				c.add(messageID(id), Item{Message, id, message.Place})
			}
		}
	}
}

func (c *Coverage) reach(i int) { c.reached[i] = true }

// watch returns a Watch that calls reach with each item that is used.
func (c *Coverage) watch(reach func(int)) *script.Watch {
	var use func(state.Use)
	use = func(u state.Use) {
		// A cell stands for its row, which is the first three parts of its path.
		parts := strings.SplitN(u.Name, ".", 4)
		c.touch(strings.Join(parts[:min(len(parts), 3)], "."), reach)
		c.touch(u.Name, reach)
		for _, term := range u.Terms {
			use(term)
		}
	}
	return &script.Watch{Use: use, Line: func(place fault.Place) { c.touch(place, reach) }}
}

func (c *Coverage) touch(key any, reach func(int)) {
	if i, ok := c.index[key]; ok {
		reach(i)
	}
}

// entered reaches the record of each entrant's kind.
func (c *Coverage) entered(game *vm.Game, reach func(int)) {
	for _, entrant := range game.Entrants {
		c.touch("records."+game.Mode.Kinds+"."+entrant.Kind, reach)
	}
}

// logged reaches the message of an entry, or the record of a piece that it spawns.
func (c *Coverage) logged(game *vm.Game, entry *vm.Entry, reach func(int)) {
	switch {
	case entry.Kind == vm.Said || entry.Kind == vm.Answered:
		c.touch(messageID(entry.Label), reach)
	case entry.Kind == vm.Changed && entry.Who.Piece != state.Game:
		if kinds := game.Layout.Sort(entry.Who.Piece).Kinds; kinds != nil {
			c.touch(kinds.Path+"."+entry.Who.Kind, reach)
		}
	}
}

// Add replays a transcript, against the ruleset as that transcript sets it, and notes what it reaches.
func (c *Coverage) Add(t *transcript.Transcript, rules *ruleset.Ruleset) {
	replay, err := t.Start(rules, transcript.Options{Watch: c.watch(c.reach)})
	if refused := new(vm.Refused); errors.As(err, &refused) {
		for _, rule := range refused.Rules {
			c.touch(messageID(rule), c.reach)
		}
	}
	if err != nil {
		return
	}
	_ = replay.Run() // whether it passes is the test's business
	c.entered(replay.Game, c.reach)
	for i := range replay.Game.Log {
		c.logged(replay.Game, &replay.Game.Log[i], c.reach)
	}
	if need := replay.Game.Waiting(); need != nil && need.Kind == vm.Answered {
		c.touch(messageID(need.Name), c.reach)
	}
}

// Missed returns the items that nothing has reached.
func (c *Coverage) Missed() []Item {
	var missed []Item
	for i, item := range c.Items {
		if !c.reached[i] {
			missed = append(missed, item)
		}
	}
	return missed
}
