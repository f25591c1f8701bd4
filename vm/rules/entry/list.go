package entry

import (
	"cmp"
	"fmt"
	"strings"

	"lanista/vm/state"
)

const (
	longestName = 6   // words; a longer phrase is not looked up
	longestList = 100 // items; those of a longer list are taken as they are typed, since each look-up is slow
)

// splitList cuts a typed list at commas, semicolons, plus signs and spaces, but not inside the name of a row.
func (n Names) splitList(text string) (items state.List) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;+", r) }) {
		for words := strings.Fields(part); len(words) > 0; {
			length := min(len(words), longestName)
			for length > 1 && (len(items) >= longestList || !n.isRow(strings.Join(words[:length], " "))) {
				length--
			}
			items, words = append(items, strings.Join(words[:length], " ")), words[length:]
		}
	}
	return items
}

func (n Names) isRow(typed string) bool {
	if _, text := Scalar(strings.ReplaceAll(typed, " ", "")).(string); !text {
		return false // "1 2" is not the row 12
	}
	row, ambiguous := n.Meaning(typed, "", n.rows)
	return row != "" || ambiguous != nil
}

// items reads each item of a list as a number, as the row of a table that it names, or else as it is.
func (n Names) items(typed state.List) (state.Value, error) {
	var failed error
	count := 0
	list := state.Map(append(state.List{}, typed...), func(item state.Value) state.Value {
		v := Scalar(fmt.Sprint(item))
		text, isText := v.(string)
		if count++; !isText || count > longestList {
			return v
		}
		row, err := n.Meaning(text, "", n.rows)
		failed = cmp.Or(failed, err)
		return cmp.Or(row, text)
	})
	return list, failed
}
