package suite

import (
	"github.com/aymanbagabas/go-udiff/lcs"

	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/internal/play/worded"
	"lanista/vm"
	"lanista/vm/rules/lang"
)

// A Row is a line of each of two stories. Either may be missing.
type Row struct {
	Then *story.Line `json:"then,omitempty"`
	Now  *story.Line `json:"now,omitempty"`
	Same bool        `json:"same,omitempty"`
}

// Stories sets a test's game as it was recorded beside that which an update would record, as the referee hears them.
// A typed test has no story of its own, and its game goes as far as its dice do.
func (r Result) Stories(words *lang.Catalog) []Row {
	if r.Rules == nil || r.Broken {
		return nil
	}
	tell := func(t *transcript.Transcript) []story.Line {
		if t == nil || !t.Recording() {
			return nil
		}
		return worded.Game{Rules: r.Rules, Words: words}.Teller().Tell(t.View(vm.Referee).Acts)
	}
	return align(tell(r.Transcript), tell(r.today()))
}

// today is a transcript too, so that both stories are told from the same stuff. It is nil if no game begins.
func (r Result) today() *transcript.Transcript {
	var text string
	if r.Stale() {
		text, _ = r.Again()
	}
	if text == "" {
		text, _ = r.Transcript.Rerecord(r.Rules)
	}
	t, _ := transcript.Parse(r.Name, text)
	return t
}

func align(then, now []story.Line) (rows []Row) {
	i, j := 0, 0
	pair := func(thenEnd, nowEnd int) {
		for i < thenEnd || j < nowEnd {
			var row Row
			if i < thenEnd {
				row.Then, i = &then[i], i+1
			}
			if j < nowEnd {
				row.Now, j = &now[j], j+1
			}
			row.Same = row.Then != nil && row.Now != nil && row.Then.Text == row.Now.Text
			rows = append(rows, row)
		}
	}
	for _, d := range lcs.DiffLines(texts(then), texts(now)) {
		pair(d.Start, d.ReplStart)
		pair(d.End, d.ReplEnd)
	}
	pair(len(then), len(now))
	return rows
}

func texts(lines []story.Line) []string {
	all := make([]string, len(lines))
	for i, line := range lines {
		all[i] = line.Text
	}
	return all
}
