package entry_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

type row = []any

var boats = []row{{"name", "kind", "votes", "plan", "paid_up"}, {"Iñigo", "yawl", 1000, 2, true}, {"Bo", "ketch", 7}}

func fill(book *excelize.File, sheet string, first int, rows ...row) {
	must.Get(book.NewSheet(sheet))
	for i := range rows {
		_ = book.SetSheetRow(sheet, fmt.Sprint("A", first+i), &rows[i])
	}
}

func saved(book *excelize.File) string { return must.Get(book.WriteToBuffer()).String() }

func styled(book *excelize.File, cell, format string) {
	_ = book.SetCellStyle("Sheet1", cell, cell, must.Get(book.NewStyle(&excelize.Style{CustomNumFmt: &format})))
}

func TestAWorkbookAsPeopleKeepIt(t *testing.T) {
	rules := regatta(t)
	clean := read(rules, "e.csv", "name,kind,votes,plan,paid_up\nIñigo,yawl,1000,bold,yes\nBo,ketch,7")
	for name, c := range map[string]struct {
		edit func(*excelize.File)
		want string
	}{
		"clean":           {func(*excelize.File) {}, clean},
		"a title":         {func(b *excelize.File) { _ = b.InsertRows("Sheet1", 1, 3); fill(b, "Sheet1", 1, row{"Regatta"}) }, clean},
		"empty rows":      {func(b *excelize.File) { _ = b.InsertRows("Sheet1", 3, 50); styled(b, "A900", "0") }, clean},
		"an empty column": {func(b *excelize.File) { _ = b.InsertCols("Sheet1", "A", 1) }, clean},
		"text numbers": {func(b *excelize.File) {
			_ = b.SetCellStr("Sheet1", "C2", " 1000")
			_ = b.SetCellStr("Sheet1", "D2", "2")
		}, clean},
		"dressed numbers": {func(b *excelize.File) { styled(b, "C2", "#,##0"); styled(b, "C3", `0.00 "€"`) }, clean},
		"notes":           {func(b *excelize.File) { fill(b, "Notes", 1, row{"Name"}, row{"ask Bo"}) }, clean},
		"notes first":     {func(b *excelize.File) { fill(b, "Notes", 1, row{"Read me"}); _ = b.MoveSheet("Notes", "Sheet1") }, clean},
		"an empty copy":   {func(b *excelize.File) { fill(b, "Blank", 1, append(boats[0], "owner")) }, clean},
		"a hidden copy":   {func(b *excelize.File) { fill(b, "Old", 1, boats...); _ = b.SetSheetVisible("Old", false) }, clean},
		"a marked copy":   {func(b *excelize.File) { fill(b, "# Old", 1, boats...) }, clean},
		"a copy":          {func(b *excelize.File) { fill(b, "Old", 1, boats[0][:2], boats[2][:2]) }, `e.XLSX: the sheets "Sheet1" and "Old" both`},
		"a merged title": {func(b *excelize.File) {
			_ = b.InsertRows("Sheet1", 1, 2)
			fill(b, "Sheet1", 1, row{"Regatta"})
			_ = b.MergeCell("Sheet1", "A1", "E2")
		}, clean},
		"a tall header": {func(b *excelize.File) { _ = b.InsertRows("Sheet1", 2, 1); _ = b.MergeCell("Sheet1", "A1", "A2") }, clean},
		"merged down": {func(b *excelize.File) { fill(b, "Sheet1", 4, row{"Cy", "yawl"}); _ = b.MergeCell("Sheet1", "D2", "D3") },
			read(rules, "e.csv", "name,kind,votes,plan,paid_up\nIñigo,yawl,1000,bold,yes\nBo,ketch,7,bold\nCy,yawl")},
		"a bare formula": {func(b *excelize.File) { _ = b.SetCellFormula("Sheet1", "D3", "1+1") }, "e.XLSX: the formula in D3 was saved with no value"},
		"one in notes":   {func(b *excelize.File) { fill(b, "Notes", 1, row{"Sum"}); _ = b.SetCellFormula("Notes", "B1", "1+1") }, clean},
		"a date":         {func(b *excelize.File) { styled(b, "C3", "d/m/yyyy") }, "e.XLSX:3: "},
		"a percentage":   {func(b *excelize.File) { styled(b, "C3", "0%") }, "e.XLSX:3: "},
		"no header":      {func(b *excelize.File) { _ = b.RemoveRow("Sheet1", 1) }, "e.XLSX:1: no row names the columns"},
	} {
		book := excelize.NewFile()
		fill(book, "Sheet1", 1, boats...)
		c.edit(book)
		if got := read(rules, "e.XLSX", saved(book)); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: %s\nwant %s", name, got, c.want)
		}
	}
}

