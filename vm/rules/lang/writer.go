package lang

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"lanista/vm"
	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// MaxText is where a filled-in message is cut off, in bytes.
const MaxText = 64 << 10

const (
	cutMark = "…"
	rawForm = "raw"
)

// A writer fills in one message.
type writer struct {
	catalog *Catalog
	lexicon *lexicon // where the message was found
	values  *state.Record

	parts   []Part
	key     string // of the part in hand
	text    strings.Builder
	size    int
	full    bool
	capital bool // the next letter is to be a capital
	naming  bool // the message is a Named one, which must not lead to itself
}

func (w *writer) fill(t template) []Part {
	w.template(t, "")
	w.begin("")
	return w.parts
}

// begin ends the part in hand, and starts one for the value named key.
func (w *writer) begin(key string) {
	if w.text.Len() > 0 {
		w.parts = append(w.parts, Part{w.text.String(), w.key})
		w.text.Reset()
	}
	w.key = key
}

func (w *writer) write(text string) {
	if w.full {
		return
	}
	if w.capital {
		text = w.capitalise(text)
	}
	text = textfile.Plain(text)
	if w.size+len(text) > MaxText {
		text, w.full = strings.ToValidUTF8(text[:MaxText-w.size], "")+cutMark, true
	}
	w.size += len(text)
	w.text.WriteString(text)
}

// writeExact writes a name that a person chose.
func (w *writer) writeExact(name string) {
	w.capital = false
	w.write(name)
}

// capitalise passes over opening marks, such as the ¡ of Spanish.
func (w *writer) capitalise(text string) string {
	i := strings.IndexFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
	if i < 0 {
		return text
	}
	w.capital = false
	_, size := utf8.DecodeRuneInString(text[i:])
	return text[:i] + cases.Title(language.Make(w.lexicon.tag)).String(text[i:i+size]) + text[i+size:]
}

func (w *writer) unknown(id string) {
	w.write(id)
	for key, value := range w.values.All {
		w.write(" " + key + "=")
		w.begin(key)
		w.value(value, "")
		w.begin("")
	}
}

// template writes a message, or a branch of the placeholder named owner.
func (w *writer) template(t template, owner string) {
	for _, p := range t {
		i := w.values.Index(p.name)
		if i < 0 && p.isVia() {
			w.template(w.choose(p.branches, w.catalog.via()), owner)
			continue
		} else if p.name == "" || i < 0 {
			w.write(p.text)
			continue
		}
		w.begin(p.name)
		w.capital = w.capital || p.capital
		if value := w.values.Values[i]; p.branches == nil {
			w.value(value, p.form)
		} else {
			w.template(w.choose(p.branches, value), p.name)
		}
		w.capital = w.capital && !p.capital
		w.begin(owner)
	}
}

func (w *writer) value(v state.Value, form string) {
	if number, ok := digits(v); ok {
		w.write(signed(number, form))
		return
	}
	switch v := v.(type) {
	case nil:
	case string:
		w.word(v, form)
	case bool:
		w.boolean(v, form)
	case vm.Identity:
		w.figure(v, form)
	case state.List:
		w.list(v, form)
	case *state.Record:
		if v.Row() != "" && !strings.HasPrefix(form, "+") {
			w.word(v.Row(), form)
		} else {
			w.record(v, form)
		}
	default:
		w.write(fmt.Sprint(v))
	}
}

// digits spells v, if it is a number.
func digits(v state.Value) (string, bool) {
	switch v := v.(type) {
	case int:
		return strconv.Itoa(v), true
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), !math.IsNaN(v) && !math.IsInf(v, 0)
	}
	return "", false
}

func signed(number, form string) string {
	size, negative := strings.CutPrefix(number, "-")
	switch {
	case form == "+ " && negative:
		return "− " + size
	case (form == "+" || form == "+ ") && !negative:
		return form + size
	}
	return number
}

func (w *writer) word(id, form string) {
	if form != rawForm {
		id = cmp.Or(w.catalog.inflect(id, form, false), id)
	}
	w.write(id)
}

