package workbook

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// A Form is a sheet for people to fill in.
type Form struct {
	Name    string
	Rows    []Row
	Header  int // the number of the row of headings
	Columns []Column
}

// A Column says what is typed under a heading.
type Column struct {
	Numbers bool // any other column is text, so that "1-2" does not become a date, nor "=x" a formula
	Choices []string
}

// The choices are on a hidden sheet, since a list in the rule itself holds only 255 letters, and no comma.
const choicesSheet = "lists"

const (
	textFormat  = 49
	columnWidth = 20
)

// A writer gathers its errors, of which a valid Form has none.
type writer struct {
	*excelize.File
	Form
	err error
}

func (w *writer) do(err error) { w.err = errors.Join(w.err, err) }

// Bytes returns the form as an .xlsx file.
func (f Form) Bytes() ([]byte, error) {
	w := &writer{File: excelize.NewFile(), Form: f}
	w.do(w.SetSheetName(w.GetSheetName(0), f.Name))
	_, err := w.NewSheet(choicesSheet)
	w.do(err)
	w.do(w.SetSheetVisible(choicesSheet, false))
	for i, column := range f.Columns {
		w.column(letters(i), column)
	}
	for _, row := range f.Rows {
		w.row(row)
	}
	data, err := w.WriteToBuffer()
	if w.do(err); w.err != nil {
		return nil, w.err
	}
	return data.Bytes(), nil
}

func letters(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // with "", what uses it fails
	return name
}

func (w *writer) style(style excelize.Style) int {
	id, err := w.NewStyle(&style)
	w.do(err)
	return id
}

func (w *writer) column(at string, column Column) {
	w.do(w.SetColWidth(w.Name, at, at, columnWidth))
	if !column.Numbers {
		w.do(w.SetColStyle(w.Name, at, w.style(excelize.Style{NumFmt: textFormat})))
	}
	if column.Choices == nil {
		return
	}
	w.do(w.SetSheetCol(choicesSheet, at+"1", &column.Choices))
	list := excelize.NewDataValidation(true)
	list.SetSqref(fmt.Sprintf("%s%d:%[1]s%[3]d", at, w.Header+1, excelize.TotalRows))
	list.SetSqrefDropList(fmt.Sprintf("%s!$%s$1:$%[2]s$%d", choicesSheet, at, len(column.Choices)))
	w.do(w.AddDataValidation(w.Name, list))
}

func (w *writer) row(row Row) {
	for i, text := range row.Cells {
		cell := letters(i) + strconv.Itoa(row.Number)
		if n, err := strconv.ParseInt(text, 10, 32); err == nil && i < len(w.Columns) && w.Columns[i].Numbers {
			w.do(w.SetCellInt(w.Name, cell, n))
		} else if text != "" {
			w.do(w.SetCellStr(w.Name, cell, text))
		}
		if row.Number == w.Header {
			shade := excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"E7E0D2"}}
			w.do(w.SetCellStyle(w.Name, cell, cell, w.style(excelize.Style{Font: &excelize.Font{Bold: true}, Fill: shade})))
		}
	}
}
