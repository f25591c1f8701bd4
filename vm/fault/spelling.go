package fault

import (
	"fmt"
	"strings"
)

const (
	mostListed  = 12
	longestName = 80 // no slip of the fingers is longer, and distance costs the square
)

// Nearest returns the known name that name is most likely a slip for, or "".
func Nearest(name string, known []string) string {
	typed := []rune(strings.ToLower(name))
	if len(typed) > longestName {
		return ""
	}
	best, least := "", min(max(len(typed)/3, 1), 3)+1
	for _, candidate := range known {
		if len(candidate) > 4*longestName {
			continue
		}
		if d := distance(typed, []rune(strings.ToLower(candidate))); d < least {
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

// distance counts the letters added, dropped, changed or swapped between a and b.
func distance(a, b []rune) int {
	before, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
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
	}
	return row[len(b)]
}
