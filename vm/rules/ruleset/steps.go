package ruleset

import (
	"maps"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/toml"
	"lanista/vm/turn"
)

// Limits on the sequence of play.
const (
	MaxSteps     = 20_000 // of all modes, with shared lists written out
	MaxStepDepth = 100    // shared lists inside one another
	mostFaults   = 200    // past so many, further steps are not read
)

// A stepReader reads the sequence of play.
type stepReader struct {
	*loader
	shared     section  // [steps]
	open       []string // the shared lists being written out
	count      int
	formulas   map[*toml.Node]turn.Formula // so that a shared list is compiled once
	hooksKnown bool                        // every script loaded, so a hook that is missing really is
}

// list reads the step or the list of steps at a key.
func (r *stepReader) list(s section, key string, together bool) []*turn.Step {
	var steps []*turn.Step
	for _, node := range items(s.node.Get(key)) {
		if r.count++; r.count > MaxSteps {
			if r.count == MaxSteps+1 {
				r.faults.Addf(node.Place, "the modes have more than %d steps; use repeat in place of long lists", MaxSteps)
			}
			break
		} else if len(r.faults) > mostFaults {
			break
		}
		if step := r.step(node, s.pathTo(key), together); step != nil {
			steps = append(steps, step)
		}
	}
	return steps
}

func (r *stepReader) step(node *toml.Node, path string, together bool) *turn.Step {
	if name, ok := node.Value.(string); ok {
		return r.named(name, node.Place, path, together)
	}
	s := r.section(node, path)
	kind := slices.IndexFunc(turn.Keys, func(keys []string) bool { return node.Get(keys[0]) != nil })
	if kind < 0 {
		before := len(r.faults)
		if s.only(slices.Concat(turn.Keys...)...); len(r.faults) == before {
			s.errorf("", "a step must be a hook's name in quotes, or a table with each, repeat, run, tied or play")
		}
		return nil
	}
	s.only(turn.Keys[kind]...)
	step := &turn.Step{Kind: turn.Kind(turn.Keys[kind][0]), Place: node.Place, Together: s.flag("together", false)}
	step.When, step.Order, step.Until, step.Groups = r.optional(s, "when"), r.optional(s, "order"), r.optional(s, "until"), r.optional(s, "groups")
	for kind, key := range map[turn.Kind]string{turn.Repeat: "until", turn.Tied: "order"} {
		if step.Kind == kind && node.Get(key) == nil {
			s.errorf("", `a %s step needs %s = "..."; add that formula`, kind, key)
		}
	}
	if together && (step.Together || step.Kind == turn.Play) {
		s.errorf("", "this cannot stand inside a together step; move it before or after")
	}
	if step.Kind != turn.Play {
		step.Steps = r.list(s, string(step.Kind), together || step.Together)
		return step
	}
	if name := s.oneOf("play", "mode", r.modeNames()); name != "" {
		if mode, err := r.Mode(name); err == nil {
			step.Mode = &mode.Mode.Mode
		}
	} else if node.Get("play").Value == "" {
		s.wants("play", "the name of a mode")
	}
	step.Steps = r.list(s, "after", together)
	return step
}

// optional keeps a missing formula a plain nil.
func (r *stepReader) optional(s section, key string) turn.Formula {
	node := s.node.Get(key)
	if node != nil && r.formulas[node] == nil {
		r.formulas[node] = r.formula(s, key)
	}
	return r.formulas[node]
}

// named reads a step that is the name of a shared list or of a hook.
func (r *stepReader) named(name string, at fault.Place, path string, together bool) *turn.Step {
	_, isHook := r.Program.Hooks[name]
	if list := r.shared.node.Get(name); list != nil {
		if isHook {
			r.shared.errorf(name, "a hook has this name, at %s; rename one", r.Program.Hooks[name])
		}
		if slices.Contains(r.open, name) {
			r.shared.errorf(name, "this list of steps contains itself; use repeat")
			return nil
		} else if len(r.open) == MaxStepDepth {
			r.shared.errorf(name, "more than %d lists of steps stand inside one another; join some of them", MaxStepDepth)
			return nil
		}
		r.open = append(r.open, name)
		defer func() { r.open = r.open[:len(r.open)-1] }()
		return &turn.Step{Kind: turn.Run, Name: name, Place: at, Steps: r.list(r.shared, name, together)}
	}
	if !isHook && r.hooksKnown {
		advice := "write function hook." + name + "() in a file under scripts/"
		if r.Home.Single {
			advice += ", and give the ruleset's folder, since a single .toml file reads no scripts"
		}
		if near := fault.Nearest(name, append(slices.Sorted(maps.Keys(r.Program.Hooks)), r.shared.node.Names()...)); near != "" {
			advice = `did you mean "` + near + `"?`
		}
		r.faults.Addf(at, "%s: there is no hook %q; %s", path, name, advice)
	}
	return &turn.Step{Kind: turn.Hook, Name: name, Place: at}
}
