package formula

import (
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

// Tokens returns where each word, number, text and mark of a sound formula begins and ends, in bytes.
func Tokens(text string) [][2]int {
	var offsets []int // of each character, which is what expr counts
	for at := range text + " " {
		offsets = append(offsets, at)
	}
	tokens, _ := lexer.Lex(file.NewSource(text))
	var spans [][2]int
	for _, t := range tokens {
		if t.Kind != lexer.EOF {
			spans = append(spans, [2]int{offsets[t.From], offsets[t.To]})
		}
	}
	return spans
}
