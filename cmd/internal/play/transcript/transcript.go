// Package transcript reads, writes and replays the text that is a golden test, a saved game and a replay at once.
package transcript

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// Format is the newest version of transcripts that this program reads.
const Format = 1

// Limits on a file, beside its size.
const (
	MaxLines  = 600_000
	mostFault = 20 // past so many, this is surely some other kind of file
)

// A role is what a line is for.
type role int

const (
	head role = iota
	input
	outcome
	typed // a test's own line, which an update never touches
)

// A form is how the lines of one verb are written.
type form struct {
	role         role
	fewest, most int // values
	pairs        bool
	example      string
}

const many = 1 << 20

var forms = map[string]form{
	"lanista": {head, 1, 1, false, "lanista 1"},
	"rules":   {head, 1, 1, true, "rules NAME mode=MODE OPTION=VALUE"},
	"seed":    {head, 1, 1, true, "seed 42"},
	"enter":   {head, 0, 1, true, `enter KIND name="Full Name" FIELD=VALUE`},
	"human":   {head, 1, many, false, "human NAME"},
	"player":  {head, 2, 2, true, "player NAME WHO"},
	"dice":    {head, 1, 1, false, "dice ask"},
	"roster":  {head, 1, 1, true, "roster FILE event=ID"},
	"given":   {typed, 0, 0, true, "given NAME.FIELD = VALUE"},
	"expect":  {typed, 0, many, true, "expect EVENT KEY=VALUE, or expect NAME.FIELD = VALUE"},
	"roll":    {input, 2, many, true, "roll NAME LABEL FACE... dice=DICE"},
	"lot":     {input, 3, 3, true, "lot NAME LABEL ITEM of=[ITEM, ...] weights=[WEIGHT, ...]"},
	"answer":  {input, 3, 3, true, "answer NAME QUESTION CHOICE of=[CHOICE, ...]"},
	"event":   {outcome, 1, 1, true, "event MESSAGE KEY=VALUE"},
	"secret":  {outcome, 2, 2, true, "secret [NAME] MESSAGE KEY=VALUE"},
	"set":     {outcome, 0, 0, true, "set NAME.FIELD = VALUE"},
	"round":   {outcome, 1, 1, false, "round 1"},
	"begin":   {outcome, 1, many, false, "begin MODE NAME..."},
	"result":  {outcome, 1, many, false, "result win NAME, or result draw"},
	"changed": {head, 0, 0, false, "changed"},
	"paused":  {head, 0, 0, true, "paused after=ROUND, or paused in=ROUND"},
}

// Seats says who was at the table, so that a saved game resumes as it was played.
type Seats struct {
	Humans  []string
	Players entry.Players // who chooses where no person does; the ruleset's bots may be left out
	AskDice bool
	Roster  Roster
}

// A Transcript is a file that has been read.
type Transcript struct {
	Name  string // the file, as errors show it
	Lines []Line
	Seats

	Rules        string // a bundled name, or a path from the file's own folder
	RulesPlace   fault.Place
	Mode         string
	Sets         []string // as for --set
	Seed, Number uint64
	Rows         []entry.Row
	Paused       bool // it was saved before the end

	after  int      // the round that it had just finished when it was paused, if it had
	placed bool     // its paused line says whether it had
	marks  []int    // how many inputs and outcomes came before each change of the rules
	count  int      // of its inputs and outcomes
	unset  []string // the Sets that today's rules do not take

	below []string // the comments after the last line
}

