package api

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lanista/cmd/internal/author/check"
	"lanista/cmd/internal/author/compare"
	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/author/scaffold"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
)

func init() {
	quickCalls["draft"] = quick((*Service).preview)
	quickCalls["file"] = quick((*Service).file)
	quickCalls["revise"] = quick((*Service).revise)
	quickCalls["save"] = quick((*Service).save)
	quickCalls["aside"] = quick((*Service).aside)
	quickCalls["delete"] = quick((*Service).delete)
	jobs["check"] = long((*Service).check)
}

const largestEdited = 1 << 20 // bytes of a file that a page can redraw at each key

// A draftRequest has all that a page has not saved: files, and changes to cells on top of them.
type draftRequest struct {
	rulesRequest
	Files   map[string]unsaved `json:"files"`
	Version int                `json:"version"` // of the files that the cells were drawn from
}

func (s *Service) draft(request draftRequest) (draft, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return draft{}, err
	}
	d := draft{src, map[string]unsaved{}}
	maps.Copy(d.files, request.Files)
	for _, file := range append(slices.Collect(maps.Keys(d.files)), ruleset.MainFile) {
		if _, err := src.target(file); err != nil {
			return d, err
		}
	}
	return d, nil
}

// settled returns a draft whose files have the changes to cells in them, and its rules, which are nil if they have faults.
func (s *Service) settled(request draftRequest) (draft, *ruleset.Ruleset, error) {
	d, err := s.draft(request)
	if err != nil {
		return d, nil, err
	}
	s.sources.refresh()
	if version, _ := s.sources.now(); version != request.Version && len(request.Sets) > 0 {
		return d, nil, errMoved
	}
	rules, err := d.set(request.Sets)
	if err != nil && len(request.Sets) == 0 {
		return d, nil, nil
	}
	return d, rules, err
}

type finding struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
	Note bool   `json:"note"`
}

func (d draft) findings(extras check.Extras) []finding {
	all := []finding{}
	report, _ := check.Ruleset(d.drafted(), extras) // only a set can be an error
	for _, f := range report.Findings {
		all = append(all, finding{f.Place.File, f.Place.Line, f.Text, f.Note})
	}
	return all
}

// A listed file is the ruleset's own if it has a Name.
type listed struct {
	Name  string `json:"name,omitempty"`
	Shown string `json:"shown"` // as faults have it
}

type preview struct {
	Files    []listed          `json:"files"`
	Findings []finding         `json:"findings"`
	Refused  []problem         `json:"refused,omitempty"`  // what is wrong with the changes to cells
	Changed  map[string]string `json:"changed"`            // the files that something else has saved since, as they are now
	RuleText *ruletext.Rules   `json:"ruletext,omitempty"` // without the changes to cells; nil if the files have faults
	Tried    *ruletext.Rules   `json:"tried,omitempty"`
}

// preview tells what a draft would be if it were saved. It leaves the faults that only play can find to check.
func (s *Service) preview(request struct {
	draftRequest
	Tables bool `json:"tables"`
}) (any, error) {
	d, err := s.draft(request.draftRequest)
	if err != nil {
		return nil, err
	}
	p := preview{Changed: d.changed()}
	rules, broken := d.load()
	if broken == nil && request.Tables {
		p.RuleText = ruletext.New(rules, request.words(rules))
	}
	if broken == nil && len(request.Sets) > 0 {
		tried := draft{d.source, maps.Clone(d.files)}
		after, err := tried.set(request.Sets)
		if p.Refused = problems(request.worded(rules, err)); err == nil {
			d, p.Tried = tried, ruletext.New(after, request.words(after))
		}
	}
	for _, file := range d.names() {
		p.Files = append(p.Files, listed{file, d.home.FileName(file)})
	}
	for _, shown := range slices.Sorted(maps.Keys(inherited(rules))) {
		p.Files = append(p.Files, listed{Shown: shown})
	}
	p.Findings = d.findings(check.Extras{Unplayed: true})
	return p, nil
}

// changed returns the files that saving would write over unread.
func (d draft) changed() map[string]string {
	changed := map[string]string{}
	for file, typed := range d.files {
		if now, err := d.read(file); err == nil && now != "" && now != typed.Text && textfile.Unchanged(typed.Last)(now) != nil {
			changed[file] = now
		}
	}
	return changed
}

// check is lanista check, with its games.
func (s *Service) check(_ context.Context, request draftRequest, _ func(any)) (any, error) {
	d, err := s.draft(request)
	if err != nil {
		return nil, err
	} else if _, err := d.set(request.Sets); err != nil && len(request.Sets) > 0 {
		return nil, err
	}
	return map[string][]finding{"findings": d.findings(check.Extras{})}, nil
}

// inherited returns the way to read each file of rules or words that lies under a ruleset's own, by its name in faults.
func inherited(rules *ruleset.Ruleset) map[string]func() (string, error) {
	all := map[string]func() (string, error){}
	for _, layer := range rules.Layers[:len(rules.Layers)-1] {
		for _, script := range layer.Scripts {
			all[script.Name] = func() (string, error) { return script.Text, nil }
		}
		if parent := (&source{home: layer.Home}); !layer.Shared && isRuleset(layer.Home) {
			walk(layer.Home, func(file string, _ fs.DirEntry) {
				if layer.Home.Single {
					file = ruleset.MainFile
				}
				if shown := layer.Home.FileName(file); layer.Home.Holds(shown) && strings.EqualFold(path.Ext(file), ".toml") {
					all[shown] = func() (string, error) { return parent.read(file) }
				}
			})
		}
	}
	return all
}

