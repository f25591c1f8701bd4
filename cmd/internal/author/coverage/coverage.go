// Package coverage finds what a ruleset's goldens never reach, and searches for games that do.
package coverage

import (
	"slices"
	"strings"

	"lanista/cmd/internal/play/transcript"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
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
	index   map[any]int // by its key in a Reach
	reached []bool
	known   []*transcript.Transcript // the tests
}

// New returns a ruleset's coverage before any game.
func New(rules *ruleset.Ruleset) *Coverage {
	c := &Coverage{rules: rules, index: map[any]int{}}
	own := rules.Layers[len(rules.Layers)-1]
	c.addTables(own)
	c.addLines(own)
	c.addMessages(own)
	c.reached = make([]bool, len(c.Items))
	tops := &listener{Reach: Reach{}}
	_, _ = rules.Program.Interpreter(tops.watch()) // they have loaded before
	c.count(tops.Reach)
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
	shown := c.rules.OnlyShown()
	for name, node := range own.Doc.Get("formulas").All {
		if !shown[name] {
			c.add("formulas."+name, Item{Formula, "formulas." + name, node.Place})
		}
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

func (c *Coverage) count(reach Reach) {
	for i := range c.items(reach) {
		c.reached[i] = true
	}
}

// items returns a Reach by the index of each item in it that was missed.
func (c *Coverage) items(reach Reach) map[int]int {
	items := map[int]int{}
	for key, at := range reach {
		if i, ok := c.index[key]; ok && !c.reached[i] {
			items[i] = at
		}
	}
	return items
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
