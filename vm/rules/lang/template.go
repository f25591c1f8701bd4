package lang

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// MaxMessage is the longest text of a message, in bytes.
const MaxMessage = 32 << 10

// A template is a message's text, cut into pieces.
type template []piece

// A piece is plain text or, if it has a name, a placeholder.
type piece struct {
	text     string // of a placeholder, as it was written
	name     string
	capital  bool
	form     string // "+", "+ ", "raw" or a word such as "the"
	branches []branch
}

type branch struct {
	key  string
	body template
}

func (t template) appendNames(names []string) []string {
	for _, p := range t {
		if p.name != "" && !p.isVia() {
			names = append(names, p.name)
		}
		for _, b := range p.branches {
			names = b.body.appendNames(names)
		}
	}
	return names
}

var (
	nameShape   = regexp.MustCompile(`^\{ *([A-Za-z_]\w*) *`)
	formShape   = regexp.MustCompile(`^:(?:(\+ ?)| *([\pL_][\pL\d_.-]*) *)\}`)
	branchShape = regexp.MustCompile(`^[:|]\s*([\pL\d_.-]+) *=`)
)

// A parser holds the text that is yet to be read.
type parser struct{ rest string }

func parseTemplate(text string) (template, error) {
	if len(text) > MaxMessage {
		return nil, fmt.Errorf("the message is longer than %d KB; split it", MaxMessage>>10)
	}
	return (&parser{text}).template(0)
}

func (p *parser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) match(shape *regexp.Regexp) (string, bool) {
	groups := shape.FindStringSubmatch(p.rest)
	if groups == nil {
		return "", false
	}
	p.rest = p.rest[len(groups[0]):]
	return strings.Join(groups[1:], ""), true
}

// template reads to the end of the text or, inside depth placeholders, to the end of a branch.
func (p *parser) template(depth int) (template, error) {
	stops := "{}"
	if depth > 0 {
		stops = "{}|"
	}
	var t template
	for p.rest != "" {
		switch plain := strings.IndexAny(p.rest, stops); {
		case plain != 0:
			if plain < 0 {
				plain = len(p.rest)
			}
			t, p.rest = append(t, piece{text: p.rest[:plain]}), p.rest[plain:]
		case p.accept("{{"):
			t = append(t, piece{text: "{"})
		case p.rest[0] == '{':
			start := p.rest
			placeholder, err := p.placeholder(depth)
			if err != nil && depth == 0 && unclosed(start) {
				return nil, fmt.Errorf("%s is not closed; add the }, or write {{ for a brace", excerpt(start))
			} else if err != nil {
				return nil, err
			}
			t = append(t, placeholder)
		case depth > 0:
			return t, nil
		case p.accept("}}"):
			t = append(t, piece{text: "}"})
		default:
			return nil, errors.New("a } closes no placeholder; add the { before it, or write }} for a brace")
		}
	}
	return t, nil
}

func (p *parser) placeholder(depth int) (piece, error) {
	start := p.rest
	if depth > 1 {
		return piece{}, fmt.Errorf("%s is nested too deep; placeholders go only one level inside another", excerpt(start))
	}
	name, ok := p.match(nameShape)
	if !ok {
		return piece{}, malformed(start)
	}
	result := piece{name: strings.ToLower(name[:1]) + name[1:]}
	result.capital = result.name != name
	if result.form, ok = p.match(formShape); !ok {
		var err error
		if result.branches, err = p.branches(start, depth); err != nil {
			return piece{}, err
		}
	}
	result.text = start[:len(start)-len(p.rest)]
	return result, nil
}

// branches reads any choices after a placeholder's name, and its closing brace.
func (p *parser) branches(start string, depth int) ([]branch, error) {
	var branches []branch
	for seen := map[string]bool{}; !p.accept("}"); {
		if p.rest == "" || len(branches) == 0 && p.rest[0] != ':' {
			return nil, malformed(start)
		}
		key, ok := p.match(branchShape)
		if !ok {
			return nil, fmt.Errorf("%s has a choice with no name; write choices like {who:m=he|f=she} or {n:one=point|other=points}", excerpt(start))
		}
		if seen[key] {
			return nil, fmt.Errorf("%s has the choice %s twice; keep one", excerpt(start), key)
		}
		body, err := p.template(depth + 1)
		if err != nil {
			return nil, err
		}
		branches, seen[key] = append(branches, branch{key, body}), true
	}
	return branches, nil
}

// unclosed reports whether the { that text starts with has no } of its own. Any other fault in it is then an echo.
func unclosed(text string) bool {
	depth := 0
	for _, r := range text {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth == 0 {
			return false
		}
	}
	return true
}

func malformed(text string) error {
	return fmt.Errorf("%s is not a placeholder; write the value's name untranslated, like {who}, or {{ for a brace", excerpt(text))
}

// excerpt quotes the placeholder that text starts with.
func excerpt(text string) string {
	if end := strings.IndexByte(text, '}'); end >= 0 {
		text = text[:end+1]
	}
	return fmt.Sprintf("%.40q", text)
}