// file returns the saved text of one of the ruleset's own files or, by its shown name, of one that it inherits.
func (s *Service) file(request struct {
	draftRequest
	listed
}) (any, error) {
	d, err := s.draft(request.draftRequest)
	if err != nil {
		return nil, err
	}
	read := func() (string, error) { return d.read(request.Name) }
	if request.Name == "" {
		rules, _ := d.load()
		if read = inherited(rules)[request.Shown]; read == nil {
			return nil, errMoved
		}
	}
	text, err := read()
	if len(text) > largestEdited {
		return nil, fault.Place{File: request.Shown}.Say("ui.file.large", "most", largestEdited>>20)
	}
	return map[string]string{"text": text}, err
}

// A revision is one thing to do to a draft, or none.
type revision struct {
	draftRequest
	Add, Like, Remove []string // paths of keys
	Override          string   // such as "hook.strike"
	Create            string   // a file
}

type revised struct {
	Files map[string]unsaved `json:"files"`
	Open  string             `json:"open,omitempty"` // the file to show
}

// revise returns the draft as files alone, with the revision made. It writes nothing.
func (s *Service) revise(request revision) (any, error) {
	d, rules, err := s.settled(request.draftRequest)
	reply := revised{Files: d.files}
	switch {
	case err != nil:
	case request.Create != "":
		reply.Open, err = request.Create, d.append(request.Create, "")
	case rules == nil && (request.Add != nil || request.Remove != nil || request.Override != ""):
		err = errMoved
	case len(request.Add) == 3:
		err = d.add(rules, []string{request.Add[0], request.Add[1], rowKey(request.Add[2])}, request.Like)
	case request.Add != nil:
		err = d.add(rules, request.Add, request.Like)
	case request.Remove != nil:
		err = d.remove(rules, request.Remove)
	case request.Override != "":
		reply.Open, err = d.override(rules, request.Override)
	}
	return reply, err
}

func (d draft) append(file, more string) error {
	if _, err := d.target(file); err != nil {
		return err
	}
	return d.change(file, func(_, text string) (string, error) { return text + more, nil })
}

// override starts a script of its own, where the locals that are copied with the hook can clash with no others.
func (d draft) override(rules *ruleset.Ruleset, name string) (file string, err error) {
	text, err := scaffold.Override(rules, name)
	if err != nil {
		return "", err
	}
	var stems []string
	for _, file := range d.names() {
		stems = append(stems, strings.TrimSuffix(file, path.Ext(file)))
	}
	file = numbered(portable("scripts/"+strings.ReplaceAll(strings.TrimPrefix(name, "hook."), ".", "_")), stems) + ".lua"
	return file, d.append(file, text)
}

// save writes a draft, faults and all, but none of it if any of its files has been changed by something else.
func (s *Service) save(request draftRequest) (any, error) {
	d, _, err := s.settled(request)
	if err != nil {
		return nil, err
	}
	if len(request.Sets) > 0 {
		if err := d.canHold(request.Sets); err != nil {
			return nil, err
		}
	}
	return struct{}{}, s.writeAll(d)
}

// canHold refuses tried changes that would not play as they were tried, once they stood in the ruleset's own files.
func (src *source) canHold(sets []string) error {
	tried, err := src.playable(sets)
	if err != nil {
		return err
	}
	saved, _ := src.load()
	for _, s := range compare.Settings(saved, tried) {
		node := tried.Doc.At(s.Path...)
		if ruleset.BuildsOn(s.Path, node) && node.Replaced != nil && src.home.Holds(node.Replaced.Place.File) {
			return fault.Say("ui.web.write_on_itself", "name", toml.Dotted(s.Path...))
		}
	}
	return nil
}

func (s *Service) writeAll(d draft) (err error) {
	if changed := slices.Sorted(maps.Keys(d.changed())); changed != nil {
		return fault.Say("ui.web.write_unwritten", "name", changed[0])
	}
	for _, file := range slices.Sorted(maps.Keys(d.files)) {
		if now, _ := d.read(file); now != d.files[file].Text || now == "" {
			err = errors.Join(err, s.write(d.source, file, d.files[file].Last, d.files[file].Text))
		}
	}
	return err
}

// A fileRequest names one of the ruleset's own files, with a text.
type fileRequest struct {
	rulesRequest
	Name, Text string
}

func (s *Service) target(request fileRequest) (src *source, target string, err error) {
	if src, err = s.sources.find(request.Rules); err == nil {
		target, err = src.target(request.Name)
	}
	return src, target, err
}

// delete takes away any file but the main one, if it still holds the text.
func (s *Service) delete(request fileRequest) (any, error) {
	src, target, err := s.target(request)
	if err != nil {
		return nil, err
	} else if strings.EqualFold(request.Name, ruleset.MainFile) {
		return nil, errMoved
	} else if err := textfile.Check(src.home.Store, target, textfile.Unchanged(request.Text)); err != nil {
		return nil, err
	} else if err := src.home.Store.Remove(target); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, textfile.Failed(target, "write", err)
	}
	s.sources.refresh(src.home)
	return struct{}{}, nil
}

// aside keeps a text that is about to be given up, in a file that the rules do not read.
func (s *Service) aside(request fileRequest) (any, error) {
	src, target, err := s.target(request)
	if err != nil {
		return nil, err
	}
	if shelf := s.options.Shelf; src.home.Single && shelf.Store != nil {
		target = filepath.Join(shelf.Folder, filepath.Base(target)) // its own folder was not given
	}
	kept, err := textfile.Create(src.home.Store, target, asideEnding, request.Text)
	return listed{Shown: kept}, err
}
