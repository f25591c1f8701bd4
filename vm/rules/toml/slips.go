package toml

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"lanista/vm/rules/textfile"
)

// The words for what people mistype. Each hint shows the mended text where it can.

const (
	curlyQuotes   = "“”„‘’«»"
	curlyHint     = `curly quotes, as a word processor types them, do not mark text; use straight quotes: "like this"`
	backslashHint = `a backslash between double quotes starts a code such as \n; in a path use / instead, and elsewhere write \\`
	oddSpaceHint  = "this line has a special or invisible space, as pasted from a web page; delete it and type an ordinary one"
)

var (
	bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	// bareValue is loose about dates and underscores, which the library judges.
	bareValue = regexp.MustCompile(`^(true|false|[+-]?(inf|nan)|0x[\da-fA-F_]+|0o[0-7_]+|0b[01_]+` +
		`|[+-]?(0|[1-9][\d_]*)(\.[\d_]+)?([eE][+-]?[\d_]+)?` +
		`|\d{4}-\d\d-\d\d([Tt ]\d\d:[\d:.Zz+-]+)?|\d\d:\d\d[\d:.]*)$`)
	leadingZero  = regexp.MustCompile(`^([+-]?)0+(\d+)$`)
	decimalComma = regexp.MustCompile(`^[+-]?\d+,\d+$`)
	noWholePart  = regexp.MustCompile(`^[+-]?\.\d+$`)
	afterComma   = regexp.MustCompile(`^\d+[ \t]*([,}]|$)`)
	escapes      = regexp.MustCompile(`\\([btnfre"\\]|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[ \t]*\n)`)
	// In "..\base" and "C:\temp" every escape is valid, and would silently spoil the path.
	windowsPath = regexp.MustCompile(`^"([A-Za-z]:|\.\.?)\\[btfre]`)
)

var switchWords = map[string]string{
	"yes": "true", "on": "true", "sí": "true", "sì": "true", "si": "true", "verdadero": "true", "vero": "true",
	"no": "false", "off": "false", "falso": "false",
}

func outsideHint(text string) string {
	return "the text stands outside its quotes; write it between them: " + quote(short(strings.Trim(text, "\" \t")))
}

