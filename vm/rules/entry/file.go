package entry

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// Limits on an entries file.
const (
	MaxFile    = 8 << 20 // bytes
	MaxColumns = 500
	MaxTitle   = 200 // rows above the header
)

// A File is what an entries file holds.
type File struct {
	Rows   []Row
	Faults fault.List // of single rows and columns, to be reported together with those that Setup finds
	Notes  fault.List // what was ignored, or taken to mean something else
}

// ReadFile reads a mode's entrants from a workbook, CSV or TOML. An error means that no row could be read, and is a fault.Input.
func ReadFile(store textfile.Store, rules *ruleset.Ruleset, modeName, path string) (File, error) {
	data, err := textfile.Bytes(store, path)
	if err != nil {
		return File{}, fault.BadInput(textfile.Failed(path, "read", err))
	}
	return ParseFile(rules, modeName, path, data)
}

// ParseFile is ReadFile for a file's bytes. Its name says what they are.
func ParseFile(rules *ruleset.Ruleset, modeName, name string, data []byte) (File, error) {
	mode, err := rules.Mode(modeName)
	if err != nil {
		return File{}, err
	}
	r := &reader{name: name, mode: mode, headings: newHeadings(rules, mode)}
	err = r.read(data)
	if err == nil && !slices.ContainsFunc(r.Rows, func(row Row) bool { return !row.isGame() }) {
		if err = r.Faults.Err(); err == nil {
			err = r.at(0).Say("ui.sheet.empty")
		}
	}
	return r.File, fault.BadInput(err)
}

// Enter is Setup for a file's rows, with all their faults at once. complete, if not nil, may add to the entrants' fields.
func (f File) Enter(rules *ruleset.Ruleset, words *lang.Catalog, mode string, complete func(*ruleset.Setup) error) (ruleset.Setup, error) {
	setup, err := Setup(rules, mode, f.Rows)
	if setup.Words = words; setup.Entrants == nil {
		return setup, err
	}
	if f.Faults.Add(err); complete != nil {
		f.Faults.Add(complete(&setup))
	}
	return setup, WithBrokenRules(setup, fault.BadInput(f.Faults.Err()))
}

type reader struct {
	File
	name string
	mode *ruleset.Mode
	*headings
}

func (r *reader) read(data []byte) error {
	switch {
	case len(data) > MaxFile:
		return r.at(0).Say("ui.sheet.large", "most", MaxFile>>20)
	case IsWorkbook(r.name):
		return r.readWorkbook(data)
	case IsOtherWorkbook(r.name):
		return r.at(0).Say("ui.sheet.workbook")
	}
	text, err := textfile.Decode(r.name, data)
	isTOML := strings.HasSuffix(strings.TrimSuffix(strings.ToLower(r.name), ".txt"), ".toml")
	if err != nil && !slices.Contains([]string{".csv", ".tsv", ".txt", ".toml", ""}, strings.ToLower(filepath.Ext(r.name))) {
		return r.at(0).Say("ui.sheet.other_file")
	} else if undecoded := new(fault.Fault); errors.As(err, &undecoded) && !isTOML {
		return undecoded.Place.Say("ui.sheet.encoding")
	} else if err != nil {
		return err
	} else if isTOML {
		return r.readTOML(text)
	}
	return r.readCSV(text)
}

func (r *reader) at(line int) fault.Place { return fault.Place{File: r.name, Line: line} }

var invisible = strings.NewReplacer("\u200b", "", "\u2060", "", "\ufeff", "", "\u00ad", "", "\u200e", "", "\u200f", "")

// tidy takes out what nobody sees in a cell, and the apostrophe that keeps a spreadsheet from running it as a formula.
func tidy(cell string) string {
	lines := strings.Split(norm.NFC.String(invisible.Replace(cell)), "\n")
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	cell = strings.TrimSpace(strings.Join(lines, "\n"))
	if rest, ok := strings.CutPrefix(cell, "'"); ok && looksLikeFormula(rest) {
		return rest
	}
	return cell
}

