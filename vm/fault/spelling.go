package fault

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	mostListed   = 12
	mostCompared = 3000 // each of as many slips would be held against each name
	longestName  = 80   // no slip of the fingers is longer, and distance costs the square
)

// Nearest returns the known name that name is most likely a slip for, or "".
func Nearest(name string, known []string) string {
	typed := []rune(strings.ToLower(name))
	if len(typed) > longestName || len(known) > mostCompared {
		return ""
	}
	best, least := "", min(max(len(typed)/3, 1), 3)+1
	for _, candidate := range known {
		if gap := utf8.RuneCountInString(candidate) - len(typed); max(gap, -gap) >= least {
			continue
		}
		if d := distance(typed, []rune(strings.ToLower(candidate)), least); d < least {
			best, least = candidate, d
		}
	}
	return best
}

// Hint ends an error about an unknown name: the nearest spelling, or else the names to choose from.
func Hint(name string, known []string) string {
	switch near := Nearest(name, known); {
	case near != "":
		return fmt.Sprintf("did you mean %q?", near)
	case len(known) == 0:
		return "there are none"
	case len(known) > mostListed:
		return "use one of " + strings.Join(known[:mostListed], ", ") + ", ..."
	}
	return "use one of " + strings.Join(known, ", ")
}

// Hint is the function Hint for a player or a referee, who reads the names in their own language.
func (n Names) Hint(typed string) error {
	switch near := Nearest(typed, n.IDs); {
	case near != "":
		return Say("ui.fault.near", "name", Names{Prefix: n.Prefix, IDs: []string{near}})
	case len(n.IDs) == 0:
		return Say("ui.fault.none")
	case len(n.IDs) > mostListed:
		n.IDs = append(n.IDs[:mostListed:mostListed], "...")
	}
	return Say("ui.fault.use", "names", n)
}

// distance counts the letters added, dropped, changed or swapped between a and b. It gives up at most.
func distance(a, b []rune, most int) int {
	cells := make([]int, 3*(len(b)+1))
	before, above, row := cells[:len(b)+1], cells[len(b)+1:2*len(b)+2], cells[2*len(b)+2:]
	for j := range row {
		row[j] = j
	}
	for i := range a {
		before, above, row = above, row, before
		row[0] = i + 1
		for j := range b {
			changed := above[j]
			if a[i] != b[j] {
				changed++
			}
			row[j+1] = min(changed, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
		if min(slices.Min(row), slices.Min(above)+1) >= most {
			return most
		}
	}
	return row[len(b)]
}
