// Package ruleset reads a game from its files, lays variants over their parents, and checks the whole.
package ruleset

import (
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/hex"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/script"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// Format is the newest version of the ruleset files that this program reads.
const Format = 1

// A Ruleset is a whole game. It never changes once loaded, and may be shared between goroutines.
type Ruleset struct {
	Home    Home
	Parents []Home     // those that it extends
	Parent  *Home      // the one of them, or else the last ruleset that they are all variants of; nil if it has none
	Sets    []string   // the --set changes that it was loaded with
	Layers  []*Layer   // includes and parents first, its own files last
	Doc     *toml.Node // all the TOML, merged

	Language, Credits string
	OptionFields      []state.Field // Default is the value in force
	Modes             []*Mode
	EntryRules        []EntryRule
	Rulings           []Ruling
	Book              []Chapter
	Aliases           *state.Record // other spellings of kinds and fields, each with the name that it means
	Board             *hex.Board

	script.Data
	Program *script.Program

	// Built is true if it has no faults but slips, so that it is all there though it was refused.
	Built bool

	intake intake
}

// A Mode is one way to play.
type Mode struct {
	vm.Mode
	Sample   []string // the line-up when none is given, as ENTRANT arguments
	Kinds    string   // the records table that entrants come from, if any
	SortName string   // the [state.NAME] that entrants have their fields from
	Pieces   []Pool
	Report   Report
	Roster   string  // the field that a roster knows an entrant by
	Inner    bool    // it is played only inside another mode
	Board    bool    // it is played on the ruleset's board
	Reached  []*Mode // this one, and all that are played inside it
}

// UsesBoard reports whether the mode, or one that it plays, is on the ruleset's board.
func (m *Mode) UsesBoard() bool {
	return slices.ContainsFunc(m.Reached, func(played *Mode) bool { return played.Board })
}

// A Pool is a mode's supply of one sort of piece.
type Pool struct {
	Sort, Kinds string
	Size        int
}

// An EntryRule is a condition that each entrant must meet. Its name is also its message.
type EntryRule struct {
	Name    string
	Modes   []string // all, if empty
	Require *formula.Formula
	Values  []NamedFormula // further placeholders for the message
}

// A NamedFormula is a formula with the name that its value goes by.
type NamedFormula struct {
	Name    string
	Formula *formula.Formula
}

// A Ruling is a reading of the source, or a house rule. Its words are the message "ruling.NAME".
type Ruling struct {
	Name, Option string // Option switches to the other reading, if there is one
}

// Mode returns the named mode, or the first for "".
func (r *Ruleset) Mode(name string) (*Mode, error) {
	var names []string
	for _, mode := range r.Modes {
		if strings.EqualFold(mode.Name, name) || name == "" && !mode.Inner {
			return mode, nil
		}
		names = append(names, mode.Name)
	}
	return nil, fault.BadInput(fault.Say("ui.fault.mode", "rules", r.Home.Name, "name", name, "hint", fault.Typed(names...).Hint(name)))
}

// Baseline returns what the ruleset differs from: its parent, or else itself without its Sets, or else nil.
// A parent that only its variants complete has faults, so any part of it but Doc and Layers may be missing.
func (r *Ruleset) Baseline() *Ruleset {
	home := r.Parent
	if home == nil && len(r.Sets) == 0 {
		return nil
	} else if home == nil {
		home = &r.Home
	}
	baseline, _ := Load(*home)
	return baseline
}

// Lang returns the language files of each layer.
func (r *Ruleset) Lang() []lang.Layer {
	layers := make([]lang.Layer, len(r.Layers))
	for i, layer := range r.Layers {
		layers[i] = layer.Lang
	}
	return layers
}

// HasMessage reports whether any language has a message.
func (r *Ruleset) HasMessage(id string) bool {
	return slices.ContainsFunc(slices.Concat(r.Lang()...), func(file *lang.File) bool { return file.Messages[id] != nil })
}

// Languages returns the tags that the ruleset and its parents have files for.
func (r *Ruleset) Languages() []string {
	var layers []lang.Layer
	for _, layer := range r.Layers {
		if !layer.Shared {
			layers = append(layers, layer.Lang)
		}
	}
	return lang.Tags(layers)
}

// Words returns the messages in the first wanted language that the ruleset has, with extra files laid on top.
// The error tells of faults in that language's files; the catalog is usable even so.
func (r *Ruleset) Words(want []string, extra ...*lang.File) (*lang.Catalog, error) {
	layers := append(r.Lang(), extra)
	// An include that speaks a language does not make the ruleset speak it.
	own := slices.Clone(layers)
	for i, layer := range r.Layers {
		if layer.Shared {
			own[i] = nil
		}
	}
	words := lang.New(layers, []string{lang.New(own, want, r.Language).Tag()}, r.Language)
	var faults fault.List
	for _, layer := range r.Layers {
		for tag, err := range layer.LangFaults {
			if strings.HasPrefix(strings.ToLower(words.Tag())+"-", strings.ToLower(tag)+"-") {
				faults.Add(err)
			}
		}
	}
	return words, faults.Err()
}
