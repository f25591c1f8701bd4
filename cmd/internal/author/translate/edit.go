package translate

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

// An Edit is what was typed for a message, with the text that it was typed over.
type Edit struct {
	Text Forms `json:"text"`
	Over Forms `json:"over"`
}

// ErrOvertaken refuses an edit whose message has been given another text in the meantime.
var ErrOvertaken = errors.New("the file has another text for this now")

// Try returns the rows of some messages as edits would leave them, and why it has left out any, by id.
// It is much quicker than Edit, since it leaves the text alone.
func (t *Translation) Try(edits map[string]Edit) (rows []Row, refused map[string]error) {
	tried, file := *t, *t.file
	file.Messages = maps.Clone(file.Messages)
	ids, refused := t.sift(edits)
	for i, id := range ids {
		typed := Forms{"other": ""}
		maps.Copy(typed, edits[id].Text)
		one, _ := lang.ParseFile(t.Path, t.Tag, table(id, slices.Sorted(maps.Keys(typed)), typed))
		file.Messages[id] = one.Messages[id]
		file.Messages[id].Place.Line = len(t.text) + i + 1 // check tells messages apart by their lines
	}
	file.IDs = ruleset.Unique(file.IDs, ids)
	tried.speak(&file)
	return tried.rows(func(e phrase) bool { return slices.Contains(ids, e.ID) }), refused
}

func (t *Translation) sift(edits map[string]Edit) (ids []string, refused map[string]error) {
	refused = map[string]error{}
	for _, id := range slices.Sorted(maps.Keys(edits)) {
		if err := t.refuse(id, edits[id]); err != nil {
			refused[id] = err
		} else {
			ids = append(ids, id)
		}
	}
	return ids, refused
}

// Edit makes edits to the text in hand, and takes each message to fit its source as that now is.
// It writes nothing. It returns why it has left out any, by id.
func (t *Translation) Edit(edits map[string]Edit) (refused map[string]error, err error) {
	t.edited, refused = t.sift(edits)
	if _, err := t.refresh(); err != nil { // so that each has its place
		return nil, err
	}
	text, err := t.rewrite(edits)
	if t.edited = nil; err == nil {
		err = t.take(text)
	}
	if err == nil {
		_, err = t.refresh() // with the forms that the new texts ask for
	}
	return refused, err
}

func (t *Translation) refuse(id string, edit Edit) error {
	if !slices.ContainsFunc(t.phrases, func(e phrase) bool { return e.ID == id }) {
		return errors.New("the rules no longer have this message")
	}
	for form, text := range edit.Text {
		if !slices.Contains(lang.Categories, form) {
			return errors.New("there is no plural form " + form)
		}
		var faults fault.List
		_, err := lang.ParseFile("", t.Tag, toml.Line("text", text))
		if faults.Add(err); faults != nil {
			return errors.New(strings.TrimPrefix(faults[0].Text, "text: "))
		}
	}
	if own := t.file.Messages[id]; !blank(own) && !sameForms(own.Forms, edit.Over) && !sameForms(own.Forms, edit.Text) {
		return ErrOvertaken
	}
	return nil
}

func sameForms(a, b Forms) bool {
	return !slices.ContainsFunc(lang.Categories, func(form string) bool { return a[form] != b[form] })
}

// rewrite sets each text where it stands, however its id is written there.
func (t *Translation) rewrite(edits map[string]Edit) (string, error) {
	root, _ := toml.ParsePlain(t.Path, t.text)
	var settings []toml.Setting
	for _, id := range t.edited {
		path, forms := pathOf(root, id), edits[id].Text
		for _, form := range lang.Categories {
			if text, typed := forms[form]; typed && root.At(path...).IsTable() {
				settings = append(settings, toml.Setting{Path: append(slices.Clip(path), form), Value: text})
			} else if typed && form == "other" {
				settings = append(settings, toml.Setting{Path: path, Value: text})
			}
		}
	}
	text, err := toml.Rewrite(t.Path, t.text, settings, "")
	for _, s := range settings { // a paragraph is easier to read on several lines
		key, typed := s.Path[len(s.Path)-1], s.Value.(string)
		text = strings.Replace(text, "\n"+toml.Line(key, typed)+"\n", "\n"+statement(key, typed, false)+"\n", 1)
	}
	return text, err
}

// pathOf returns the keys that lead to a message, or nil.
func pathOf(root *toml.Node, id string) []string {
	for key, node := range root.All {
		if key == id && (!node.IsTable() || node.Get("other") != nil) {
			return []string{key}
		} else if rest, ok := strings.CutPrefix(id, key+"."); ok && pathOf(node, rest) != nil {
			return append([]string{key}, pathOf(node, rest)...)
		}
	}
	return nil
}