// Read reads a transcript from a file.
func Read(store textfile.Store, path string) (*Transcript, error) {
	text, err := textfile.Read(store, path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse reads a transcript. name is the file as errors show it.
func Parse(name, text string) (*Transcript, error) {
	t := &Transcript{Name: name}
	count := strings.Count(text, "\n")
	if count > MaxLines {
		return nil, t.at(0).Say("ui.saved.long", "most", MaxLines)
	}
	t.Lines = make([]Line, 0, count+1)
	var faults fault.List
	number := 0
	for raw := range strings.Lines(text) {
		number++
		raw = strings.TrimSuffix(raw, "\n")
		if trimmed := strings.TrimSpace(raw); trimmed == "" || trimmed[0] == '#' {
			t.below = append(t.below, raw)
			continue
		}
		faults.Add(t.at(number).Wrap(t.add(raw, number)))
		if len(faults) >= mostFault || len(t.Lines) == 0 {
			return nil, faults.Err()
		}
	}
	if len(t.Lines) == 0 {
		faults.Say(t.at(1), "ui.saved.empty", "format", Format)
	}
	return t, faults.Err()
}

func (t *Transcript) at(line int) fault.Place { return fault.Place{File: t.Name, Line: line} }

func (t *Transcript) add(raw string, number int) error {
	line, err := scanLine(raw)
	if len(t.Lines) == 0 && (err != nil || line.Verb != "lanista") {
		return fault.Say("ui.saved.other", "format", Format)
	} else if err != nil {
		return err
	}
	form, known := forms[line.Verb]
	if !known {
		return fault.Say("ui.saved.verb", "word", line.Verb, "hint", fault.Typed(slices.Sorted(maps.Keys(forms))...).Hint(line.Verb))
	}
	n, pairs := len(line.Words), len(line.Pairs.Keys)
	if n < form.fewest || n > form.most || !form.pairs && pairs > 0 || form.role != head && n+pairs == 0 || line.Verb == "enter" && n+pairs == 0 {
		return fault.Say("ui.saved.line", "example", form.example)
	}
	line.Number, line.Above, line.role = number, t.below, form.role
	if err := cmp.Or(t.readHead(line), line.readChances()); err != nil {
		return err
	}
	if form.role == input || form.role == outcome {
		t.count++
	}
	t.Lines, t.below = append(t.Lines, line), nil
	return nil
}

func (t *Transcript) readHead(line Line) error {
	switch line.Verb {
	case "lanista":
		return checkFormat(line.word(0))
	case "rules":
		return t.readRules(line)
	case "seed":
		t.Seed = ParseSeed(line.word(0))
		if number := line.Pairs.Get("game"); number != nil {
			t.Number = ParseSeed(text(number))
		}
	case "enter":
		cells := state.Map(line.Pairs, func(v state.Value) state.Value { return text(v) })
		t.Rows = append(t.Rows, entry.Row{Kind: line.word(0), Cells: cells.(*state.Record), Place: t.at(line.Number)})
	case "human":
		for i := range line.Words {
			t.Humans = append(t.Humans, line.word(i))
		}
	case "player":
		t.Players = append(t.Players, readPlayer(line))
	case "dice":
		t.AskDice = strings.EqualFold(line.word(0), "ask")
	case "roster":
		return t.Roster.read(line)
	case "paused":
		after, _ := literal(text(cmp.Or[state.Value](line.Pairs.Get("after"), bare("0")))).(int)
		t.Paused, t.after, t.placed = true, after, line.Pairs.Keys != nil
	case "changed":
		t.marks = append(t.marks, t.count)
	}
	return nil
}

func checkFormat(text string) error {
	switch version, _ := strconv.Atoi(text); {
	case version > Format:
		return fault.Say("ui.saved.newer", "version", version, "format", Format)
	case version < 1:
		return fault.Say("ui.saved.format", "version", text, "example", fmt.Sprint("lanista ", Format))
	}
	return nil
}

func (t *Transcript) readRules(line Line) error {
	if t.Rules != "" {
		return fault.Say("ui.saved.rules_twice")
	}
	t.Rules, t.RulesPlace = line.word(0), t.at(line.Number)
	for key, v := range line.Pairs.All {
		if strings.EqualFold(key, "mode") {
			t.Mode = text(v)
		} else if w, ok := v.(word); ok {
			t.Sets = append(t.Sets, key+"="+w.text)
		} else {
			t.Sets = append(t.Sets, key+"="+state.Format(state.Map(v, func(v state.Value) state.Value { return literal(text(v)) })))
		}
	}
	return nil
}

// ParseSeed reads a seed. Any text will do, so that a word can be one.
func ParseSeed(text string) uint64 {
	if seed, err := strconv.ParseUint(text, 10, 64); err == nil {
		return seed
	}
	return dice.Label(text)
}

// with returns the lines that have any of the roles.
func (t *Transcript) with(roles ...role) []Line {
	wanted := 0 // they are counted first, since growing a list of lines copies it many times
	for i := range t.Lines {
		if slices.Contains(roles, t.Lines[i].role) {
			wanted++
		}
	}
	lines := make([]Line, 0, wanted)
	for i := range t.Lines {
		if slices.Contains(roles, t.Lines[i].role) {
			lines = append(lines, t.Lines[i])
		}
	}
	return lines
}

func (t *Transcript) has(verb string) bool {
	return slices.ContainsFunc(t.Lines, func(line Line) bool { return line.Verb == verb })
}

// Recording reports whether the file holds outcomes, and not only what a typed test expects.
func (t *Transcript) Recording() bool {
	return t.Paused || slices.ContainsFunc(t.Lines, func(line Line) bool { return line.role == outcome })
}

// lastRound returns the number of the outermost game's last round, or 0, and how many inner games are open after it.
func lastRound(lines []Line) (round, depth int) {
	for i := range lines {
		switch line := &lines[i]; {
		case line.Verb == "begin":
			depth++
		case line.Verb == "result":
			depth--
		case line.Verb == "round" && depth == 0:
			round, _ = strconv.Atoi(line.word(0))
		}
	}
	return round, depth
}

// Typed reports whether the file has expect lines.
func (t *Transcript) Typed() bool { return t.has("expect") }
