package workbook

import (
	"bytes"
	"encoding/xml"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A layout is what excelize's reader of rows leaves out of a sheet. Its other readers pad every row to its last cell,
// which can take gigabytes for a small file.
type layout struct {
	Merged []struct {
		Span string `xml:"ref,attr"`
	} `xml:"mergeCells>mergeCell"`
	Unworked unworked `xml:"sheetData>row>c"`
}

// unworked is the first cell with a formula and no value, as some programs write one.
type unworked string

func (u *unworked) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var cell struct {
		Name    string  `xml:"r,attr"`
		Type    string  `xml:"t,attr"`
		Formula *string `xml:"f"`
		Value   *string `xml:"v"`
	}
	err := d.DecodeElement(&cell, &start)
	if worked := cell.Value != nil && (*cell.Value != "" || cell.Type == "str"); *u == "" && cell.Formula != nil && !worked {
		*u = unworked(cell.Name)
	}
	return err
}

// findParts returns where in the file each sheet is, in the order of the book's list.
func findParts(book *excelize.File) ([]string, error) {
	var index struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	err := readPart(book, "_rels/workbook.xml.rels", &index)
	targets := map[string]string{}
	for _, link := range index.Relationship {
		targets[link.ID] = link.Target
	}
	var parts []string
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		parts = append(parts, targets[sheet.ID])
	}
	return parts, err
}

func readPart(book *excelize.File, name string, into any) error {
	if !path.IsAbs(name) {
		name = path.Join("/xl", name)
	}
	data, ok := book.Pkg.Load(name[1:])
	if !ok {
		return nil
	}
	in := xml.NewDecoder(bytes.NewReader(data.([]byte)))
	in.CharsetReader = book.CharsetReader
	return in.Decode(into)
}

// fillDown gives a merged cell's text to each of the rows that show it.
func (l layout) fillDown(rows []Row) {
	lastRows := map[[2]int]int{} // by the column and row of the first cell
	for _, merged := range l.Merged {
		from, to, _ := strings.Cut(merged.Span, ":")
		column, first, _ := excelize.CellNameToCoordinates(from) // a bad name is no cell's
		_, lastRows[[2]int{column - 1, first}], _ = excelize.CellNameToCoordinates(to)
	}
	type span struct {
		text string
		last int
	}
	above := map[int]span{} // by column
	for n, row := range rows {
		for i, text := range row.Cells {
			if last := lastRows[[2]int{i, row.Number}]; last > row.Number {
				above[i] = span{text, last}
			}
		}
		for i, merged := range above {
			if row.Number <= merged.last {
				rows[n].Cells = append(rows[n].Cells, make([]string, max(0, i+1-len(rows[n].Cells)))...)
				rows[n].Cells[i] = merged.text
			}
		}
	}
}
