package lang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"lanista/vm/fault"
)

var english = sync.OnceValue(func() *Catalog { return New(nil, nil, "en") })

func init() { fault.English = func(m *fault.Message) string { return english().word(m) } }

// ForFaults returns the catalog that errors are told in: the reader's language if the program has it, though the rules may not.
func ForFaults(layers []Layer, want []string, own string) *Catalog {
	return New(append([]Layer{Builtin()}, layers...), want, cmp.Or(own, "en"))
}

// OnPage returns the catalog for a browser, where {via:terminal=...|page=...} takes its second choice.
func (c *Catalog) OnPage() *Catalog { return &Catalog{chain: c.chain, onPage: true} }

// isVia reports whether a placeholder chooses by where its message is shown, which no caller has to supply.
func (p piece) isVia() bool {
	return p.name == "via" && slices.ContainsFunc(p.branches, func(b branch) bool { return b.key == "terminal" || b.key == "page" })
}

func (c *Catalog) via() string {
	if c.onPage {
		return "page"
	}
	return "terminal"
}

// Tell returns an error's text, with all of it that is meant for a player or a referee in their language.
func (c *Catalog) Tell(err error) string { return fault.Tell(err, c.word) }

// verbatim is a text that is no id, and so is never looked up.
type verbatim string

func (c *Catalog) word(m *fault.Message) string {
	pairs := slices.Clone(m.Pairs)
	for i := 1; i < len(pairs); i += 2 {
		switch v := pairs[i].(type) {
		case string:
			pairs[i] = verbatim(visible(v))
		case fault.Names:
			pairs[i] = verbatim(c.names(v))
		case error:
			pairs[i] = verbatim(c.Tell(v))
		}
	}
	return c.Say(m.ID, pairs...)
}

// visible spells out a line break or a control character in what somebody typed.
func visible(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return text
	}
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}

func (c *Catalog) names(n fault.Names) string {
	names := make([]string, len(n.IDs))
	for i, id := range n.IDs {
		name, _ := findName(c.chain, n.Prefix+id)
		names[i] = cmp.Or(name, id)
	}
	if n.Or {
		return strings.Join(names, " "+c.Name("ui.fault.or")+" ")
	}
	return strings.Join(names, ", ")
}
