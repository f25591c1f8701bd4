package suite

import (
	"slices"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/rules/ruleset"
)

const mostBehind = 8 // lines, where it is known what changed

// Likeliest returns the values behind a difference that a variant or --set gave, each below the sums that it is part of; or else all.
func Likeliest(d *transcript.Difference, rules *ruleset.Ruleset) []story.Line {
	if d.Behind == nil {
		return nil
	}
	lines := story.Brief(d.Behind, d.Game.Layout)
	var kept []story.Line
	within := 0 // the indent of the line last kept
	for _, line := range slices.Backward(lines) {
		file := strings.TrimSuffix(strings.TrimRight(line.Where, "0123456789"), ":")
		indent := len(line.Text) - len(strings.TrimLeft(line.Text, " "))
		if indent < within || file == ruleset.SetPlace.File || slices.ContainsFunc(rules.Variants(), func(l *ruleset.Layer) bool { return l.Home.Holds(file) }) {
			kept, within = append(kept, line), indent
		}
	}
	if slices.Reverse(kept); kept == nil {
		return lines
	}
	// A sum that is cut short starts at its own line, and not among its terms.
	start := max(len(kept)-mostBehind, 0)
	for start > 0 && strings.HasPrefix(kept[start].Text, " ") {
		start--
	}
	return kept[start:]
}
