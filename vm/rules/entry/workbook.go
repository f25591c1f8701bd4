package entry

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/workbook"
	"lanista/vm/state"
)

var workbookLimits = workbook.Limits{Unpacked: 4 * MaxFile, Sheets: 50, Rows: MaxTitle + mostRecords + 1, Columns: MaxColumns + 1}

// IsWorkbook reports whether a file's name is that of an .xlsx workbook.
func IsWorkbook(name string) bool { return strings.EqualFold(filepath.Ext(name), ".xlsx") }

// IsOtherWorkbook reports whether it is that of a workbook which is neither read nor written.
func IsOtherWorkbook(name string) bool {
	return slices.Contains([]string{".xls", ".xlsm", ".xlsb", ".ods", ".numbers"}, strings.ToLower(filepath.Ext(name)))
}

// A tab is a sheet of a workbook that may hold the entrants.
type tab struct {
	workbook.Sheet
	records       []record
	header, score int
}

func (r *reader) readWorkbook(data []byte) error {
	sheets, err := workbook.Read(data, workbookLimits)
	if errors.Is(err, workbook.ErrTooLarge) {
		return r.at(0).Say("ui.sheet.large_workbook")
	} else if err != nil {
		return r.at(0).Say("ui.sheet.workbook")
	}
	tabs := r.tabs(sheets)
	if tabs == nil {
		return r.noHeader()
	}
	// Notes may name one field by chance. A sheet that names two may be last year's entries, or this year's.
	const twoFields = 6
	if len(tabs) > 1 && tabs[1].filled() && tabs[1].score >= min(tabs[0].score, twoFields) {
		return r.at(0).Say("ui.sheet.two_sheets", "first", tabs[0].Name, "second", tabs[1].Name)
	} else if tabs[0].Unworked != "" {
		return r.at(0).Say("ui.sheet.unworked", "cell", tabs[0].Unworked)
	}
	for _, sheet := range sheets {
		if sheet.Name != tabs[0].Name && sheet.Rows != nil && !strings.HasPrefix(sheet.Name, "#") {
			r.Notes.Say(r.at(0), "ui.sheet.other_sheet", "name", sheet.Name)
		}
	}
	return r.readRecords(tabs[0].records, tabs[0].header)
}

func (t tab) filled() bool { return len(t.records) > t.header+1 }

// tabs returns the sheets that have a header, the likeliest first.
func (r *reader) tabs(sheets []workbook.Sheet) (tabs []tab) {
	for _, sheet := range sheets {
		t := tab{Sheet: sheet}
		for _, row := range sheet.Rows {
			t.records = appendRecord(t.records, row.Number, row.Cells)
		}
		if t.header, t.score = r.bestHeader(t.records); t.score > 0 && !strings.HasPrefix(t.Name, "#") {
			tabs = append(tabs, t)
		}
	}
	slices.SortStableFunc(tabs, func(a, b tab) int { return b.score - a.score })
	empty := slices.DeleteFunc(slices.Clone(tabs), tab.filled)
	return append(slices.DeleteFunc(tabs, func(t tab) bool { return !t.filled() }), empty...)
}

// Workbook turns a sheet from Blank or SampleFile into an .xlsx file, with a list to pick from wherever there are choices.
func Workbook(rules *ruleset.Ruleset, mode *ruleset.Mode, words *lang.Catalog, sheet string) ([]byte, error) {
	b := blank{newHeadings(rules, mode), words}
	separator, header := b.findHeader(sheet, usualSeparators)
	if header < 0 {
		return nil, fault.Say("ui.sheet.no_header", "fields", fault.Fields(b.asked...))
	}
	records := split(sheet, separator, header+mostRecords)
	form := workbook.Form{Name: "Lanista", Header: records[header].line}
	for _, record := range records {
		form.Rows = append(form.Rows, workbook.Row{Number: record.line, Cells: record.cells})
	}
	for _, c := range b.columns(records[header].cells) {
		var column workbook.Column
		if field := b.sort.Field(c.field); field != nil {
			column.Choices = b.choices(field)
			column.Numbers = field.Type == state.NumberType && column.Choices == nil
		}
		form.Columns = append(form.Columns, column)
	}
	return form.Bytes()
}
