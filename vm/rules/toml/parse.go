package toml

import (
	"errors"
	"fmt"
	"strings"
	"time"

	burntsushi "github.com/BurntSushi/toml"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// Limits on one file. The library's work for each value grows with the depth and length of its dotted name.
const (
	MaxDepth  = 40      // tables and lists inside one another
	MaxName   = 500     // bytes in a key together with the keys above it
	MaxValues = 250_000 // scalars, lists and tables
)

const houseKey = "house_rule"

// Parse reads a file of rule data. name is the file as errors show it.
func Parse(name, text string) (*Node, error) {
	root, err := ParsePlain(name, text)
	if err != nil {
		return nil, err
	}
	var faults fault.List
	markHouse(root, false, &faults)
	for name, table := range root.Get("ranges").All {
		root.Get("ranges").put(name, oneKeyEach(table, &faults))
	}
	root.marked = false // the top of a file speaks only for that file
	if len(faults) > 0 {
		return nil, faults.Err()
	}
	return root, nil
}

// ParsePlain is Parse for a file that holds no rules, where house_rule is a key like any other.
func ParsePlain(name, text string) (*Node, error) {
	return parse(text, func(line int) fault.Place { return fault.Place{File: name, Line: line} })
}

// parse takes the shape and the lines from the scanner, and the values from the library.
func parse(text string, place func(line int) fault.Place) (*Node, error) {
	text = unix(text) // the library would keep CRLF inside multi-line strings
	root, faults := scan(text, place)
	if len(faults) > 0 {
		return nil, faults.Err()
	}
	values, err := decode(text)
	if err != nil {
		line, message := 0, err.Error()
		if cause := new(burntsushi.ParseError); errors.As(err, cause) {
			line, message = max(cause.Position.Line, 1), cause.Message
		}
		return nil, fault.List{place(line).Errorf("this is not valid TOML: %s; mend this line", message)}
	}
	if fill(root, values, &faults); len(faults) > 0 {
		return nil, faults.Err()
	}
	return root, nil
}

// unix drops the byte order mark and the carriage returns that Windows adds.
func unix(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
}

func parseValue(text string, at fault.Place) (*Node, error) {
	// Inside a list, a trailing "# ..." hides the bracket and so fails, where alone it would be silently cut off.
	root, err := parse("value = ["+text+"]", func(int) fault.Place { return at })
	if err != nil {
		return nil, err
	}
	items := root.Get("value").Items
	if _, err := parse("value = "+text, func(int) fault.Place { return at }); err != nil || len(root.Keys) != 1 || len(items) != 1 {
		return nil, at.Errorf("%s is not one value; put a list in [ ] and text in quotes", shown(text))
	}
	return items[0], nil
}

// decode is the one call of the library, which panics on some broken input.
func decode(text string) (values map[string]any, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = errors.New(strings.TrimSpace(fmt.Sprint(r)))
		}
	}()
	_, err = burntsushi.Decode(text, &values)
	return values, err
}

// fill gives each scalar the library's value. Until then it holds its text as written.
func fill(n *Node, value any, faults *fault.List) {
	agrees := false
	switch value := value.(type) {
	case map[string]any:
		agrees = n.IsTable() && len(n.Keys) == len(value)
		for key, field := range n.All {
			fill(field, value[key], faults)
		}
	case []map[string]any:
		agrees = fillItems(n, value, faults)
	case []any:
		agrees = fillItems(n, value, faults)
	default:
		if agrees = value != nil && n.Value != nil; agrees {
			fillScalar(n, value, faults)
		}
	}
	if !agrees {
		faults.Addf(n.Place, "the TOML reader cannot follow this; write it another way, such as under a [header] of its own")
	}
}

func fillItems[T any](n *Node, values []T, faults *fault.List) bool {
	if !n.IsList() || len(n.Items) != len(values) {
		return false
	}
	for i, item := range n.Items {
		fill(item, values[i], faults)
	}
	return true
}

func fillScalar(n *Node, value any, faults *fault.List) {
	written, usable := n.Value, true
	switch value := value.(type) {
	case time.Time: // a date stays as written
	case int64:
		n.Value, usable = int(value), -state.MaxNumber <= value && value <= state.MaxNumber
	case float64:
		number, err := state.Number(value)
		n.Value, usable = number, err == nil
	default:
		n.Value = value
	}
	if !usable {
		faults.Addf(n.Place, "%s is not a usable number; keep it within ±%d, or put it in quotes if it is text",
			short(fmt.Sprint(written)), state.MaxNumber)
	}
}

func markHouse(n *Node, house bool, faults *fault.List) {
	if mark := n.Get(houseKey); mark != nil {
		on, ok := mark.Value.(bool)
		if !ok {
			faults.Addf(mark.Place, "%s is %s; write true or false, without quotes", houseKey, mark.Describe())
		}
		n.drop(houseKey)
		n.marked, house = on, house || on
	}
	n.House = house
	for _, item := range n.Items {
		markHouse(item, house, faults)
	}
	for _, field := range n.All {
		markHouse(field, house, faults)
	}
}
