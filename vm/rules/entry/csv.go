package entry

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A record is a row of a spreadsheet that has something in it.
type record struct {
	line  int
	cells []string
}

// cell returns "" past the end of a short row.
func (r record) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

const usualSeparators = ",;\t|"

var (
	separatorLine = regexp.MustCompile(`(?i)^"?sep=([,;|\t:])"?[,;\t ]*\n`)
	commentLine   = regexp.MustCompile(`^#(\s|$)`)
)

func (r *reader) readCSV(text string) error {
	separators := usualSeparators
	if match := separatorLine.FindStringSubmatch(text); match != nil {
		separators, text = match[1], "\n"+text[len(match[0]):]
	}
	separator, header := r.findHeader(text, separators)
	if header < 0 {
		return r.noHeader()
	}
	if err := r.checkQuotes(text, separator); err != nil {
		return err
	}
	return r.readRecords(split(text, separator, header+mostRecords+1), header)
}

func (r *reader) noHeader() error {
	return r.at(1).Say("ui.sheet.no_header", "fields", fault.Fields(r.asked[:min(len(r.asked), 8)]...))
}

// mostRecords is how many rows are read from the header on. Some are spare, for repeated headers and comments.
const mostRecords = ruleset.MaxEntrants + 100

func (r *reader) readRecords(records []record, header int) error {
	if len(records) > header+mostRecords {
		return r.at(records[header+mostRecords].line).Say("ui.sheet.rows", "mode", r.mode.Name, "most", r.mode.Most)
	}
	columns, err := r.readHeader(records[header], records[header+1:])
	if err != nil {
		return err
	}
	r.checkTitle(columns, records[:header])
	for _, record := range records[header+1:] {
		r.readRecord(columns, records[header], record)
	}
	return nil
}

func newCSV(text string, separator rune) *csv.Reader {
	in := csv.NewReader(strings.NewReader(text))
	in.Comma, in.FieldsPerRecord, in.TrimLeadingSpace, in.ReuseRecord = separator, -1, separator != '\t', true
	return in
}

// split returns the first records.
func split(text string, separator rune, most int) (records []record) {
	in := newCSV(text, separator)
	in.LazyQuotes = true
	for len(records) < most {
		raw, err := in.Read()
		if err != nil {
			break
		}
		line, _ := in.FieldPos(0)
		records = appendRecord(records, line, raw)
	}
	return records
}

// appendRecord passes over a row with nothing in it.
func appendRecord(records []record, line int, raw []string) []record {
	for len(raw) > 0 && tidy(raw[len(raw)-1]) == "" {
		raw = raw[:len(raw)-1]
	}
	if len(raw) == 0 {
		return records
	}
	cells := make([]string, min(len(raw), MaxColumns+1))
	for i := range cells {
		cells[i] = tidy(raw[i])
	}
	return append(records, record{line, cells})
}

// checkQuotes refuses a quotation that is not closed, which would swallow the entrants below it.
func (r *reader) checkQuotes(text string, separator rune) error {
	for in := newCSV(text, separator); ; {
		var slip *csv.ParseError
		if _, err := in.Read(); errors.Is(err, io.EOF) {
			return nil
		} else if errors.As(err, &slip) && errors.Is(err, csv.ErrQuote) {
			return r.at(slip.StartLine).Say("ui.sheet.quote")
		}
	}
}

// findHeader returns the separator and the record that name the most fields, or -1.
func (h *headings) findHeader(text, separators string) (separator rune, header int) {
	header, best := -1, 0
	for _, candidate := range separators {
		if i, score := h.bestHeader(split(text, candidate, MaxTitle+1)); score > best {
			separator, header, best = candidate, i, score
		}
	}
	return separator, header
}

func (h *headings) bestHeader(records []record) (header, best int) {
	for i, record := range records[:min(len(records), MaxTitle+1)] {
		if score := h.score(record.cells); score > best {
			header, best = i, score
		}
	}
	return header, best
}

func (r *reader) readHeader(header record, below []record) ([]column, error) {
	at := r.at(header.line)
	if len(header.cells) > MaxColumns {
		return nil, at.Say("ui.sheet.columns", "most", MaxColumns)
	}
	columns := r.columns(header.cells)
	if r.mode.Entrant.Kinds != nil && columnOf(columns, "kind") < 0 {
		r.findKinds(columns, below)
	}
	r.doubt(columns, below)
	for i, c := range columns {
		if c.heading == "" && c.problem != nil {
			r.Faults.Say(at, "ui.column.numbered", "n", i+1, "problem", c.problem)
		} else if c.heading != "" {
			c.report(&r.File, at)
		} else if slices.ContainsFunc(below, func(row record) bool { return row.cell(i) != "" }) {
			r.Notes.Say(at, "ui.sheet.unheaded", "n", i+1)
		}
	}
	if r.mode.Entrant.Kinds != nil && columnOf(columns, "kind") < 0 {
		r.Faults.Say(at, "ui.sheet.no_kinds", "kind", fault.Words(r.mode.Entrant.Kinds.Keys[0]), "field", fault.Fields("kind"))
		return nil, r.Faults.Err()
	}
	return columns, nil
}

func columnOf(columns []column, field string) int {
	return slices.IndexFunc(columns, func(c column) bool { return c.field == field })
}

// findKinds knows the column of kinds by what it holds, since each game has its own word for it.
func (r *reader) findKinds(columns []column, below []record) {
	below = below[:min(len(below), 10)]
	var found []int
	for i, c := range columns {
		kinds := 0
		for _, row := range below {
			if c.field == "" && !c.unwanted() && r.isKind(row.cell(i)) {
				kinds++
			}
		}
		if 2*kinds > len(below) {
			found = append(found, i)
		}
	}
	if len(found) == 1 {
		columns[found[0]] = column{heading: columns[found[0]].heading, field: "kind", inferred: true}
	}
}

func (r *reader) isKind(cell string) bool {
	_, err := r.names.Kind(r.mode.Entrant, cell)
	return err == nil
}

// checkTitle finds entrants above the header, where sorting a sheet can put them.
func (r *reader) checkTitle(columns []column, title []record) {
	for _, row := range title {
		if i := columnOf(columns, "kind"); i >= 0 && r.mode.Entrant.Kinds != nil && r.isKind(row.cell(i)) {
			r.Faults.Say(r.at(row.line), "ui.sheet.above")
		}
	}
}

func (r *reader) readRecord(columns []column, header, row record) {
	if slices.EqualFunc(row.cells, header.cells, strings.EqualFold) {
		return
	}
	if commentLine.MatchString(row.cell(0)) {
		r.Notes.Say(r.at(row.line), "ui.sheet.comment")
		return
	}
	if len(row.cells) > len(columns) {
		r.Faults.Say(r.at(row.line), "ui.sheet.cells", "cells", len(row.cells), "headings", len(columns))
		return
	}
	cells := make(state.List, len(row.cells))
	for i, cell := range row.cells {
		cells[i] = cell
	}
	if entrant := r.row(columns, cells, r.at(row.line)); entrant.Cells.Keys != nil {
		r.Rows = append(r.Rows, entrant)
	} else {
		r.Notes.Say(r.at(row.line), "ui.sheet.blank_row")
	}
}
