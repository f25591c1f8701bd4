package fault

import (
	"fmt"
	"strings"
)

// A Message is an error or a note for a player or a referee. It has no words until it is shown, in their language.
type Message struct {
	ID    string
	Pairs []any // a name and a value in turn
}

// Say returns the message id. A text among its values is shown as it is; Names or an error are worded too.
func Say(id string, pairs ...any) error { return &Message{id, pairs} }

// Say returns a fault at p that is the message id.
func (p Place) Say(id string, pairs ...any) *Fault { return p.because(Say(id, pairs...)) }

// Say adds the message id, at p.
func (l *List) Say(p Place, id string, pairs ...any) { *l = append(*l, p.Say(id, pairs...)) }

func (m *Message) Error() string { return English(m) }

// English words a message for rule writers and for tests. The package that reads the message files sets it.
var English = func(m *Message) string { return fmt.Sprint(m.ID, m.Pairs) }

// Names are things that the rules have words for. They are shown with commas between, or with "or".
type Names struct {
	Prefix string // of their messages' ids
	IDs    []string
	Or     bool
}

// Words names kinds or choices.
func Words(ids ...string) Names { return Names{IDs: ids} }

// Fields names fields.
func Fields(ids ...string) Names { return Names{Prefix: "field.", IDs: ids} }

// Typed is for names that must be typed just as they are, and so have no messages.
func Typed(ids ...string) Names { return Names{Prefix: "typed.", IDs: ids} }

// Either returns the names as alternatives.
func (n Names) Either() Names { return Names{n.Prefix, n.IDs, true} }

// Tell returns the text of err, with each Message in it worded by word. What wraps them keeps its own text.
func Tell(err error, word func(*Message) string) string {
	var inner []error
	switch e := err.(type) { //nolint:errorlint // each layer is told in turn
	case *Message:
		return word(e)
	case interface{ Told() *Fault }:
		inner = []error{e.Told()}
	case *Fault:
		inner = []error{e.cause}
	case interface{ Unwrap() error }:
		inner = []error{e.Unwrap()}
	case interface{ Unwrap() []error }:
		inner = e.Unwrap()
	}
	var told strings.Builder
	rest := err.Error()
	for _, part := range inner {
		if part == nil {
			continue
		}
		if before, after, found := strings.Cut(rest, part.Error()); found {
			told.WriteString(before + Tell(part, word))
			rest = after
		}
	}
	return told.String() + rest
}

// Reason returns the fault without its place.
func (f *Fault) Reason() error { return &Fault{Text: f.Text, cause: f.cause} }
