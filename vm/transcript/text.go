package transcript

import "strings"

// Text returns the transcript as it was read.
func (t *Transcript) Text() string {
	var lines []string
	for _, line := range t.Lines {
		lines = append(append(lines, line.Above...), line.Raw)
	}
	return strings.Join(append(lines, t.below...), "\n") + "\n"
}

// Continues reports whether text is the game that old is, as far on or further, with all its comments.
func Continues(text, old string) bool {
	past, paused := strings.CutSuffix(old, "\npaused\n")
	return text == old || paused && strings.HasPrefix(text, past+"\n")
}
