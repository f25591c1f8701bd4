// Package entry turns what people type or send in, in any of a ruleset's languages, into entrants.
package entry

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// MaxName is the longest name of an entrant, in characters.
const MaxName = 100

// A Row is one entrant as it was typed. In a mode with no kinds, Kind is its name.
type Row struct {
	Kind  string
	Cells *state.Record // by field; each a text, or a list of texts
	Place fault.Place
}

// isGame reports whether the row gives fields of the game, as in game,pot=5.
func (r Row) isGame() bool {
	return r.Kind == "game" && r.Cells.Names() != nil && r.Cells.Index("name") < 0
}

// ParseArgs reads ENTRANT arguments: KIND[,field=value]...
func ParseArgs(args []string) ([]Row, error) {
	var rows []Row
	for _, arg := range args {
		parts := strings.Split(norm.NFC.String(arg), ",")
		row := Row{Kind: strings.TrimSpace(parts[0]), Cells: new(state.Record)}
		if strings.Contains(row.Kind, "=") {
			row.Kind, parts = "", append([]string{""}, parts...)
		}
		for _, part := range parts[1:] {
			field, text, ok := strings.Cut(part, "=")
			if !ok && strings.TrimSpace(part) != "" {
				return nil, fault.BadInput(fault.Say("ui.entry.no_value", "entrant", arg, "part", part))
			} else if ok {
				row.Cells.Add(strings.TrimSpace(field), text)
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// Sample returns the mode's line-up for when none is given.
func Sample(mode *ruleset.Mode) ([]Row, error) {
	args := slices.Clone(mode.Sample)
	for kinds := mode.Entrant.Kinds.Names(); mode.Sample == nil && len(args) < mode.Fewest; {
		if len(kinds) == 0 {
			args = append(args, "player")
		} else {
			args = append(args, kinds[len(args)%len(kinds)])
		}
	}
	rows, err := ParseArgs(args)
	for i := range rows {
		rows[i].Place = mode.Place
	}
	return rows, err
}

// Setup reads the rows, or else the mode's sample. It reports every bad row at once, as a fault.Input.
func Setup(rules *ruleset.Ruleset, modeName string, rows []Row) (ruleset.Setup, error) {
	mode, err := rules.Mode(modeName)
	ofGame := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !row.isGame() })
	if rows = slices.DeleteFunc(slices.Clone(rows), Row.isGame); err == nil && len(rows) == 0 {
		rows, err = Sample(mode)
	}
	if err != nil {
		return ruleset.Setup{}, err
	}
	setup, names := ruleset.Setup{Rules: rules, Mode: mode}, NewNames(rules)
	if len(rows) > ruleset.MaxEntrants {
		return setup, fault.BadInput(rows[ruleset.MaxEntrants].Place.Say("ui.entry.too_many", "given", len(rows), "mode", mode.Name, "most", mode.Most))
	}
	var faults fault.List
	for _, row := range rows {
		setup.Entrants = append(setup.Entrants, names.entrant(mode.Entrant, row, &faults))
	}
	for _, row := range ofGame {
		setup.Fields = names.entrant(mode.Game, row, &faults).Fields
	}
	if len(ofGame) > 1 {
		faults.Say(ofGame[1].Place, "ui.entry.game_twice")
	}
	nameAll(setup.Entrants, rows, &faults)
	spellAlike(setup.Entrants, mode.Entrant)
	return setup, fault.BadInput(faults.Err())
}

// WithBrokenRules adds to the faults of a Setup the entry rules that its sound rows break, so that one pass mends all.
func WithBrokenRules(setup ruleset.Setup, err error) error {
	var faults fault.List
	if !errors.As(err, &faults) || setup.Entrants == nil {
		return err
	}
	setup.Entrants = slices.DeleteFunc(slices.Clone(setup.Entrants), func(e vm.Entrant) bool {
		return e.Kind == "" && setup.Mode.Entrant.Kinds != nil
	})
	var refused *ruleset.Refused
	if _, err := setup.Lineup(); errors.As(err, &refused) {
		unsound := faults
		for _, broken := range refused.Faults {
			// A bad cell was left at its default, which may be all that breaks the rule.
			if !slices.ContainsFunc(unsound, func(f *fault.Fault) bool { return f.Place == broken.Place }) {
				faults = append(faults, broken)
			}
		}
	}
	return fault.BadInput(faults.Err())
}

// Key returns what stays of a name when letter case, spacing and the encoding of its accents are forgiven.
func Key(name string) string {
	return strings.Join(strings.Fields(norm.NFKC.String(cases.Fold().String(norm.NFD.String(invisible.Replace(name))))), " ")
}

// spellAlike gives a text one spelling in all entries, so that the rules take "Titus" and "titus" for one person.
func spellAlike(entrants []vm.Entrant, sort *state.Sort) {
	first := map[[2]string]string{}
	for _, entrant := range entrants {
		for i, name := range entrant.Fields.Keys {
			if text, ok := entrant.Fields.Values[i].(string); ok && sort.Field(name).Choices == nil {
				key := [2]string{name, Key(text)}
				first[key] = cmp.Or(first[key], text)
				entrant.Fields.Values[i] = first[key]
			}
		}
	}
}

func (n Names) entrant(sort *state.Sort, row Row, faults *fault.List) vm.Entrant {
	entrant := vm.Entrant{Fields: new(state.Record), Place: row.Place}
	kind, seen := row.Kind, map[string]bool{}
	for typed, cell := range row.Cells.All {
		field, err := n.Field(sort, typed)
		var v state.Value
		switch {
		case err != nil:
		case seen[field.Name]:
			err = fault.Say("ui.entry.twice", "field", fault.Fields(field.Name))
		case field.Name == "kind" && field.Fixed:
			kind = fmt.Sprint(cell)
		case field.Name == "name" && sort.Name != "game":
			entrant.Name = strings.TrimSpace(fmt.Sprint(cell))
		case field.Fixed || field.Type == state.PieceType:
			err = fault.Say("ui.entry.fixed", "field", fault.Fields(field.Name))
		default:
			if v, err = n.Value(field, cell); err == nil && v != nil {
				entrant.Fields.Add(field.Name, v)
			}
		}
		if faults.Add(row.Place.Wrap(err)); field != nil {
			seen[field.Name] = true
		}
	}
	if sort.Kinds != nil {
		var err error
		entrant.Kind, err = n.Kind(sort, kind)
		faults.Add(row.Place.Wrap(err))
	} else if seen["kind"] && entrant.Name == "" {
		entrant.Name = strings.TrimSpace(kind) // with no kinds, an entrant is just a name
	}
	return entrant
}

// nameAll gives the unnamed their kind's name, numbered where it repeats, and refuses a name that cannot be told apart.
func nameAll(entrants []vm.Entrant, rows []Row, faults *fault.List) {
	base := func(i int) string { return cmp.Or(entrants[i].Kind, rows[i].Kind, "player") }
	taken, unnamed, numbers := map[string]bool{}, map[string]int{}, map[string]int{}
	for i, entrant := range entrants {
		if key := Key(entrant.Name); key == "" {
			unnamed[strings.ToLower(base(i))]++
		} else if taken[key] {
			faults.Say(entrant.Place, "ui.entry.same_name", "name", entrant.Name)
		} else {
			taken[key] = true
		}
	}
	for i := range entrants {
		if entrants[i].Name == "" {
			name, key := base(i), strings.ToLower(base(i))
			for unnamed[key] > 1 && name == base(i) || taken[strings.ToLower(name)] {
				numbers[key]++
				name = base(i) + strconv.Itoa(numbers[key])
			}
			entrants[i].Name, taken[strings.ToLower(name)] = name, true
		}
		faults.Add(entrants[i].Place.Wrap(checkName(entrants[i].Name)))
	}
}

func checkName(name string) error {
	switch lower := strings.ToLower(name); {
	case lower == "game" || lower == string(vm.Referee) || lower == string(vm.Public):
		return fault.Say("ui.entry.reserved", "name", name)
	case textfile.Plain(name) != name || strings.ContainsAny(name, "\n\t"):
		return fault.Say("ui.entry.control", "name", name)
	case len([]rune(name)) > MaxName:
		return fault.Say("ui.entry.long_name", "most", MaxName)
	}
	return nil
}

// Lineup enters entrants as they are typed on a command line, or else the mode's sample.
func Lineup(rules *ruleset.Ruleset, mode string, args ...string) (*vm.Lineup, error) {
	rows, err := ParseArgs(args)
	if err != nil {
		return nil, err
	}
	setup, err := Setup(rules, mode, rows)
	if err != nil {
		return nil, err
	}
	return setup.Lineup()
}
