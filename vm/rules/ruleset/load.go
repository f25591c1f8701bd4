package ruleset

import (
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/script"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// SetPlace is where a value changed with --set comes from.
var SetPlace = fault.Place{File: "--set"}

// Keys lists what may stand at the top of a ruleset's TOML.
var Keys = []string{
	"format", "extends", "remove", "include", "language", "credits", "options", "state", "modes", "steps",
	"records", "ranges", "matrix", "modifiers", "formulas", "entry_rules", "aliases", "rulings", "board", "sheet", "book",
}

// A loader builds a Ruleset, and gathers every fault on the way.
type loader struct {
	*Ruleset
	faults   fault.List
	declared map[string][]state.Field // [state.SORT], by sort
	steps    stepReader
	edits    []edit
	clashes  []clash
}

// Open finds and loads a RULESET argument.
func Open(store textfile.Store, ref string, sets ...string) (*Ruleset, error) {
	home, err := Find(store, ref)
	if err != nil {
		return nil, err
	}
	return Load(home, sets...)
}

// Load reads a ruleset and applies each "OPTION=VALUE" or "PATH=VALUE" of sets. It reports all faults at once,
// and among them each edit that would do nothing.
// With faults the Ruleset is not nil, but only its Home, Layers and words can be relied on.
func Load(home Home, sets ...string) (*Ruleset, error) {
	l := &loader{Ruleset: &Ruleset{Home: home, Sets: sets, Language: "en"}}
	l.stack(home, nil)
	l.refuseClashes()
	if tag, ok := l.Doc.Get("language").Data("").(string); ok {
		l.Language = tag
	}
	if slices.ContainsFunc(l.Layers, func(layer *Layer) bool { return layer.broken }) {
		return l.Ruleset, l.faults.Err()
	}
	before := l.Doc
	for _, set := range sets {
		l.set(set)
	}
	if len(sets) > 0 {
		l.edits = append(l.edits, edit{before, l.Doc, len(l.Layers)})
	}
	l.build()
	l.Built = len(l.faults) == 0
	l.refuseSlips()
	l.refuseStrays()
	if len(l.faults) > 0 && !slices.ContainsFunc(l.faults, func(f *fault.Fault) bool { return f.Place.File != SetPlace.File }) {
		return l.Ruleset, fault.BadInput(l.faults.Err())
	}
	return l.Ruleset, l.faults.Err()
}

// Rebuild returns the ruleset with other merged TOML and other scripts of its own, and then sets. It reads no file.
func (r *Ruleset) Rebuild(doc *toml.Node, scripts []script.Source, sets ...string) (*Ruleset, error) {
	own := *r.Layers[len(r.Layers)-1]
	own.Scripts = scripts
	layers := append(slices.Clone(r.Layers[:len(r.Layers)-1]), &own)
	l := &loader{Ruleset: &Ruleset{Home: r.Home, Parent: r.Parent, Parents: r.Parents, Sets: sets, Layers: layers, Doc: doc, Language: r.Language, Program: r.Program}}
	for _, set := range sets {
		l.set(set)
	}
	l.build()
	return l.Ruleset, l.faults.Err()
}

func (l *loader) include(head section) {
	for _, name := range head.names("include") {
		if slices.ContainsFunc(l.Layers, func(layer *Layer) bool { return layer.Shared && layer.Home.Name == name.text }) {
			continue
		}
		if !slices.Contains(Includes(), name.text) {
			l.faults.Addf(name.at, "include: nothing shared is called %q; %s", name.text, fault.Hint(name.text, Includes()))
			continue
		}
		layer := readOnce("shared/"+name.text, &l.faults, func() *Layer { return readInclude(name.text, &l.faults) })
		l.include(l.section(layer.Doc, ""))
		l.lay(layer)
	}
}

func (l *loader) lay(layer *Layer) {
	l.Layers = append(l.Layers, layer)
	if layer.Doc != nil {
		l.checkNewRecords(layer.Doc)
		doc, held := l.holdBack(layer.Doc)
		l.apply(toml.Merge(l.Doc, doc))
		for _, edit := range held {
			l.editLiked(edit)
		}
	}
}

func (l *loader) apply(doc *toml.Node, err error) {
	if l.faults.Add(err); doc != nil {
		l.Doc = doc
	}
}

func (l *loader) set(change string) {
	path, text, ok := strings.Cut(change, "=")
	if path = strings.TrimSpace(path); !ok {
		l.faults.Say(SetPlace, "ui.set.bare", "change", change)
		return
	}
	if !strings.Contains(path, ".") {
		path = "options." + path
	}
	l.apply(toml.Set(l.Doc, path, strings.TrimSpace(text), SetPlace))
}

func (l *loader) build() {
	top := l.section(l.Doc, "")
	known := slices.Clone(Keys)
	for key := range l.Doc.All {
		if !slices.Contains(Keys, key) && l.lacksHeading(top, key) {
			known = append(known, key)
		}
	}
	top.only(known...)
	top.text("language")
	l.Credits = top.text("credits")
	l.Aliases, _ = top.table("aliases").node.Data("aliases").(*state.Record)
	l.readOptions(top.table("options"))
	if l.readTables(top); l.intake.over != nil {
		l.faults.Add(l.intake.over)
		return
	}
	l.readBoard(top.table("board"))
	l.readState(top.table("state"))
	l.readModes(top.table("modes"))
	l.readFormulas(top)
	l.readScripts()
	l.readSequences(top)
	l.findPrivateEvents()
	l.readEntryRules(top.table("entry_rules"))
	l.readSheets(top.table("sheet"))
	l.readRulings(top.table("rulings"))
	l.readBook(top.table("book"))
}

func (l *loader) readScripts() {
	layers := make([][]script.Source, len(l.Layers))
	for i, layer := range l.Layers {
		layers[i] = layer.Scripts
	}
	var err error
	l.Program, err = script.Recompile(l.Program, layers, l.Data)
	l.faults.Add(err)
	l.steps.hooksKnown = err == nil
}
