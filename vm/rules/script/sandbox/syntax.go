package sandbox

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"lanista/vm/fault"
)

// A mistake is where the parser stopped, with the words up to there. The parser itself says
// little more than "syntax error".
type mistake struct {
	lines  []string
	line   int
	tokens []ast.Token // the last is the one refused, unless the scanner stopped or the file ended
	stray  string      // the rest of the line from where the scanner stopped
	ended  bool

	open    []ast.Token // blocks and brackets not yet closed
	suspect *ast.Token  // the first block whose `end` seems to be meant for another
}

func syntaxFault(src Source, err error) *fault.Fault {
	var refusal *parse.Error
	if !errors.As(err, &refusal) {
		return fault.Place{File: src.Name, Line: 1}.Errorf("this can't be read as Lua")
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(src.Text), "\n")
	m := &mistake{lines: lines, line: 1}
	m.scan(src, refusal.Pos)
	text := m.explain(refusal.Message)
	return &fault.Fault{Place: fault.Place{File: src.Name, Line: m.line}, Text: text}
}

func (m *mistake) scan(src Source, stop ast.Position) {
	scanner := parse.NewScanner(strings.NewReader(src.Text), src.Name)
	for {
		token, err := scanner.Scan(&parse.Lexer{})
		if token.Type == parse.EOF {
			m.ended = true
			return
		}
		m.line = max(token.Pos.Line, 1)
		if err != nil {
			m.stray = m.from(token)
			return
		}
		if token.Type == parse.TString {
			token.Str = `"` + token.Str + `"` // not to be taken for a keyword
		}
		m.tokens = append(m.tokens, token)
		if stop.Line != parse.EOF && scanner.Pos == stop {
			return
		}
		m.track(token)
	}
}

func (m *mistake) text(line int) string { return m.lines[min(max(line, 1), len(m.lines))-1] }

// from returns the line from the start of token.
func (m *mistake) from(token ast.Token) string {
	text := m.text(token.Pos.Line)
	return text[min(max(token.Pos.Column-1, 0), len(text)):]
}

// head returns the start of token's line, which is all that is worth looking at again and again.
func (m *mistake) head(token ast.Token) string {
	const longest = 100
	text := m.text(token.Pos.Line)
	return text[:min(len(text), longest)]
}

func (m *mistake) indent(token ast.Token) int {
	text := m.head(token)
	return len(text) - len(strings.TrimLeft(text, " \t"))
}

func (m *mistake) isElseIf(opener ast.Token) bool {
	return strings.HasPrefix(strings.TrimSpace(m.head(opener)), "else if")
}

// closers gives the word that each opening word waits for.
var closers = map[string]string{
	"if": "then", "elseif": "then", "while": "do", "for": "do", "repeat": "until",
	"then": "end", "do": "end", "function": "end", "(": ")", "[": "]", "{": "}",
}

func (m *mistake) track(token ast.Token) {
	if last := len(m.open) - 1; last >= 0 && (closers[m.open[last].Str] == token.Str || token.Str == "elseif") {
		opener := m.open[last]
		m.open = m.open[:last]
		switch token.Str {
		case "then", "do": // the block is the `if` or loop's, and is indented as that is
			token.Pos = opener.Pos
		case "end":
			if m.suspect == nil && (m.indent(token) < m.indent(opener) || m.isElseIf(opener)) {
				m.suspect = &opener
			}
		}
	}
	if closers[token.Str] != "" {
		m.open = append(m.open, token)
	}
}

func (m *mistake) explain(message string) string {
	switch {
	case message == "unterminated string":
		return "this text has no closing quote; end it on the same line"
	case strings.Contains(message, "multiline"):
		return "this long text or comment is never closed; start it with [[ and end it with ]]"
	case m.stray != "":
		return strayAdvice(m.stray)
	case m.ended:
		return m.unfinished()
	case len(m.tokens) == 0:
		return "this can't be read as Lua"
	}
	if advice := m.foreign(); advice != "" {
		return advice
	}
	return m.unexpected(m.tokens[len(m.tokens)-1])
}

