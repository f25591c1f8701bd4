package worded

import (
	"regexp"
	"slices"
	"strconv"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// A Page is what the browser shows of a game.
type Page struct {
	Scene   *Scene    `json:"scene,omitempty"` // nil for a game that is shown as recorded
	Story   []Passage `json:"story"`
	Earlier bool      `json:"earlier,omitempty"` // the story has more before this
	Bracket *Bracket  `json:"bracket,omitempty"`
}

// A Passage is a line of the story, cut up so that its numbers can be pointed at; or else the dice between two lines.
type Passage struct {
	Style story.Style `json:"style"`
	At    int         `json:"at"` // its act's place among the viewer's; a place in the log would count the secrets
	Depth int         `json:"depth,omitempty"`
	Parts []Part      `json:"parts,omitempty"`
	Rolls []Roll      `json:"rolls,omitempty"`
}

// A Part is a stretch of a line.
type Part struct {
	Text   string `json:"text"`
	Number *int   `json:"number,omitempty"` // if it shows one of its event's whole numbers: which, counted from 0
}

// A Roll is dice as they fell, or a lot as it was drawn.
type Roll struct {
	Who   string `json:"who,omitempty"` // an ID
	Name  string `json:"name,omitempty"`
	Label string `json:"label"`
	Dice  string `json:"dice,omitempty"`
	Faces []int  `json:"faces,omitempty"`
	Value string `json:"value"`
}

const diceStyle story.Style = "dice"

// recent is how many acts of a long story are told, unless the whole is asked for.
const recent = 400

// Page returns the game as it stands.
func (g Game) Page(whole bool) Page { return g.PageOf(g.View.Acts, whole) }

// PageOf is Page with a story that has got only so far. told are the first of the same viewer's acts.
func (g Game) PageOf(told []vm.Act, whole bool) Page {
	from := len(told)
	for count := 0; from > 0 && (count < recent || whole); from-- {
		if Audible(told[from-1]) {
			count++
		}
	}
	page := Page{Story: []Passage{}, Earlier: slices.ContainsFunc(told[:from], Audible), Bracket: g.bracket(told, false)}
	if !page.Earlier {
		page.Story = addWords(page.Story, g.Words, g.Opening(), -1)
	}
	page.Story = g.narrate(page.Story, told, from)
	if !g.recorded() {
		page.Scene = new(g.Scene())
	}
	return page
}

// Audible reports whether an act is one that a page's story tells.
func Audible(act vm.Act) bool {
	return act.Kind != vm.Used && act.Kind != vm.Changed && act.Kind != vm.Answered
}

// narrate adds the acts from one on, with the dice among them.
func (g Game) narrate(lines []Passage, acts []vm.Act, from int) []Passage {
	g.Explain = false // a page explains a number when it is pointed at
	teller := g.Teller()
	for at := from; at < len(acts); at++ {
		act := &acts[at]
		if act.Kind != vm.Rolled && act.Kind != vm.Drew {
			lines = addWords(lines, teller.Words, teller.Tell(acts[at:at+1]), at)
			continue
		}
		lines = addWords(lines, teller.Words, teller.Owed(), at)
		if len(lines) == 0 || lines[len(lines)-1].Style != diceStyle || acts[lines[len(lines)-1].At].Hook != act.Hook {
			lines = append(lines, Passage{Style: diceStyle, At: at, Depth: act.Depth})
		}
		last := &lines[len(lines)-1]
		last.Rolls = append(last.Rolls, newRoll(teller.Words, act))
	}
	return lines
}

func addWords(lines []Passage, words *lang.Catalog, told []story.Line, at int) []Passage {
	for _, l := range told {
		parts := []Part{{Text: l.Text}}
		if at >= 0 && (l.Style == story.Event || l.Style == story.Private) {
			parts = split(words, l)
		}
		lines = append(lines, Passage{Style: l.Style, At: at, Depth: l.Depth, Parts: parts})
	}
	return lines
}

var numeral = regexp.MustCompile(`[-+]?\b\d+\b`)

// split parts a line at each number that is among its values, alone or in a list of terms.
func split(words *lang.Catalog, l story.Line) []Part {
	var parts []Part
	for _, p := range words.Parts(l.Message, l.Values) {
		from, told := 0, 0
		before, numbers := numbersAt(l.Values, p.Key)
		for _, span := range numeral.FindAllStringIndex(p.Text, -1) {
			text := p.Text[span[0]:span[1]]
			n, err := strconv.Atoi(text)
			if i := slices.Index(numbers[told:], n); err == nil && i >= 0 {
				parts = append(parts, Part{Text: p.Text[from:span[0]]}, Part{text, new(before + told + i)})
				from, told = span[1], told+i+1
			}
		}
		parts = append(parts, Part{Text: p.Text[from:]})
	}
	return slices.DeleteFunc(parts, func(p Part) bool { return p.Text == "" })
}

// numbersAt returns the whole numbers in one of an event's values, and how many the values before it have.
func numbersAt(values *state.Record, key string) (before int, numbers []int) {
	for name, v := range values.All {
		before, numbers = before+len(numbers), nil
		state.Map(v, func(leaf state.Value) state.Value {
			if n, ok := leaf.(int); ok {
				numbers = append(numbers, n)
			}
			return leaf
		})
		if name == key {
			return before, numbers
		}
	}
	return 0, nil
}

func newRoll(words *lang.Catalog, act *vm.Act) Roll {
	r := Roll{Label: story.Label(words, "roll."+act.Label, act.Label), Faces: act.Faces, Value: story.Value(words, act.Value)}
	if act.Who.Piece != state.Game {
		r.Who, r.Name = act.Who.ID, story.Value(words, act.Who)
	}
	if act.Dice != nil {
		r.Dice = act.Dice.String()
	}
	return r
}