// GuardCell puts a ' before any text that a spreadsheet would take for a formula. Reading takes it off again.
func GuardCell(cell string) string {
	if looksLikeFormula(strings.TrimSpace(cell)) {
		return "'" + cell
	}
	return cell
}

func looksLikeFormula(cell string) bool { return cell != "" && strings.ContainsAny(cell[:1], "=+-@") }

// row puts cells under their columns. Two columns may give one field, as long as they never disagree.
func (r *reader) row(columns []column, cells state.List, at fault.Place) Row {
	row, from := Row{Cells: new(state.Record), Place: at}, map[string]string{}
	for i, cell := range cells[:min(len(cells), len(columns))] {
		field := columns[i].field
		if text, ok := cell.(string); ok && field == "name" {
			cell = strings.ReplaceAll(text, "\n", " ")
		}
		switch before := row.Cells.Get(field); {
		case field == "" || cell == "":
		case before == nil:
			row.Cells.Add(field, cell)
			from[field] = columns[i].heading
		case Key(fmt.Sprint(before)) != Key(fmt.Sprint(cell)):
			r.Faults.Say(at, "ui.sheet.differ", "first", from[field], "second", columns[i].heading, "field", fault.Fields(field))
		}
	}
	return row
}

// Mistyped says the faults of a referee's TOML file in the referee's language, ahead of the reader's own English.
func Mistyped(err error) error {
	var slips, told fault.List
	slips.Add(err)
	for _, slip := range slips {
		told.Say(slip.Place, "ui.file.toml", "detail", slip.Reason())
	}
	return told.Err()
}

// readTOML takes [[entrant]] tables, or [entrant.NAME] ones, and a [game] table.
func (r *reader) readTOML(text string) error {
	doc, err := toml.ParsePlain(r.name, text)
	if err != nil {
		return Mistyped(err)
	}
	for key, node := range doc.All {
		switch lower := strings.ToLower(key); {
		case lower == "game" && node.IsTable():
			if node.Keys != nil {
				r.Rows = append(r.Rows, Row{Kind: "game", Cells: asTyped(node).(*state.Record), Place: node.Place})
			}
		case lower == "entrant" || lower == "entrants":
			r.readTables(node)
		case node.IsTable() || node.IsList():
			r.Faults.Say(node.Place, "ui.sheet.table", "key", key)
		default:
			r.Notes.Say(node.Place, "ui.sheet.stray", "key", key)
		}
	}
	slices.SortStableFunc(r.Rows, func(a, b Row) int { return a.Place.Line - b.Place.Line })
	return nil
}

func (r *reader) readTables(node *toml.Node) {
	if !node.IsList() && !node.IsTable() {
		r.readTable("", node)
	}
	for _, item := range node.Items {
		r.readTable("", item)
	}
	for name, item := range node.All {
		r.readTable(name, item)
	}
}

func (r *reader) readTable(name string, node *toml.Node) {
	if !node.IsTable() {
		r.Faults.Say(node.Place, "ui.sheet.not_entrant")
		return
	} else if len(r.Rows) > ruleset.MaxEntrants+1 {
		return // enough for Setup to refuse
	}
	columns, cells := []column{{heading: "name", field: "name"}}, state.List{tidy(name)}
	texts := []string{tidy(name)}
	for key, value := range node.All {
		columns, cells = append(columns, r.column(key, nil)), append(cells, asTyped(value))
		texts = append(texts, fmt.Sprint(asTyped(value)))
	}
	if name == "" {
		columns[0] = column{}
	}
	r.doubt(columns, []record{{cells: texts}})
	for i, key := range node.Keys {
		columns[i+1].report(&r.File, node.Get(key).Place)
	}
	r.Rows = append(r.Rows, r.row(columns, cells, node.Place))
}

func asTyped(node *toml.Node) state.Value {
	return state.Map(node.Data(""), func(v state.Value) state.Value { return tidy(fmt.Sprint(v)) })
}
