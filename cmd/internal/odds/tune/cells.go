package tune

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/odds"
	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// A Change gives one cell another value. Its texts are as --set takes them.
type Change struct {
	Path string `json:"path"`
	Was  string `json:"was"` // "" if the path had no one value
	Now  string `json:"now"`

	cell *cell
	by   float64 // how much it adds to a number or to dice
}

// steps is 1 for a switch or a name, and for any change to a number up to its small step.
func (c Change) steps() float64 {
	if c.by == 0 {
		return 1
	}
	return max(math.Abs(c.by)/c.cell.step(), 1)
}

func size(changes []Change) (steps float64) {
	for _, c := range changes {
		steps += c.steps()
	}
	return steps
}

func sets(changes []Change) (texts []string) {
	for _, c := range changes {
		texts = append(texts, c.Path+"="+c.Now)
	}
	return texts
}

// A cell is one value of the rules.
type cell struct {
	keys   []string
	path   string
	value  state.Value
	column *state.List  // the values of the cells like it, in the other rows of its table
	listed []Change     // if its values were named
	named  bool         // so it is tried whether or not it is read
	own    bool         // it is in the record of an entrant's kind
	unread map[int]bool // the line-ups that it does not touch
	enough float64      // the fewest steps by which it alone reaches the goals, if it does
}

// cellsOf returns the values that the rules' sums are made of.
func cellsOf(rules *ruleset.Ruleset) (cells []*cell) {
	columns := map[string]*state.List{}
	var walk func(*toml.Node, []string)
	walk = func(node *toml.Node, keys []string) {
		if main := toml.MainKey(keys); main != "" && node.IsTable() {
			if node = node.Get(main); main != "default" {
				keys = append(keys, main)
			}
		}
		for key, inner := range node.All {
			walk(inner, append(slices.Clip(keys), key))
		}
		if node == nil || node.Value == nil {
			return
		}
		column := fmt.Sprint(keys[:min(len(keys), 2)])
		if keys[0] != "matrix" {
			column += fmt.Sprint(keys[min(len(keys), 3):])
		}
		if columns[column] == nil {
			columns[column] = new(state.List)
		}
		if columns[column].Index(node.Value) < 0 && len(*columns[column]) < mostNames {
			*columns[column] = append(*columns[column], node.Value)
		}
		cells = append(cells, &cell{keys: keys, path: toml.SetPath(keys), value: node.Value, column: columns[column]})
	}
	for _, section := range slices.Concat(ruleset.TableKinds, []string{"modifiers", "formulas", "options", "state"}) {
		if node := rules.Doc.Get(section); node != nil {
			walk(node, []string{section})
		}
	}
	return cells
}

// namedCells returns the cells that each PATH=VALUES or PATH names, or with none, all of them.
func namedCells(rules *ruleset.Ruleset, texts []string) (cells []*cell, err error) {
	all := cellsOf(rules)
	if texts == nil {
		return all, nil
	}
	for _, text := range texts {
		some, err := named(rules, all, text)
		if err != nil {
			return nil, fault.BadInput(err)
		} else if slices.ContainsFunc(cells, func(c *cell) bool { return slices.Contains(some, c) }) {
			return nil, fault.BadInput(fmt.Errorf("%s names a cell that is varied already; give each once, with all its values", text))
		}
		cells = append(cells, some...)
	}
	return cells, nil
}

func named(rules *ruleset.Ruleset, all []*cell, text string) (cells []*cell, err error) {
	path, _, listed := strings.Cut(text, "=")
	if path = strings.TrimSpace(path); !strings.Contains(path, ".") && rules.Doc.Get(path) == nil {
		path = "options." + path
	}
	var paths []string
	for _, c := range all {
		if c.path == path || !listed && strings.HasPrefix(c.path, path+".") || c.path == path+"."+toml.MainKey(c.keys[:len(c.keys)-1]) {
			c.named, cells = c.named || c.path == path, append(cells, c)
		}
		paths = append(paths, c.path)
	}
	if !listed && cells == nil {
		return nil, fmt.Errorf("there is no cell %s to vary; %s", path, fault.Hint(path, paths))
	} else if !listed {
		return cells, nil
	} else if cells == nil {
		cells = []*cell{{keys: []string{path}, path: path, value: ""}} // such as a new row; loading it will tell
	}
	return cells, cells[0].list(rules, text)
}