func TestASheetMayDeclareAnotherEncoding(t *testing.T) {
	rules, book := regatta(t), excelize.NewFile()
	fill(book, "Sheet1", 1, boats...)
	clean := saved(book)
	book = must.Get(excelize.OpenReader(strings.NewReader(clean)))
	sheet, _ := book.Pkg.Load("xl/worksheets/sheet1.xml")
	book.Pkg.Store("xl/worksheets/sheet1.xml", bytes.Replace(sheet.([]byte), []byte("UTF-8"), []byte("ISO-8859-1"), 1))
	must.Print(t, read(rules, "e.xlsx", saved(book)), read(rules, "e.xlsx", clean))
}

func TestWhatIsNoWorkbookSaysWhatToDo(t *testing.T) {
	rules, book := regatta(t), excelize.NewFile()
	fill(book, "Sheet1", 1, boats...)
	whole := saved(book)
	book.Pkg.Store("xl/media/padding.bin", make([]byte, 40<<20))
	for _, c := range [][3]string{
		{"e.xlsx", "name,kind\nBo,ketch", "not an .xlsx workbook"},
		{"e.xlsx", whole[:len(whole)/2], "not an .xlsx workbook"},
		{"e.ods", whole, "not an .xlsx workbook"},
		{"e.png", "\x89PNG\r\n", "e.png: this is not a sheet of entries"},
		{"e.xlsx", saved(book), "too large"},
		{"e.csv", "name;kind\nI\xf1igo;yawl", `e.csv:2: this CSV is not UTF-8, so its accents would be misread; open it in your spreadsheet, and save it as "Excel Workbook (.xlsx)" or as "CSV UTF-8"`},
	} {
		if got := read(rules, c[0], c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%s: %s, want %s", c[0], got, c[2])
		}
	}
}

func TestEachChoiceOfABlankWorkbookReadsBack(t *testing.T) {
	rules := regatta(t)
	words, _ := rules.Words([]string{"es"})
	mode := rules.Modes[0]
	book := must.Get(excelize.OpenReader(bytes.NewReader(must.Get(entry.Workbook(rules, mode, words, entry.Blank(rules, mode, words, "=1+1"))))))
	var lists []string
	for _, list := range must.Get(book.GetDataValidations("Lanista")) {
		lists = append(lists, list.Sqref+" "+list.Formula1)
	}
	must.Print(t, lists, "[B13:B1048576 lists!$B$1:$B$2 F13:F1048576 lists!$F$1:$F$2 G13:G1048576 lists!$G$1:$G$2 H13:H1048576 lists!$H$1:$H$2]")
	must.Print(t, must.Get(book.GetRows("lists")), "[[ yola    safe safe sí] [ ketch    audaz audaz no]]")
	must.Print(t, must.Get(book.GetCellValue("Lanista", "A1"))+must.Get(book.GetCellFormula("Lanista", "A1")), "=1+1")
	fill(book, "Lanista", 13, row{"Ada", "yola", "", "", 3, "audaz", "", "sí"})
	must.Print(t, read(rules, "e.xlsx", saved(book)), `Ada yawl { votes = 3, plan = "bold", paid_up = true }`)
}

func TestBundledSamplesAreTheSameAsWorkbooks(t *testing.T) {
	for _, name := range ruleset.Bundled() {
		rules := must.Get(ruleset.Open(trial.Files, name))
		words, _ := rules.Words([]string{"it"})
		for _, mode := range rules.Modes {
			if sample, err := entry.SampleFile(rules, mode); err == nil {
				book := string(must.Get(entry.Workbook(rules, mode, words, sample)))
				must.Print(t, readFor(rules, mode.Name, "e.xlsx", book), readFor(rules, mode.Name, "e.csv", sample))
			}
		}
	}
}
