// Package workbook reads and writes .xlsx files as rows of text. It is the only user of excelize.
package workbook

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
)

// A Row is one with something in it.
type Row struct {
	Number int // from 1
	Cells  []string
}

// A Sheet is one that its user can see.
type Sheet struct {
	Name     string
	Rows     []Row
	Unworked string // a cell, such as C3, whose formula was saved with no value
}

// Limits bound what is read. A sheet or a row that is longer is cut short.
type Limits struct{ Unpacked, Sheets, Rows, Columns int }

// ErrTooLarge means that a workbook unpacks to more than its limit, or has more sheets.
var ErrTooLarge = errors.New("the workbook is too large")

// Read returns a workbook's sheets, with each cell as it is shown.
func Read(data []byte, most Limits) (sheets []Sheet, err error) {
	defer func() {
		if cause := recover(); cause != nil { // excelize trusts the indexes in a file
			err = fmt.Errorf("%v", cause)
		}
	}()
	// With one limit for both, nothing is unpacked to a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: int64(most.Unpacked), UnzipXMLSizeLimit: int64(most.Unpacked)})
	if err != nil && strings.Contains(err.Error(), "unzip size") || err == nil && book.SheetCount > most.Sheets {
		return nil, ErrTooLarge
	} else if err != nil {
		return nil, err
	}
	parts, err := findParts(book)
	if err != nil {
		return nil, err
	}
	for i, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); visible { // the name is the book's own
			rows, err := readRows(book, name, most)
			var l layout
			if err == nil && len(rows) < most.Rows { // the rest of a longer one is never read
				err = readPart(book, parts[i], &l)
			}
			if err != nil {
				return nil, err
			}
			l.fillDown(rows)
			sheets = append(sheets, Sheet{name, rows, string(l.Unworked)})
		}
	}
	if sheets == nil {
		return nil, excelize.ErrWorkbookFileFormat
	}
	return sheets, nil
}

func readRows(book *excelize.File, sheet string, most Limits) (rows []Row, err error) {
	shown, errShown := book.Rows(sheet)
	stored, errStored := book.Rows(sheet)
	if err := errors.Join(errShown, errStored); err != nil {
		return nil, err
	}
	for n := 1; len(rows) < most.Rows && shown.Next() && stored.Next(); n++ {
		cells, errShown := shown.Columns()
		raw, errStored := stored.Columns(excelize.Options{RawCellValue: true})
		if err := errors.Join(errShown, errStored); err != nil {
			return nil, err
		}
		row := Row{n, make([]string, min(len(cells), most.Columns))}
		for i := range row.Cells {
			if row.Cells[i] = cells[i]; i < len(raw) && dressed(cells[i], raw[i]) {
				row.Cells[i] = raw[i]
			}
		}
		if strings.TrimSpace(strings.Join(row.Cells, "")) != "" {
			rows = append(rows, row)
		}
	}
	return rows, shown.Error()
}

// dressed reports whether a cell shows a whole number with only marks or a currency added, as in "1.000,00 €".
// A date, a percentage or a rounded number is not, and is read as it is shown.
func dressed(shown, stored string) bool {
	digits := strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) || r == '%' {
			return r
		}
		return -1
	}, shown)
	decimals, same := strings.CutPrefix(digits, strings.TrimPrefix(stored, "-"))
	return same && stored != "" && strings.Trim(decimals, "0") == ""
}