func strayAdvice(rest string) string {
	c, _ := utf8.DecodeRuneInString(rest)
	switch {
	case strings.HasPrefix(rest, "!="):
		return "Lua has no `!=`; write `~=` for \"is not equal to\""
	case c == '!' || c == '~':
		return fmt.Sprintf("Lua has no `%c`; write `not`, or `~=` for \"is not equal to\"", c)
	case c == '&' || c == '|':
		return fmt.Sprintf("Lua has no `%c`; write `and` or `or`", c)
	case c == '?':
		return "Lua has no `?`; write `if ... then ... else ... end`"
	case strings.ContainsRune("“”„‘’«»`´", c):
		return fmt.Sprintf("%c is a curly quote or an accent; use straight quotes, \" or '", c)
	case strings.ContainsRune("–—−", c):
		return fmt.Sprintf("%c is a dash; type - for minus, and -- for a comment", c)
	case unicode.IsDigit(c):
		return "this is not a number; write one such as 3, 0.5 or 1e6"
	case unicode.IsLetter(c):
		return fmt.Sprintf("%q can't be in a name; use only the letters a to z, digits and _", c)
	case !unicode.IsPrint(c):
		return fmt.Sprintf("there is an invisible character (%U) here; delete it, or type a plain space", c)
	}
	return fmt.Sprintf("%q means nothing in Lua; remove it, or put it in quotes", c)
}

func (m *mistake) unfinished() string {
	if len(m.open) == 0 {
		return "the file ends in the middle of a statement; finish it"
	}
	opener := m.open[len(m.open)-1]
	if closers[opener.Str] == "end" && m.suspect != nil {
		opener = *m.suspect
	}
	m.line = opener.Pos.Line
	if m.isElseIf(opener) {
		return "`else if` needs an `end` of its own; write `elseif` as one word"
	}
	if closers[opener.Str] == "end" {
		return "the block that starts here has no `end`; each function, if, for and while needs one"
	}
	return fmt.Sprintf("this `%s` has no `%s`; add one", opener.Str, closers[opener.Str])
}

// habits are what other languages teach, as they look from the refused word or the one before it.
var habits = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`^(?:\w+\s*)?([-+*/%]|\.\.)=`), "Lua has no `$1=`; write it out, as in `x = x $1 1`"},
	{regexp.MustCompile(`^\+\+`), "Lua has no `++`; write `x = x + 1`"},
	{regexp.MustCompile(`^//`), "Lua has no `//`; write math.floor(a / b) to divide, or -- to start a comment"},
	{regexp.MustCompile(`^/\*|^#\s`), "this is not a comment in Lua; start one with --"},
	{regexp.MustCompile(`^<>`), "Lua has no `<>`; write `~=` for \"is not equal to\""},
	{regexp.MustCompile(`^=([<>])`), "Lua has no `=$1`; write `$1=`"},
	{regexp.MustCompile(`^\*\*`), "Lua has no `**`; write `^`"},
	{regexp.MustCompile(`^(\d+[dD]\d+)`), "dice are text; put them in quotes, as in \"$1\""},
	{regexp.MustCompile(`^(elif|elsif)\b`), "Lua has no `$1`; write `elseif`"},
	{regexp.MustCompile(`^continue\b`), "Lua has no `continue`; put the rest of the loop inside an `if`"},
}

func (m *mistake) foreign() string {
	for _, token := range m.tokens[max(len(m.tokens)-2, 0):] {
		rest := m.from(token)
		for _, habit := range habits {
			if match := habit.pattern.FindStringSubmatchIndex(rest); match != nil {
				m.line = token.Pos.Line
				return string(habit.pattern.ExpandString(nil, habit.advice, rest, match))
			}
		}
	}
	return ""
}

func (m *mistake) unexpected(token ast.Token) string {
	found := fmt.Sprintf("%q is not expected here", clip(strings.Trim(token.Str, `"`)))
	if len(m.open) == 0 && token.Str == "end" {
		return "this `end` has nothing to close; remove it, or look for a missing `if`, `for` or `function` above"
	}
	if len(m.open) == 0 || closers[m.open[len(m.open)-1].Str] == token.Str {
		return found + "; look just before it for something missing or misspelt"
	}
	opener := m.open[len(m.open)-1]
	switch closer := closers[opener.Str]; {
	case token.Str == "=" && closer != "end" && closer != "}" && opener.Str != "for":
		return "`=` gives a value, and can't be used here; write `==` to compare"
	case closer == "then" || closer == "do":
		m.line = opener.Pos.Line
		return fmt.Sprintf("%s; this `%s` needs `%s` after its condition", found, opener.Str, closer)
	case len(closer) == 1:
		return fmt.Sprintf("%s; look for a missing comma, or the `%s` for the `%s` on line %d", found, closer, opener.Str, opener.Pos.Line)
	}
	return found + "; look just before it for something missing or misspelt, such as an `end`"
}
