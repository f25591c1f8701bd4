package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"lanista/vm/rules/formula"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// A sampler offers examples from a parent's rules. Each method yields those of one sort, the likeliest first.
type sampler struct {
	*ruleset.Ruleset
	mode *ruleset.Mode // the first
}

// another returns a different number or switch, or nil.
func another(v state.Value) state.Value {
	switch v := v.(type) {
	case int:
		return v + 1
	case bool:
		return !v
	}
	return nil
}

// sampleFirst puts the kinds of the sample line-up before the other keys.
func (s sampler) sampleFirst(keys []string) []string {
	var first []string
	for _, entrant := range s.mode.Sample {
		if kind, _, _ := strings.Cut(entrant, ","); slices.Contains(keys, kind) && !slices.Contains(first, kind) {
			first = append(first, kind)
		}
	}
	return append(first, slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(first, key) })...)
}

// changeCells yields a change to each cell of a table of rows, until yield says to stop.
func (s sampler) changeCells(section, name, about string, yield func(example) bool) bool {
	rows := s.Doc.At(section, name)
	for _, row := range s.sampleFirst(rows.Names()) {
		for _, key := range slices.DeleteFunc(s.sampleFirst(rows.Get(row).Names()), func(key string) bool { return key == row }) {
			old := rows.At(row, key).Value
			if n, isNumber := old.(int); isNumber && !yield(example{
				about: fmt.Sprintf("%s The parent has %v here.", about, old),
				toml:  fmt.Sprintf("[%s.%s]\n%s = { %s = %v }", section, toml.Key(name), toml.Key(row), toml.Key(key), n+1),
			}) {
				return false
			}
		}
	}
	return true
}

func (s sampler) cells(yield func(example) bool) {
	for _, name := range slices.Concat([]string{s.mode.Kinds}, s.Doc.Get("records").Names()) {
		if !s.changeCells("records", name, "Change one value of a record. Its other values stay.", yield) {
			return
		}
	}
}

func (s sampler) matrixCells(yield func(example) bool) {
	for name := range s.Doc.Get("matrix").All {
		if !s.changeCells("matrix", name, "Change a cell of a matrix.", yield) {
			return
		}
	}
}

func (s sampler) options(yield func(example) bool) {
	for _, option := range s.OptionFields {
		if changed := another(option.Default); changed != nil && !yield(example{
			about: fmt.Sprintf("Set an option for every game. The parent has %v here.", option.Default),
			toml:  fmt.Sprintf("[options]\n%s = %v", option.Name, changed),
		}) {
			return
		}
	}
}

func (s sampler) rows(yield func(example) bool) {
	for name := range s.Doc.Get("ranges").All {
		rows := s.Ranges[name].Rows
		if len(rows) < 2 || s.Ranges[name].Roll == nil {
			continue
		}
		number, next := rows[0].Span.High, toml.Literal(rows[1].Value)
		if !state.Equal(rows[0].Value, rows[1].Value) && len(next) < 200 && !yield(example{
			about: fmt.Sprintf("A row takes over the numbers that it covers. Here a roll of %d gives what the parent has for %s.", number, rows[1].Key),
			toml:  fmt.Sprintf("[ranges.%s]\n%d = %s", toml.Key(name), number, next),
		}) {
			return
		}
	}
}

func (s sampler) terms(yield func(example) bool) {
	for name, terms := range s.Doc.Get("modifiers").All {
		term := unused("first_seat", func(name string) bool { return terms.Get(name) != nil })
		if !yield(example{
			about: "Add a term to a sum of modifiers. The parent's terms stay.",
			toml:  fmt.Sprintf("[modifiers.%s]\n%s = { add = 1, when = \"me.seat == 1\" }", name, term),
		}) {
			return
		}
	}
}

func (s sampler) formulas(yield func(example) bool) {
	for name := range s.Doc.Get("formulas").All {
		v, _ := s.Constant(formula.Source{Text: name})
		if _, isNumber := v.(int); isNumber && !yield(example{
			about: fmt.Sprintf("Change a formula. base is what the parent's gives, which here is %v.", v),
			toml:  fmt.Sprintf("[formulas]\n%s = \"base + 1\"", name),
		}) {
			return
		}
	}
}

func (s sampler) steps(yield func(example) bool) {
	words, _ := s.Words(nil)
	hook := unused("cheer", func(name string) bool {
		_, isHook := s.Program.Hooks[name]
		return isHook || words.Has(name) || s.Doc.At("steps", name) != nil
	})
	var edits []string
	for _, step := range s.mode.Round {
		if step.Name != "" {
			edits = append(edits, fmt.Sprintf(`{ insert = { each = "%s" }, before = %s }`, hook, toml.Literal(step.Name)))
		}
	}
	for _, edit := range append(edits[:min(len(edits), mostTries-1)], fmt.Sprintf(`{ prepend = { each = "%s" } }`, hook)) {
		if !yield(example{
			about: "Add a rule to each round. Its hook is in " + scriptFile + " and its message in lang/: use all three together.",
			toml:  fmt.Sprintf("[modes.%s]\nround = %s", toml.Key(s.mode.Name), edit),
			lua:   fmt.Sprintf("function hook.%s(me)\n  if roll(me, \"%[1]s\", \"d6\") == 6 then\n    say(\"%[1]s\", { who = me })\n  end\nend", hook),
			words: hook + ` = "The crowd cheers {who:the}."`,
		}) {
			return
		}
	}
}

// unused numbers a name until it is free.
func unused(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}
