// Package lang turns a message's id and values into words in the reader's language, with plurals and gender.
// A message is only ever filled in: nothing in it runs.
package lang

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"lanista/vm/fault"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
)

// A File is one language's messages, as one file has them.
type File struct {
	Name, Tag string
	IDs       []string // in the order written
	Messages  map[string]*Message
	// From and Into are as the heading of a translator's file has them. What it lacks is taken from the language From.
	From, Into string
}

// A Layer is the files of one ruleset or include.
type Layer []*File

// A Message is one thing to say.
type Message struct {
	ID     string
	Forms  map[string]string // by plural category; plain text is "other" alone
	Plural bool
	Place  fault.Place
	Notes  Notes

	templates map[string]template
}

// Empty reports whether the message is still to be translated. A catalog passes over such a one.
func (m *Message) Empty() bool { return m.Forms["other"] == "" }

// Placeholders returns the names of the values that any form mentions, sorted. {Who} counts as who.
func (m *Message) Placeholders() []string {
	var names []string
	for _, t := range m.templates {
		names = t.appendNames(names)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ParseFile reads the messages of the language tag. With any faults it still returns the good messages.
func ParseFile(name, tag, text string) (*File, error) {
	r := reader{file: &File{Name: name, Tag: Canonical(tag), Messages: map[string]*Message{}}}
	root, err := toml.ParsePlain(name, text)
	r.faults.Add(err)
	for id, node := range root.All {
		r.read(id, node)
	}
	slices.SortStableFunc(r.file.IDs, func(a, b string) int {
		return r.file.Messages[a].Place.Line - r.file.Messages[b].Place.Line
	})
	if strings.Contains(text, NoteMark) {
		r.file.readNotes(text)
	}
	return r.file, r.faults.Err()
}

type reader struct {
	file   *File
	faults fault.List
}

func (r *reader) read(id string, node *toml.Node) {
	isForm := func(key string) bool { return slices.Contains(Categories, key) && !node.Get(key).IsTable() }
	switch {
	case slices.ContainsFunc(node.Keys, isForm):
		r.readPlural(id, node)
	case node.IsTable():
		for key, field := range node.All {
			r.read(id+"."+key, field)
		}
	default:
		if message := newMessage(id, node.Place); r.readForm(message, "other", node) {
			r.add(message)
		}
	}
}

func newMessage(id string, at fault.Place) *Message {
	return &Message{ID: id, Place: at, Forms: map[string]string{}, templates: map[string]template{}}
}

func (r *reader) readPlural(id string, node *toml.Node) {
	message, good := newMessage(id, node.Place), true
	for key, field := range node.All {
		switch {
		case hasHeader(field):
			r.read(id+"."+key, field)
		case slices.Contains(Categories, key):
			good = r.readForm(message, key, field) && good
		default:
			r.slipped(id, key, field)
		}
	}
	message.Plural = len(message.Forms) > 1 // some tools write every plain text as a lone "other"
	if _, ok := message.Forms["other"]; good && !ok {
		r.faults.Addf(node.Place, `%s: the plural form "other" is missing; add other = "..."`, id)
	} else if good {
		r.add(message)
	}
}

// hasHeader tells a table such as [banks.long], which is meant to lie inside [banks], from a line that slipped in.
func hasHeader(node *toml.Node) bool {
	return len(node.Keys) > 0 && node.Get(node.Keys[0]).Place.Line > node.Place.Line
}

func (r *reader) slipped(id, key string, node *toml.Node) {
	for len(node.Keys) == 1 { // a dotted id with no quotes
		key, node = key+"."+node.Keys[0], node.Get(node.Keys[0])
	}
	advice := "move it above the first [header] of the file"
	if first := r.file.Messages[key]; first != nil {
		advice = fmt.Sprintf("it has its place at line %d, so fill in that line, and delete this one", first.Place.Line)
	} else if near := fault.Nearest(key, Categories); near != "" {
		advice = `did you mean "` + near + `"? If not, ` + advice
	}
	r.faults.Addf(node.Place, "the message %q has slipped inside the plural table [%s]; %s", key, toml.Key(id), advice)
}

func (r *reader) readForm(message *Message, form string, node *toml.Node) bool {
	text, ok := node.Value.(string)
	if !ok {
		r.faults.Addf(node.Place, "%s: this is %s; write a message as text in quotes", message.ID, node.Describe())
		return false
	}
	t, err := parseTemplate(text)
	if err != nil {
		r.faults.Addf(node.Place, "%s: %s", message.ID, textfile.Plain(err.Error()))
		return false
	}
	message.Forms[form], message.templates[form] = text, t
	return true
}

func (r *reader) add(message *Message) {
	if first := r.file.Messages[message.ID]; first != nil {
		r.faults.Addf(message.Place, "%s is defined twice, here and at line %d; keep one", message.ID, first.Place.Line)
		return
	}
	r.file.IDs = append(r.file.IDs, message.ID)
	r.file.Messages[message.ID] = message
}

//go:embed messages/*/*.toml
var embedded embed.FS

// builtin reads each language when it is first needed, since reading them all would slow every command's start.
var builtin = map[string]func() Layer{"en": readOnce("en"), "es": readOnce("es"), "it": readOnce("it")}

// A test keeps the built-in files free of faults, so their errors can be dropped here.
func readOnce(tag string) func() Layer {
	return sync.OnceValue(func() (layer Layer) {
		names, _ := fs.Glob(embedded, "messages/*/"+tag+".toml")
		for _, name := range names {
			text, _ := textfile.ReadFS(embedded, name, name)
			file, _ := ParseFile(name, tag, text)
			layer = append(layer, file)
		}
		return layer
	})
}

func builtinIn(tag string) Layer {
	if read := builtin[tag]; read != nil {
		return read()
	}
	return nil
}

// Builtin returns the program's own messages, which lie under every catalog. They are shared: do not change them.
func Builtin() Layer {
	var layer Layer
	for _, tag := range slices.Sorted(maps.Keys(builtin)) {
		layer = append(layer, builtinIn(tag)...)
	}
	return layer
}
