package ruleset

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/script"
	"lanista/vm/rules/script/outline"
)

// routines finds a new hook or bot with nearly the name of one of the parent's, or with the name of the other sort.
func (s *search) routines() {
	if s.layer == len(s.Layers) || len(s.Layers[s.layer].Scripts) == 0 {
		return
	}
	hooks, bots := s.Program.Before(s.layer)
	last := s.after == s.Doc
	for _, name := range s.added(s.Program.Hooks, hooks) {
		advice := meant(name, hooks, bots, "bot")
		if advice != "" {
			s.suspect(s.Program.Hooks[name].Errorf("no step or hook runs hook.%s; %s", name, advice),
				func(u *Usage) bool {
					return u.Runs[name] || outline.Mentions(u.All.Calls, name) || !last && u.Bare[name]
				})
		}
	}
	for _, name := range s.added(s.Program.Bots, bots) {
		questions := slices.Concat(bots, s.questions())
		if advice := meant(name, questions, hooks, "hook"); advice != "" && !slices.Contains(questions, name) {
			s.suspect(s.Program.Bots[name].Errorf("bot.%s answers no question; %s", name, advice),
				func(u *Usage) bool { return outline.Mentions(u.All.Questions, name) })
		}
	}
}

var asking = regexp.MustCompile(`(?:ask|choose)\([^,]+,\s*["'](\w+)`)

