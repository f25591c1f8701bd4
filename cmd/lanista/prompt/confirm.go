package prompt

import (
	"io"
	"strings"

	"lanista/cmd/internal/play/session"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/lang"
)

// Confirm asks a question, and reports whether the answer is yes, or its start, in the game's language or in English.
func Confirm(game *session.Session, in io.Reader, out *screen.Screen, question string) bool {
	yes := game.Words.Text("ui.yes", nil)
	out.Line(screen.Strong, "%s (%s/%s)", game.Words.Text(question, nil), yes, game.Words.Text("ui.no", nil))
	var line []byte
	// A byte at a time, since the lines after this one are the game's.
	for b := []byte{0}; b[0] != '\n' && len(line) < 100; line = append(line, b[0]) {
		if _, err := io.ReadFull(in, b); err != nil {
			break
		}
	}
	typed := lang.Fold(strings.Trim(string(line), "\uFEFF \t\r\n"))
	return typed != "" && (strings.HasPrefix(lang.Fold(yes), typed) || strings.HasPrefix("yes", typed))
}