// list reads a cell's values, each of which must give rules that load.
func (c *cell) list(rules *ruleset.Ruleset, text string) error {
	axes, err := odds.ParseAxes([]string{text})
	if err != nil {
		return err
	}
	c.named, c.listed = true, []Change{}
	for _, value := range axes[0].Values {
		change := Change{Path: c.path, Was: spell(c.value), Now: value, cell: c}
		if _, err := rebuild(rules, []Change{change}); err != nil {
			return err
		}
		if was, ok := state.Float(c.value); ok {
			now, _ := strconv.ParseFloat(value, 64)
			change.by = now - was
		}
		if value != change.Was && !slices.Contains(c.listed, change) {
			c.listed = append(c.listed, change)
		}
	}
	return nil
}

func rebuild(rules *ruleset.Ruleset, changes []Change) (*ruleset.Ruleset, error) {
	return rules.Rebuild(rules.Doc, rules.Layers[len(rules.Layers)-1].Scripts, sets(changes)...)
}

func spell(v state.Value) string {
	if text, ok := v.(string); ok {
		return text
	}
	return toml.Literal(v)
}

const (
	mostNames = 50 // that a column is known by
	fewNames  = 6  // past this a column is of labels, and not of choices
)

// changes returns those of so many small steps. Only the kinds that play have their names changed for others.
func (c *cell) changes(steps float64) (changes []Change) {
	var others state.List
	switch v, isText := c.value.(string); {
	case c.listed != nil && steps == 1:
		return c.listed
	case c.listed != nil:
	case c.step() > 0:
		return slices.Concat(c.plus(steps*c.step()), c.plus(-steps*c.step()))
	case steps > 1:
	case !isText:
		others = state.List{c.value != true}
	case (c.own || c.named) && len(*c.column) <= fewNames:
		others = slices.DeleteFunc(slices.Clone(*c.column), func(other state.Value) bool { return other == v })
	}
	for _, other := range others {
		changes = append(changes, Change{Path: c.path, Was: spell(c.value), Now: spell(other), cell: c})
	}
	return changes
}

// step returns a small step, which is 1 or about a tenth, or 0 if the cell holds neither a number nor dice.
func (c *cell) step() float64 {
	switch v := c.value.(type) {
	case int:
		return max(math.Floor(math.Abs(float64(v))/10), 1)
	case float64:
		return figures(math.Abs(v)/10, 1)
	case string:
		if _, err := dice.Parse(v); err == nil && strings.ContainsAny(v, "dD") && c.keys[0] != "formulas" && c.keys[0] != "modifiers" {
			return 1
		}
	}
	return 0
}

func figures(x float64, n int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', n, 64), 64)
	return rounded
}

var bonus = regexp.MustCompile(`\s*([-+])\s*(\d+)\s*$`)

// plus returns the change that adds about so much, if there is one. A number goes below 0 only where another like it is.
func (c *cell) plus(by float64) []Change {
	change := Change{Path: c.path, Was: spell(c.value), cell: c, by: math.Round(by)}
	was, _ := state.Float(c.value)
	switch v := c.value.(type) {
	case string:
		added := 0
		if match := bonus.FindStringSubmatch(v); match != nil {
			added, _ = strconv.Atoi(match[1] + match[2])
		}
		change.Now = strings.TrimSuffix(fmt.Sprintf("%s%+d", bonus.ReplaceAllString(v, ""), added+int(change.by)), "+0")
	case float64:
		change.by = float64(math.Round(by/c.step()) * c.step())
		change.Now = strconv.FormatFloat(figures(was+change.by, 12), 'f', -1, 64)
	case int:
		change.Now = strconv.Itoa(v + int(change.by))
	}
	signed := slices.ContainsFunc(*c.column, func(v state.Value) bool { x, _ := state.Float(v); return x < 0 })
	if change.by == 0 || strings.HasPrefix(change.Now, "-") && was >= 0 && !signed {
		return nil
	}
	return []Change{change}
}