func strayBackslash(name, quoted string) bool {
	switch {
	case !strings.Contains(quoted, `\`):
		return false
	case name == "extends":
		return strings.Contains(strings.ReplaceAll(quoted, `\\`, ""), `\`)
	}
	return windowsPath.MatchString(quoted) || strings.Contains(escapes.ReplaceAllString(quoted, ""), `\`)
}

func oddSpace(r rune) bool {
	return r > unicode.MaxASCII && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r))
}

// shown makes a piece of the file fit to stand in an error.
func shown(text string) string { return textfile.Plain(short(text)) }

func keyHint(key string) string {
	switch {
	case key == "":
		return "a key is missing here; write it as name = value"
	case strings.IndexAny(key, curlyQuotes) == 0:
		return curlyHint
	case strings.ContainsFunc(key, oddSpace):
		return oddSpaceHint
	}
	return fmt.Sprintf("the key %s has more than a-z, digits, _ and -; put it in quotes: %s", shown(key), quote(short(key)))
}

// valueHint says what is wrong with an unquoted value, if anything is.
func valueHint(text string) string {
	if bareValue.MatchString(text) {
		return ""
	}
	bare, lower := shown(text), strings.ToLower(text)
	mended := strings.NewReplacer("−", "-", "–", "-").Replace(strings.TrimRight(text, ",;"))
	switch {
	case text == "":
		return `a value is missing here; write a number, true, false or "text in quotes"`
	case strings.ContainsFunc(text, oddSpace):
		return oddSpaceHint
	case lower == "true" || lower == "false":
		return fmt.Sprintf("%s must be in small letters; write %s", bare, lower)
	case switchWords[lower] != "":
		return fmt.Sprintf("%s is not a value; write %s for a switch, or %q if it is text", bare, switchWords[lower], bare)
	case len(text) > 2 && strings.Index(text, `"`) == len(text)-2 && strings.HasSuffix(text, `""`):
		return outsideHint(text)
	case leadingZero.MatchString(text):
		return fmt.Sprintf("the number %s starts with a zero; write %s, or %q if it is text", bare, leadingZero.ReplaceAllString(bare, "$1$2"), bare)
	case decimalComma.MatchString(text):
		return fmt.Sprintf("%s has a comma; write %s for a fraction, %s for a whole number or [%s] for a list", bare,
			strings.Replace(bare, ",", ".", 1), strings.Replace(bare, ",", "", 1), strings.Replace(bare, ",", ", ", 1))
	case noWholePart.MatchString(text):
		return fmt.Sprintf("%s needs a digit before its point; write %s", bare, strings.Replace(bare, ".", "0.", 1))
	case bareValue.MatchString(mended):
		return fmt.Sprintf("%s has a mark that does not belong; write %s", bare, shown(mended))
	case strings.Contains(text, "=") && bareKey.MatchString(strings.TrimSpace(text[:strings.Index(text, "=")])) && !strings.Contains(text, "=="):
		return fmt.Sprintf("%s stands where a value should; close the list above with ], or put a table's keys in { }", bare)
	}
	return fmt.Sprintf("%s is not a number, true or false; put text, dice and ranges in quotes: %s", bare, quote(short(text)))
}

func noEqualsHint(rest string, inline bool) string {
	line, _, _ := strings.Cut(rest, "\n")
	switch {
	case inline && afterComma.MatchString(line):
		return "a number after a comma has no key; write a fraction with a point, as 1.5, and a list in brackets, as [1, 5]"
	case strings.ContainsFunc(line, oddSpace):
		return oddSpaceHint
	}
	return fmt.Sprintf("%s has no = after its key; write name = value, or start a comment with #", shown(line))
}

func trailingHint(text string) string {
	switch text = strings.TrimRight(text, " \t"); {
	case text == "," || text == ";":
		return fmt.Sprintf("this line ends with a stray %q; delete it", text)
	case strings.IndexFunc(text, oddSpace) == 0:
		return oddSpaceHint
	}
	return fmt.Sprintf(`%s is left over at the end of the line; give each key its own line, put a list in [ ], and write a quote inside text as \"`, shown(text))
}

func twiceHint(name string, old *Node) string {
	if old.IsTable() && len(old.Keys) > 0 {
		return fmt.Sprintf("%s is defined twice, first as a table at line %d; keep one, or gather their keys in one place",
			shown(name), old.Place.Line)
	}
	return fmt.Sprintf("%s is defined twice, first at line %d; keep one, or rename the other", shown(name), old.Place.Line)
}

// againHint is for a key that comes twice. rest starts with its second value. A form to fill in has empty ones.
func againHint(name string, old *Node, rest string) string {
	if old.Value == `""` || old.Value == `"""`+"\n"+`"""` {
		return fmt.Sprintf("%s is defined twice, and is still empty at line %d; fill in that line, and delete this one", shown(name), old.Place.Line)
	} else if line, _, _ := strings.Cut(rest, "\n"); strings.TrimSpace(line) == `""` && !old.IsTable() {
		return fmt.Sprintf("%s is defined twice, and is empty here; move line %d to this place", shown(name), old.Place.Line)
	}
	return twiceHint(name, old)
}

func closedHint(name string, old *Node, keys []string) string {
	if old.IsTable() {
		return fmt.Sprintf("%s is defined twice, first in { } at line %d; add the key between those braces", shown(name), old.Place.Line)
	}
	return fmt.Sprintf("%s has a value at line %d, so it cannot hold keys too; keep one, or if the dot is part of the name, put it in quotes: %s",
		shown(name), old.Place.Line, quote(short(strings.Join(keys, "."))))
}
