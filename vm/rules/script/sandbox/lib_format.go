package sandbox

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A directive is one of C's, such as %-5.2f. Its precision includes the point.
type directive struct{ flags, width, precision, verb string }

var directivePattern = regexp.MustCompile(`^%([-+ #0]{0,5})(\d{0,2})(\.\d{0,2})?([cdiouxXeEfgGqs])`)

// The stock format is Go's: it shows addresses, pads to any width, and writes its complaints into the text.
func stringFormat(b *Box) int {
	const directiveSteps = 20
	var out strings.Builder
	rest, arg := b.textArg(1), 1
	for rest != "" {
		plain, _, _ := strings.Cut(rest, "%")
		switch {
		case plain != "":
			out.WriteString(plain)
			rest = rest[len(plain):]
		case strings.HasPrefix(rest, "%%"):
			b.Charge(1)
			out.WriteByte('%')
			rest = rest[2:]
		default:
			b.Charge(directiveSteps)
			match := directivePattern.FindStringSubmatch(rest[:min(len(rest), len("%-+ #099.99f"))])
			if match == nil {
				b.failf("string.format can't read %q; write %%d, %%s, %%.2f or the like, and %%%% for a percent sign", clip(rest))
			}
			arg++
			out.WriteString(b.formatArg(directive{match[1], match[2], match[3], match[4]}, arg))
			rest = rest[len(match[0]):]
		}
		b.checkText(out.Len())
	}
	b.allocateText(out.Len())
	return b.give(lua.LString(out.String()))
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (b *Box) formatArg(d directive, arg int) string {
	switch d.verb {
	case "s":
		text := b.textArg(arg)
		if d.precision != "" {
			most, _ := strconv.Atoi("0" + d.precision[1:])
			text = text[:min(most, len(text))]
		}
		return d.pad(text)
	case "q":
		return `"` + quoter.Replace(b.textArg(arg)) + `"`
	case "c":
		return d.pad(string([]byte{byte(b.intArg(arg))}))
	case "e", "E", "f", "g", "G":
		return d.float(b.numberArg(arg))
	}
	n := b.numberArg(arg)
	if math.IsNaN(n) || math.Abs(n) >= 1<<63 {
		b.failf("%s can't be shown as a whole number; use %%g", formatNumber(n))
	}
	return d.whole(int64(n))
}

// pad counts bytes, where fmt would count letters.
func (d directive) pad(text string) string {
	width, _ := strconv.Atoi("0" + d.width)
	padding := strings.Repeat(" ", max(width-len(text), 0))
	if strings.Contains(d.flags, "-") {
		return text + padding
	}
	return padding + text
}

func (d directive) whole(n int64) string {
	if d.verb == "d" || d.verb == "i" {
		return fmt.Sprintf("%"+d.flags+d.width+d.precision+"d", n)
	}
	flags := strings.Map(func(flag rune) rune {
		if flag == '+' || flag == ' ' || flag == '#' && n == 0 {
			return -1
		}
		return flag
	}, d.flags)
	return fmt.Sprintf("%"+flags+d.width+d.precision+strings.Replace(d.verb, "u", "d", 1), uint64(n))
}

func (d directive) float(n float64) string {
	if n == 0 {
		n = 0 // drops the sign
	}
	if !math.IsInf(n, 0) && !math.IsNaN(n) {
		return fmt.Sprintf("%"+d.flags+d.width+cmp.Or(d.precision, ".6")+d.verb, n)
	}
	text := formatNumber(n)
	if n > 0 && strings.Contains(d.flags, "+") {
		text = "+" + text
	}
	if d.verb == "E" || d.verb == "G" {
		text = strings.ToUpper(text)
	}
	return d.pad(text)
}
