package hex

import (
	"strconv"
	"strings"
)

// Far bounds the columns and rows that Parse reads, either side of zero.
const Far = 10_000

// Offset returns h's column and row on a printed map, from 0 at the top left.
// Odd columns (B, D, ...) are drawn half a hex lower than even ones.
func (h Hex) Offset() (col, row int) { return h.Q, h.R + h.Q>>1 }

// FromOffset is the inverse of Offset.
func FromOffset(col, row int) Hex { return Hex{col, row - col>>1} }

// Near reports whether h is within Far, so that its label can be read back.
func (h Hex) Near() bool {
	col, row := h.Offset()
	return -Far <= col && col <= Far && -Far <= row && row <= Far
}

// String returns h's label: A1 at the top left, and AA after Z.
// Above row 1 come A0 and A-1; left of column A come _A and _B.
func (h Hex) String() string {
	col, row := h.Offset()
	sign, n, letters := "", col+1, ""
	if col < 0 {
		sign, n = "_", -col
	}
	for ; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return sign + letters + strconv.Itoa(row+1)
}

// Parse reads a label, in any letter case.
func Parse(label string) (Hex, bool) {
	rest, left := strings.CutPrefix(strings.TrimSpace(label), "_")
	n := 0
	for ; rest != "" && n <= Far; rest = rest[1:] {
		letter := rest[0] | ('a' - 'A')
		if letter < 'a' || letter > 'z' {
			break
		}
		n = n*26 + int(letter-'a') + 1
	}
	row, err := strconv.ParseInt(rest, 10, 32)
	if n == 0 || err != nil || rest[0] == '+' {
		return Hex{}, false
	}
	col := n - 1
	if left {
		col = -n
	}
	if h := FromOffset(col, int(row)-1); h.Near() {
		return h, true
	}
	return Hex{}, false
}
