package story

import (
	"fmt"
	"strings"

	"lanista/vm"
	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// An explainer sets out dice, answers, changes and uses in the rules' own names, with their files and lines.
type explainer struct {
	brief bool            // only what stands in a file, and each thing once
	seen  map[string]bool // the uses set out in this hook, whose terms need no repeating
	act   *vm.Act
	ids   IDs
	lines []Line
}

// IDs knows what each piece is called in the rules. A view does.
type IDs interface{ ID(state.Piece) string }

// Brief returns the dice and the rule values among some acts, each once.
func Brief(acts []vm.Act, ids IDs) (lines []Line) {
	e := &explainer{brief: true}
	for i := range acts {
		lines = append(lines, e.details(&acts[i], ids)...)
	}
	return lines
}

func (e *explainer) details(act *vm.Act, ids IDs) []Line {
	if e.seen == nil || !e.brief && e.act.Hook != act.Hook {
		e.seen = map[string]bool{}
	}
	e.act, e.ids, e.lines = act, ids, nil
	who, value := act.Who.ID, e.format(act.Value)
	switch act.Kind {
	case vm.Rolled:
		if len(act.Faces) != 1 || act.Faces[0] != act.Value {
			value = fmt.Sprint(act.Faces, " = ", value)
		}
		e.add(0, act.Place.String(), "roll %s %s: %s = %s", who, act.Label, act.Dice, value)
	case vm.Drew, vm.Answered:
		e.add(0, act.Place.String(), "%s %s %s: %s", act.Kind, who, act.Label, value)
	case vm.Changed:
		e.add(0, act.Place.String(), "set %s.%s = %s", who, act.Label, value)
	case vm.Used:
		e.use(*act.Use, 0)
	}
	return e.lines
}

func (e *explainer) add(indent int, where, format string, args ...any) {
	text := strings.Repeat("  ", indent) + fmt.Sprintf(format, args...)
	e.lines = append(e.lines, Line{Style: Detail, Text: textfile.Plain(text), Where: textfile.Plain(where), Depth: e.act.Depth, Act: e.act.Index})
}

func (e *explainer) use(use state.Use, indent int) {
	name, written, value := use.Name, strings.Join(strings.Fields(use.Text), " "), e.format(use.Value)
	if name == "" {
		name, written = written, ""
	}
	key := fmt.Sprint(name, use.Who, value)
	again := e.seen[key]
	if e.seen[key] = true; e.brief && (again || use.Place.File == "") && indent > 0 || again && use.Terms == nil && indent == 0 {
		return
	}
	if use.Who != state.Game && (indent == 0 || !e.brief && strings.HasPrefix(name, "formulas.") && use.Terms != nil) {
		name += " for " + e.ids.ID(use.Who)
	}
	if written != "" && written != value && !e.brief && !again {
		name += ": " + written
	}
	e.add(indent, use.Place.String(), "%s = %s", name, value)
	for _, term := range use.Terms {
		if !again || indent == 0 {
			e.use(term, indent+1)
		}
	}
}

// format shows a piece by its bare ID.
func (e *explainer) format(v state.Value) string {
	return state.FormatWith(v, func(v state.Value) string {
		switch v := v.(type) {
		case state.Piece:
			return e.ids.ID(v)
		case vm.Identity:
			return v.ID
		}
		return state.Format(v)
	})
}
