package transcript

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/script"
	"lanista/vm/state"
)

// The marks that open a quoted word. Word processors type the curly one.
const quotes = `"'“`

// ends reports whether r ends a bare word.
func ends(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",=[]{}", r) }

// literal returns what a bare word stands for if it names no piece.
func literal(text string) state.Value {
	if strings.EqualFold(text, none) {
		return nil
	}
	return entry.Scalar(text)
}

// A scanner reads one line. After an error it has nothing left to read.
type scanner struct {
	rest string
	err  error
}

func scanLine(raw string) (Line, error) {
	s := scanner{rest: raw}
	line := Line{Raw: raw, Verb: strings.ToLower(s.word().text)}
	line.Words, line.Pairs = s.items("", 0)
	line.Note = s.rest
	return line, s.err
}

func (s *scanner) fail(err error) {
	if s.rest = ""; s.err == nil {
		s.err = err
	}
}

// take skips spaces and commas, and then a mark if it comes next.
func (s *scanner) take(mark string) (found bool) {
	s.rest = strings.TrimLeftFunc(s.rest, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	if mark != "" {
		s.rest, found = strings.CutPrefix(s.rest, mark)
	}
	return found
}

// items reads values and pairs up to a closing mark, or to the end of the line.
func (s *scanner) items(closing string, depth int) (state.List, *state.Record) {
	values, pairs := state.List{}, new(state.Record)
	for !s.take(closing) {
		if s.rest == "" || s.rest[0] == '#' {
			if closing != "" {
				s.fail(fault.Say("ui.saved.bracket", "mark", closing))
			}
			break
		}
		v := s.value(depth)
		if key, ok := v.(word); !ok || !s.take("=") {
			values = append(values, v)
		} else if pairs.Index(key.text) >= 0 {
			s.fail(fault.Say("ui.saved.key_twice", "key", key.text))
		} else {
			pairs.Add(key.text, s.value(depth))
		}
	}
	return values, pairs
}

func (s *scanner) value(depth int) state.Value {
	switch {
	case depth > script.MaxValueDepth+1:
		s.fail(fault.Say("ui.saved.deep"))
	case s.take("["):
		list, pairs := s.items("]", depth+1)
		if pairs.Keys != nil {
			s.fail(fault.Say("ui.saved.list"))
		}
		return list
	case s.take("{"):
		list, pairs := s.items("}", depth+1)
		if len(list) > 0 {
			s.fail(fault.Say("ui.saved.pairs"))
		}
		return pairs
	}
	return s.word()
}

func (s *scanner) word() word {
	s.take("")
	var w word
	if r, size := utf8.DecodeRuneInString(s.rest); strings.ContainsRune(quotes, r) {
		s.rest = s.rest[size:]
		w = s.quoted(r)
	}
	end := strings.IndexFunc(s.rest, ends)
	if end < 0 {
		end = len(s.rest)
	}
	if end == 0 && w.quote == 0 || strings.HasPrefix(s.rest, "#") && w.quote == 0 {
		s.fail(fault.Say("ui.saved.value"))
		return w
	}
	w.text, s.rest = w.text+s.rest[:end], s.rest[end:]
	return w
}

func (s *scanner) quoted(opening rune) word {
	closing, quote := string(opening), opening
	if opening == '“' {
		closing, quote = "”", '"'
	}
	var text strings.Builder
	for s.rest != "" {
		if rest, ok := strings.CutPrefix(s.rest, closing); ok {
			s.rest = rest
			return word{text: text.String(), quote: quote}
		}
		r, _, rest, err := strconv.UnquoteChar(s.rest, byte(quote))
		// Only these are escapes, so that "..\tests" is the Windows path that it looks like.
		if err != nil || s.rest[0] == '\\' && !strings.ContainsRune(`\u"'`, rune(s.rest[1])) {
			r, rest = rune(s.rest[0]), s.rest[1:]
		}
		if strings.HasPrefix(s.rest, "\u00a0") {
			r = ' ' // as it was before a forum showed it; a true one is written as an escape
		}
		text.WriteRune(r)
		s.rest = rest
	}
	s.fail(fault.Say("ui.saved.quote", "mark", closing))
	return word{}
}
