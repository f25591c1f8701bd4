package scaffold

import (
	"cmp"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"lanista/cmd/internal/play/transcript"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

const (
	scriptFile = "scripts/house.lua"
	mostTries  = 4 // for each example, in looking for one that changes a game
)

const preface = `
## A variant states only what differs from its parent. The examples below are taken from the parent's own rules.
## To use one, delete the "# " that starts each of its lines, the [heading] too. A heading may stand only once.
## Lines with "##" are only explanation.
`

// An example is a change to a parent's rules, shown as a comment.
type example struct {
	about, toml string
	lua, words  string // the rest of it, if it needs a hook
}

// Variant drafts a variant for the folder dir. It plays exactly as its parent does until an example is put to use.
func Variant(store textfile.Store, dir string, parent *ruleset.Ruleset) (Draft, error) {
	draft := Draft{}
	if err := draft.record(store, dir, parent); err != nil {
		return nil, err
	}
	mode, _ := parent.Mode("")
	s := sampler{parent, mode}
	wordsFile := "lang/" + notInFileName.ReplaceAllString(parent.Language, "_") + ".toml"
	draft[ruleset.MainFile] = fmt.Sprintf("format = %d\n%s\n%s", ruleset.Format, extends(dir, parent.Home), preface)
	draft[wordsFile] = "## The words that players read. A message here replaces the parent's message of that name.\n\n" +
		"## Give the variant a name.\n# title = \"My variant\"\n"
	draft[scriptFile] = "---- Hooks: the rules that tables cannot state. One with the name of a parent's hook replaces it,\n" +
		"---- and can call the old one as base.NAME(...).\n"
	for _, candidates := range []iter.Seq[example]{s.cells, s.options, s.rows, s.matrixCells, s.terms, s.formulas, s.steps} {
		e := s.pick(candidates, wordsFile)
		if e.toml != "" {
			draft[ruleset.MainFile] += "\n" + commented("## ", e.about) + commented("# ", e.toml)
		}
		if e.lua != "" {
			draft[scriptFile] += "\n---- The hook for the last example in ruleset.toml. To use it, delete the \"-- \" that starts each line.\n" + commented("-- ", e.lua)
			draft[wordsFile] += "\n## The message for the last example in ruleset.toml.\n" + commented("# ", e.words)
		}
	}
	draft.forEditors(parent.Layers)
	return draft, nil
}

// Combined drafts a variant for the folder dir that lays several of one game over it. Where two of them disagree
// it has faults and no tests, until its writer settles them.
func Combined(store textfile.Store, dir string, parents ...ruleset.Home) (Draft, error) {
	var refs state.List
	for _, parent := range parents {
		refs = append(refs, parent.Name)
		if parent.Path != "" {
			refs[len(refs)-1] = filepath.ToSlash(store.Full(parent.Path))
		}
	}
	rules, err := ruleset.Load(ruleset.Home{Name: filepath.Base(dir), Store: store, Files: fstest.MapFS{ruleset.MainFile: {Data: []byte(toml.Line("extends", refs))}}})
	if rules.Program == nil {
		return nil, err
	}
	draft := Draft{ruleset.MainFile: fmt.Sprintf("format = %d\n%s\n", ruleset.Format, extends(dir, parents...))}
	if draft.forEditors(rules.Layers[:len(rules.Layers)-1]); err != nil {
		return draft, nil
	}
	return draft, draft.record(store, dir, rules)
}

func commented(mark, text string) string {
	return mark + strings.ReplaceAll(text, "\n", "\n"+mark) + "\n"
}

// pick tries examples for real. It returns the first that changes the first game, or else the first that works.
func (s sampler) pick(candidates iter.Seq[example], wordsFile string) (works example) {
	before, _ := s.recording(s.Ruleset)
	tries := 0
	for e := range candidates {
		if tries++; tries > mostTries {
			break
		}
		rules, err := ruleset.Load(ruleset.Home{Name: "example", Store: s.Home.Store, Files: fstest.MapFS{
			ruleset.MainFile: {Data: []byte(extends(".", s.Home) + "\n" + e.toml)},
			scriptFile:       {Data: []byte(e.lua)},
			wordsFile:        {Data: []byte(e.words)},
		}})
		if err != nil || !s.admits(rules) {
			continue
		}
		if after, err := s.recording(rules); err == nil && after != before {
			return e
		} else if err == nil {
			works = cmp.Or(works, e)
		}
	}
	return works
}

// admits reports whether the changed rules still accept each sample line-up that the parent's do.
func (s sampler) admits(changed *ruleset.Ruleset) bool {
	return !slices.ContainsFunc(s.Modes, func(mode *ruleset.Mode) bool {
		if _, err := entry.Lineup(changed, mode.Name); err == nil {
			return false
		}
		_, err := entry.Lineup(s.Ruleset, mode.Name)
		return err == nil
	})
}

func (s sampler) recording(rules *ruleset.Ruleset) (string, error) {
	game, err := play(rules, s.mode.Name, 1)
	if err != nil {
		return "", err
	}
	return transcript.Record(game, "example", transcript.Seats{}, nil), nil
}