// questions returns those that the parents plainly ask, since one need not have a bot.
func (s *search) questions() (names []string) {
	for _, source := range slices.Concat(s.Program.Layers[:s.layer]...) {
		for _, match := range asking.FindAllStringSubmatch(source.Text, -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// added returns the hooks or bots in force that the edit is the first to have.
func (s *search) added(places map[string]fault.Place, inherited []string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(places)), func(name string) bool {
		return !s.made(places[name]) || slices.Contains(inherited, name)
	})
}

func meant(name string, known, others []string, other string) string {
	if slices.Contains(others, name) {
		return fmt.Sprintf("to replace the parent's %s, write function %[1]s.%s", other, name)
	} else if near := fault.Nearest(name, known); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return ""
}

// helpers finds a function or a variable that nothing uses, and that was meant to replace one of the parent's.
func (s *search) helpers() {
	if s.layer == len(s.Layers) || !s.steps.hooksKnown {
		return
	}
	files := &scriptFiles{all: slices.Concat(s.Program.Layers...), read: map[string][]script.Definition{}}
	for _, d := range files.definitions(s.Layers[s.layer].Scripts...) {
		switch {
		case len(d.Names) != 1 || d.IsRoutine():
		case d.Local && (d.Names[0] == "hook" || d.Names[0] == "bot") && strings.HasSuffix(strings.Join(strings.Fields(d.Text), ""), "={}"):
			s.faults.Addf(d.Place, "this hides the engine's own `%s`, so what is put in it never runs; delete the line", d.Names[0])
		case !files.used(d, map[fault.Place]bool{}):
			inherited := files.definitions(slices.Concat(s.Program.Layers[:s.layer]...)...)
			if advice := cmp.Or(files.replacing(d, inherited), s.inTOML(d)); advice != "" && !slices.ContainsFunc(inherited, copied(d)) {
				s.faults.Addf(d.Place, "nothing uses this `%s`; %s", d.Names[0], advice)
			}
		}
	}
}

// copied tells what came along unchanged in a copied file, and so is no edit.
func copied(d script.Definition) func(script.Definition) bool {
	return func(old script.Definition) bool {
		return slices.Equal(strings.Fields(old.Text), strings.Fields(d.Text))
	}
}

// inTOML says where to change the formula or the option that a global is named after, or returns "".
func (s *search) inTOML(d script.Definition) string {
	for _, heading := range []string{"options", "formulas", "modifiers"} {
		if !d.Local && s.before.At(heading, d.Names[0]) != nil {
			return fmt.Sprintf("to change the parent's %s, put it under [%s] in %s", Declared[heading], heading, MainFile)
		}
	}
	return ""
}

// scriptFiles parses each script only when it must.
type scriptFiles struct {
	all  []script.Source
	read map[string][]script.Definition
}

func (f *scriptFiles) definitions(sources ...script.Source) (all []script.Definition) {
	for _, source := range sources {
		if f.read[source.Name] == nil {
			f.read[source.Name] = script.DefinitionsOf(source)
		}
		all = append(all, f.read[source.Name]...)
	}
	return all
}

// readers yields the statements that may read what d defines. For a key of a table, any that has the word will do.
func (f *scriptFiles) readers(d script.Definition) iter.Seq[script.Definition] {
	name := d.Names[0]
	key := name[strings.LastIndex(name, ".")+1:]
	hides := func(other script.Definition) bool { return other.Local && slices.Contains(other.Names, name) }
	return func(yield func(script.Definition) bool) {
		for _, source := range f.all {
			if d.Local && source.Name != d.Place.File || !strings.Contains(source.Text, key) {
				continue
			}
			file := f.definitions(source)
			if i := slices.IndexFunc(file, hides); i >= 0 && !d.Local {
				file = file[:i+1]
			}
			for _, other := range file {
				reads := other.Mentions(name) || key != name && strings.Contains(other.Text, key)
				if reads && !slices.Equal(other.Names, d.Names) && !yield(other) {
					return
				}
			}
		}
	}
}

// used reports whether anything reads what d defines, other than functions that are themselves unused.
func (f *scriptFiles) used(d script.Definition, seen map[fault.Place]bool) bool {
	seen[d.Place] = true
	for reader := range f.readers(d) {
		if !isHelper(reader) || !seen[reader.Place] && f.used(reader, seen) {
			return true
		}
	}
	return false
}

func isHelper(d script.Definition) bool {
	return d.Function && len(d.Names) == 1 && !strings.Contains(d.Names[0], ".")
}

// replacing says how to do what an unused definition seems to be meant for, or returns "".
func (f *scriptFiles) replacing(d script.Definition, inherited []script.Definition) string {
	byName := map[string]script.Definition{}
	for _, old := range inherited {
		for _, name := range old.Names {
			if was, had := byName[name]; !had || was.Local {
				byName[name] = old
			}
		}
	}
	name := d.Names[0]
	old, same := byName[name]
	switch {
	case same && old.Local:
		return f.aboutLocal(old)
	case same && d.Local:
		return "to replace the parent's, delete the word local"
	case same || !d.Function:
		return ""
	}
	for _, routine := range []string{"hook." + name, "bot." + name} {
		if _, had := byName[routine]; had {
			return "to replace the parent's, write function " + routine
		}
	}
	maps.DeleteFunc(byName, func(_ string, old script.Definition) bool { return !old.Function || old.Local })
	if near := fault.Nearest(name, slices.Sorted(maps.Keys(byName))); near != "" && !strings.Contains(name, ".") == !strings.Contains(near, ".") {
		return fmt.Sprintf("did you mean the parent's %q?", near)
	}
	return ""
}

// aboutLocal names the hooks, bots and global functions through which a local is reached.
func (f *scriptFiles) aboutLocal(local script.Definition) string {
	var ways []string
	for reached, i := []script.Definition{local}, 0; i < len(reached); i++ {
		for reader := range f.readers(reached[i]) {
			if !reader.Local {
				ways = append(ways, reader.Names...)
			} else if !slices.ContainsFunc(reached, func(d script.Definition) bool { return d.Place == reader.Place }) {
				reached = append(reached, reader)
			}
		}
	}
	advice := fmt.Sprintf("the parent's is local to its file (%s), and only a hook, a bot or a global function can be replaced", local.Place)
	if len(ways) > 0 {
		advice += "; copy here what uses it too: " + strings.Join(Unique(ways), ", ")
	}
	return advice
}
