package lang

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// A Catalog holds the messages for one reader. It never changes, so goroutines may share it.
type Catalog struct {
	chain  []*lexicon // the reader's language, then those that it falls back to
	onPage bool
	hear   func(id string, values *state.Record)
}

// A lexicon is one language's messages from all layers.
type lexicon struct {
	tag      string
	rules    language.Tag
	messages map[string]*Message
	from     string // the language that it was translated from, if its files say
}

func newLexicon(layers []Layer, tag string) *lexicon {
	l := &lexicon{tag: tag, rules: pluralRules(tag), messages: map[string]*Message{}}
	for _, file := range slices.Concat(builtinIn(tag), slices.Concat(layers...)) {
		if Canonical(file.Tag) != tag {
			continue
		}
		l.from = cmp.Or(file.From, l.from)
		for id, message := range file.Messages {
			if !message.Empty() {
				l.messages[id] = message
			}
		}
	}
	return l
}

// New returns the catalog for a reader who wants those languages, best first. layers run from the most basic to the
// last variant, and own is the language that the rules were written in. With no layers and no own, as for a command
// that reads no rules, the choice is among the built-in languages.
func New(layers []Layer, want []string, own string) *Catalog {
	have := Tags(layers)
	if len(layers) == 0 && own == "" {
		have = Tags([]Layer{Builtin()})
	}
	own = Canonical(cmp.Or(own, "en"))
	ownFile := cmp.Or(choose([]string{own}, have), own)
	c := &Catalog{}
	c.extend(layers, lineage(cmp.Or(choose(want, have), ownFile)))
	for i := 0; i < len(c.chain); i++ { //nolint:intrange // the chain grows, since a source may be a translation too
		if from := c.chain[i].from; from != "" {
			c.extend(layers, lineage(from))
		}
	}
	c.extend(layers, append(lineage(ownFile), "en"))
	return c
}

func (c *Catalog) extend(layers []Layer, tags []string) {
	for _, tag := range tags {
		if !slices.ContainsFunc(c.chain, func(l *lexicon) bool { return l.tag == tag }) {
			c.chain = append(c.chain, newLexicon(layers, tag))
		}
	}
}

// Overheard returns the catalog with a listener, who is told of each name and each message that is asked for.
func (c *Catalog) Overheard(hear func(id string, values *state.Record)) *Catalog {
	return &Catalog{chain: c.chain, onPage: c.onPage, hear: hear}
}

// Tag returns the language that was chosen.
func (c *Catalog) Tag() string { return c.chain[0].tag }

func find(chain []*lexicon, id string) (*Message, *lexicon) {
	for _, l := range chain {
		if message := l.messages[id]; message != nil {
			return message, l
		}
	}
	return nil, nil
}

// Lookup returns a message and the language that it was found in, or nil and "".
func (c *Catalog) Lookup(id string) (*Message, string) {
	if message, l := find(c.chain, id); message != nil {
		return message, l.tag
	}
	return nil, ""
}

// Has reports whether there is such a message, in the reader's language or one that it falls back to.
func (c *Catalog) Has(id string) bool {
	message, _ := find(c.chain, id)
	return message != nil
}

// Name returns what a thing is called: its message if that has no placeholders, or else id as it is.
func (c *Catalog) Name(id string) string {
	if c.hear != nil {
		c.hear(id, nil)
	}
	name, _ := findName(c.chain, id)
	return textfile.Plain(cmp.Or(name, id))
}

// findName returns the text of a message with no placeholders (the singular of a plural one), or "" and nil.
func findName(chain []*lexicon, id string) (string, *lexicon) {
	message, l := find(chain, id)
	if message == nil || len(message.Uses()) > 0 {
		return "", nil
	}
	var name strings.Builder
	for _, p := range message.template("one") {
		name.WriteString(p.text)
	}
	return name.String(), l
}

func (m *Message) template(form string) template {
	if t := m.templates[form]; len(t) > 0 {
		return t
	}
	return m.templates["other"]
}

// A Part is a stretch of a message's text. Key names the value that made it, and is "" for the message's own words.
type Part struct{ Text, Key string }

// Text fills in a message. For an unknown id it shows the id and the values, so that nothing is lost.
func (c *Catalog) Text(id string, values *state.Record) string { return join(c.Parts(id, values)) }

func join(parts []Part) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

// Say is Text, with the values given as a name and a value in turn.
func (c *Catalog) Say(id string, pairs ...any) string {
	values := new(state.Record)
	for i := 0; i+1 < len(pairs); i += 2 {
		values.Add(pairs[i].(string), pairs[i+1])
	}
	return c.Text(id, values)
}

// Parts is Text, split by placeholder.
func (c *Catalog) Parts(id string, values *state.Record) []Part {
	if c.hear != nil {
		c.hear(id, values)
	}
	message, l := find(c.chain, id)
	w := &writer{catalog: c, lexicon: l, values: values}
	if message == nil {
		w.unknown(id)
		return w.fill(nil)
	}
	return w.fill(message.template(w.category(values.Get("count"))))
}
