package mutate

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"lanista/vm/dice"
	"lanista/vm/state"
)

// tokensShown is how much of a formula or a line is shown on each side of a change.
const tokensShown = 6

// respell yields each change to one token of a text: as it is shown, amid the text from from to to, and the whole new text.
// unequal is how the language writes "is not".
func respell(text string, token [2]int, from, to int, unequal string) iter.Seq2[string, func() string] {
	return func(yield func(string, func() string) bool) {
		old := text[token[0]:token[1]]
		for _, other := range otherTokens(old, unequal) {
			shown := text[from:token[0]] + arrow(old, other) + text[token[1]:to]
			if strings.HasPrefix(other, "-") {
				other = "(" + other + ")" // after another minus it would start a comment
			}
			if !yield(oneLine(shown), func() string { return text[:token[0]] + other + text[token[1]:] }) {
				return
			}
		}
	}
}

func arrow(old, other string) string { return "{" + old + " -> " + other + "}" }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var opposites = map[string]string{
	"<": "<=", "<=": "<", ">": ">=", ">=": ">", "~=": "==", "!=": "==", "true": "false", "false": "true",
}

func otherTokens(token, unequal string) []string {
	var others []string
	switch first := token[0]; {
	case token == "==":
		return []string{unequal}
	case opposites[token] != "":
		return []string{opposites[token]}
	case first == '"' || first == '\'':
		for _, other := range otherDice(token[1 : len(token)-1]) {
			others = append(others, string(first)+other+string(first))
		}
	case first == '.' || '0' <= first && first <= '9':
		for _, other := range otherNumbers(number(token)) {
			others = append(others, fmt.Sprint(other))
		}
	}
	return others
}

// number reads a numeral of either language. It returns nil for a mark such as "..".
func number(token string) state.Value {
	token = strings.ReplaceAll(token, "_", "")
	if x, err := strconv.ParseFloat(token, 64); err == nil {
		v, _ := state.Number(x)
		return v
	} else if n, err := strconv.ParseInt(token, 0, 0); err == nil {
		return int(n)
	}
	return nil
}

func otherNumbers(v state.Value) []state.Value {
	switch v := v.(type) {
	case int:
		return []state.Value{v + 1, v - 1}
	case float64:
		// By way of 15 digits, so that 0.1 + 1 reads as 1.1.
		return []state.Value{number(fmt.Sprintf("%.15g", v+1)), number(fmt.Sprintf("%.15g", v-1))}
	}
	return nil
}

var sides = regexp.MustCompile(`[dD]\d+`)

// otherDice gives the first die a side more and a side fewer, or else adds 1. For what is not dice it returns nil.
func otherDice(text string) []string {
	if _, err := dice.Parse(text); err != nil || !strings.ContainsAny(text, "dD") {
		return nil
	}
	at := sides.FindStringIndex(text)
	if at == nil {
		return []string{text + "+1"}
	}
	var others []string
	for _, n := range otherNumbers(number(text[at[0]+1 : at[1]])) {
		others = append(others, fmt.Sprint(text[:at[0]+1], n, text[at[1]:]))
	}
	return others
}