func (w *writer) boolean(on bool, form string) {
	switch {
	case form == rawForm:
		w.write(strconv.FormatBool(on))
	case on:
		w.write(w.catalog.Name("ui.yes"))
	default:
		w.write(w.catalog.Name("ui.no"))
	}
}

func (w *writer) figure(f vm.Identity, form string) {
	number, nameless := numberOf(f)
	if !nameless {
		w.writeExact(w.named(f, form))
		return
	}
	if name := w.catalog.inflect(f.Kind, form, f.Gender == "f"); name != "" && form != rawForm {
		w.write(strings.TrimSuffix(name+" "+number, " "))
		return
	}
	w.write(cmp.Or(f.ID, f.Name, f.Kind))
}

// Named begins the id of the message that gives a form to those who have names of their own: "ui.named.a" = "a {who}".
const Named = "ui.named."

// named returns a person's own name in a form, if the language of the message in hand has one.
func (w *writer) named(f vm.Identity, form string) string {
	if form == "" || form == rawForm || w.naming {
		return f.Name
	}
	for _, l := range w.catalog.chain {
		if message := l.messages[Named+form]; message != nil && Base(l.tag) == Base(w.lexicon.tag) {
			inner := &writer{catalog: w.catalog, lexicon: l, values: new(state.Record).Add("who", f), capital: w.capital, naming: true}
			return join(inner.fill(message.template("other")))
		}
	}
	return f.Name
}

func (w *writer) list(items state.List, form string) {
	for i, item := range items {
		switch {
		case w.full:
			return
		case i > 0 && i == len(items)-1:
			w.write(" " + strings.TrimSpace(w.catalog.Name("ui.and")) + " ")
		case i > 0:
			w.write(", ")
		}
		w.value(item, form)
	}
}

func (w *writer) record(r *state.Record, form string) {
	for i, key := range r.Names() {
		if w.full {
			return
		}
		if i > 0 {
			w.write(", ")
		}
		w.word(key, form)
		w.write(" ")
		if number, ok := digits(r.Values[i]); ok && form != "+ " {
			w.write(signed(number, "+"))
		} else {
			w.value(r.Values[i], form)
		}
	}
}

// category returns the plural category of a number or of a list's length, and "other" for anything else.
func (w *writer) category(v state.Value) string {
	if list, ok := v.(state.List); ok {
		v = len(list)
	}
	if number, ok := digits(v); ok {
		return category(w.lexicon.rules, number)
	}
	return "other"
}

// choose returns the branch for a value: by the value itself, else by its gender or its number.
func (w *writer) choose(branches []branch, v state.Value) template {
	keys := []string{exactKey(v), w.category(v)}
	if slices.ContainsFunc(branches, func(b branch) bool { return b.key == "m" || b.key == "f" || b.key == "n" }) {
		gender := cmp.Or(w.catalog.gender(v), "m")
		keys = []string{exactKey(v), gender, "other", "m"}
		if len(branches) > 1 { // a lone {who:f=a} adds nothing for a man
			keys = append(keys, branches[0].key)
		}
	}
	for _, key := range append(keys, "other") {
		if i := slices.IndexFunc(branches, func(b branch) bool { return b.key == key }); i >= 0 {
			return branches[i].body
		}
	}
	return unmatched(branches, v)
}

// unmatched keeps a number's words from vanishing: it gives the last choice, or the number if that is for another.
// A lone choice, as in hit{n:one=s}, is meant to add nothing.
func unmatched(branches []branch, v state.Value) template {
	number, isNumber := digits(v)
	if !isNumber || len(branches) < 2 {
		return nil
	} else if last := branches[len(branches)-1]; !isNumeral(last.key) {
		return last.body
	}
	return template{{text: number}}
}

func exactKey(v state.Value) string {
	switch v := v.(type) {
	case string:
		return v
	case *state.Record:
		return v.Row()
	case bool:
		return strconv.FormatBool(v)
	case vm.Identity:
		return v.Kind
	case state.List:
		return strconv.Itoa(len(v))
	}
	number, _ := digits(v)
	return number
}
