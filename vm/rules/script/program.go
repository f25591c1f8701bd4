// Package script runs a ruleset's Lua hooks and bots. A hook reaches the game only through a World,
// so it is a pure function of what the World tells it.
package script

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"lanista/vm/fault"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// Limits on all the scripts of a ruleset and its parents together.
const (
	MaxSize      = 60_000    // statements, values and names
	MaxLoadSteps = 2_000_000 // at their top levels
	mostBroken   = 10        // files that are reported
)

// A Deaf World has no use for the values of events, and may be given none.
type Deaf interface{ Deaf() }

// A Source is one Lua file.
type Source = sandbox.Source

// Data is the rule data that scripts can read.
type Data struct {
	Options, Tables *state.Record
	Ranges          map[string]*toml.Ranges
	Formulas        *formula.Set
	Sorts           []string // of pooled pieces
}

// A Program is a ruleset's scripts, compiled. It may be shared between goroutines.
type Program struct {
	Data
	// Layers holds the files of each include, parent and variant in turn. Hooks of a later layer replace earlier ones.
	Layers [][]Source
	// Hooks and Bots say where each is defined.
	Hooks, Bots map[string]fault.Place

	routines [][2][]string // the hooks and the bots, before each layer
	plain    [][]*sandbox.Chunk
	watched  func() ([][]*sandbox.Chunk, error)
	vague    func() ([][]*sandbox.Chunk, error)
}

// Globals are the names that the engine gives to scripts, beside Lua's own.
var Globals = slices.Concat(Reserved, []string{"referee", "pieces", "terms", "hex", "spawn", "foes", "choose"})

// Reserved are the globals that every ruleset meets. A script may take the others for its own, since it need not know of them.
var Reserved = []string{
	"hook", "bot", "base", "game", "entrants", "options", "tables", "rule",
	"roll", "roll_on", "lookup", "lot", "ask", "say", "win", "draw",
}

// Compile compiles the scripts and runs their top levels once. With faults, the Program has the hooks that did load.
func Compile(layers [][]Source, data Data) (*Program, error) { return Recompile(nil, layers, data) }

// Recompile is Compile, but takes each file that has not changed from an earlier Program. That has no faults, or is nil.
func Recompile(earlier *Program, layers [][]Source, data Data) (*Program, error) {
	p := &Program{Data: data, Layers: layers}
	p.watched, p.vague = later(layers, sandbox.Options{Watch: true}), later(layers, sandbox.Options{Vague: true, Noted: []string{"tables", "options"}})
	if earlier != nil && slices.EqualFunc(earlier.Layers, layers, slices.Equal) {
		p.vague = earlier.vague
	}
	var faults fault.List
	var err error
	p.plain, err = compile(layers, sandbox.Options{}, earlier)
	faults.Add(err)
	in, err := p.Interpreter(nil)
	faults.Add(err)
	p.Hooks, p.Bots, p.routines = in.hooks.places, in.bots.places, make([][2][]string, len(layers)+1)
	for i, defined := range in.defined {
		p.routines[i+1] = [2][]string{slices.Collect(maps.Keys(defined[asHook])), slices.Collect(maps.Keys(defined[asBot]))}
	}
	return p, faults.Err()
}

// Before returns the names of the hooks and the bots that the layers below one have, sorted.
func (p *Program) Before(layer int) (hooks, bots []string) {
	return slices.Sorted(slices.Values(p.routines[layer][asHook])), slices.Sorted(slices.Values(p.routines[layer][asBot]))
}

// later compiles the scripts in another way, once that is needed.
func later(layers [][]Source, options sandbox.Options) func() ([][]*sandbox.Chunk, error) {
	return sync.OnceValues(func() ([][]*sandbox.Chunk, error) { return compile(layers, options, nil) })
}

func compile(layers [][]Source, options sandbox.Options, earlier *Program) ([][]*sandbox.Chunk, error) {
	var faults fault.List
	chunks := make([][]*sandbox.Chunk, len(layers))
	size := 0
	for i, layer := range layers {
		for _, source := range layer {
			chunk, err := earlier.chunk(i, source, options)
			if faults.Add(err); err == nil {
				chunks[i], size = append(chunks[i], chunk), size+chunk.Size()
			}
			if size > MaxSize {
				faults.Addf(chunk.Start(), "with this file the scripts have over %d statements, values and names; move data into tables/", MaxSize)
			}
			if size > MaxSize || len(faults) == mostBroken {
				return chunks, faults.Err()
			}
		}
	}
	return chunks, faults.Err()
}

// chunk compiles a file of a layer, unless p has done so.
func (p *Program) chunk(layer int, source Source, options sandbox.Options) (*sandbox.Chunk, error) {
	if p != nil {
		if i := slices.Index(p.Layers[layer], source); i >= 0 {
			return p.plain[layer][i], nil
		}
	}
	// Each file keeps the base that stood when its layer loaded. No line is added, so line numbers hold.
	source.Text = "local base = base; " + source.Text
	options.Reserved, options.FirstOnly = Reserved, []string{"roll"}
	return sandbox.Compile(source, options)
}

var errLoading = errors.New("state and dice cannot be reached while the scripts load; move this inside a hook")

// Lines returns where each statement of one layer's files begins.
func (p *Program) Lines(layer int) []fault.Place {
	var places []fault.Place
	for i, chunk := range p.plain[layer] {
		for _, line := range chunk.Lines() {
			places = append(places, fault.Place{File: p.Layers[layer][i].Name, Line: line})
		}
	}
	return places
}

// Whispers returns the calls of say that may have an audience, as sandbox.MayPass does.
func (p *Program) Whispers() []fault.Place {
	return sandbox.MayPass(slices.Concat(p.plain...), "say", 3)
}
