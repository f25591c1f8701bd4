package transcript

import (
	"regexp"
	"strings"
)

// Text returns the transcript as it was read.
func (t *Transcript) Text() string {
	var lines []string
	for _, line := range t.Lines {
		lines = append(append(lines, line.Above...), line.Raw)
	}
	return strings.Join(append(lines, t.below...), "\n") + "\n"
}

var pausedLine = regexp.MustCompile(`(?m)^paused( \w+=\w+)*\n\z`)

// Continues reports whether text is the game that old is, as far on or further, with all its comments.
func Continues(text, old string) bool {
	past := pausedLine.ReplaceAllString(old, "")
	return text == old || past != old && past != "" && strings.HasPrefix(text, past)
}
