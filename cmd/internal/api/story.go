package api

import (
	"regexp"
	"slices"
	"strconv"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// A line of the story is words, or else dice.
type line struct {
	Style story.Style `json:"style"`
	At    int         `json:"at"` // its entry's place among the viewer's; a place in the log would count the secrets
	Depth int         `json:"depth,omitempty"`
	Parts []part      `json:"parts,omitempty"`
	Rolls []roll      `json:"rolls,omitempty"`
}

// A part is a stretch of a line.
type part struct {
	Text   string `json:"text"`
	Number *int   `json:"number,omitempty"` // if it shows one that the rules came to
}

// A roll is dice as they fell, or a lot as it was drawn.
type roll struct {
	Who   string `json:"who,omitempty"` // an ID
	Name  string `json:"name,omitempty"`
	Label string `json:"label"`
	Dice  string `json:"dice,omitempty"`
	Faces []int  `json:"faces,omitempty"`
	Value string `json:"value"`
}

const diceStyle story.Style = "dice"

func audible(act vm.Act) bool {
	return act.Kind != vm.Used && act.Kind != vm.Changed && act.Kind != vm.Answered
}

// narrate tells a viewer's entries from one on, with the dice among them.
func narrate(teller *story.Teller, opening []story.Line, acts []vm.Act, from int) []line {
	lines := worded([]line{}, teller.Words, opening, -1)
	for at := from; at < len(acts); at++ {
		act := &acts[at]
		if act.Kind != vm.Rolled && act.Kind != vm.Drew {
			lines = worded(lines, teller.Words, teller.Tell(acts[at:at+1]), at)
			continue
		}
		lines = worded(lines, teller.Words, teller.Owed(), at)
		if len(lines) == 0 || lines[len(lines)-1].Style != diceStyle || acts[lines[len(lines)-1].At].Hook != act.Hook {
			lines = append(lines, line{Style: diceStyle, At: at, Depth: act.Depth})
		}
		last := &lines[len(lines)-1]
		last.Rolls = append(last.Rolls, newRoll(teller.Words, act))
	}
	return lines
}

func worded(lines []line, words *lang.Catalog, told []story.Line, at int) []line {
	for _, l := range told {
		parts := []part{{Text: l.Text}}
		if at >= 0 && (l.Style == story.Event || l.Style == story.Private) {
			parts = split(words, l)
		}
		lines = append(lines, line{Style: l.Style, At: at, Depth: l.Depth, Parts: parts})
	}
	return lines
}

var numeral = regexp.MustCompile(`[-+]?\b\d+\b`)

// split parts a line at each number that is among its values, alone or in a list of terms.
func split(words *lang.Catalog, l story.Line) []part {
	var parts []part
	for _, p := range words.Parts(l.Message, l.Values) {
		from := 0
		for _, span := range numeral.FindAllStringIndex(p.Text, -1) {
			text := p.Text[span[0]:span[1]]
			if n, err := strconv.Atoi(text); err == nil && holds(l.Values.Get(p.Key), n) {
				parts, from = append(parts, part{Text: p.Text[from:span[0]]}, part{text, &n}), span[1]
			}
		}
		parts = append(parts, part{Text: p.Text[from:]})
	}
	return slices.DeleteFunc(parts, func(p part) bool { return p.Text == "" })
}

func holds(v state.Value, n int) (found bool) {
	state.Map(v, func(leaf state.Value) state.Value {
		found = found || leaf == n
		return leaf
	})
	return found
}

func newRoll(words *lang.Catalog, act *vm.Act) roll {
	r := roll{Label: story.Label(words, "roll."+act.Label, act.Label), Faces: act.Faces, Value: story.Value(words, act.Value)}
	if act.Who.Piece != state.Game {
		r.Who, r.Name = act.Who.ID, story.Value(words, act.Who)
	}
	if act.Dice != nil {
		r.Dice = act.Dice.String()
	}
	return r
}
