package ruletext

import (
	"cmp"
	"maps"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/rules/script/outline"
)

// A Hook is one paragraph of the rules in Lua, or a bot.
type Hook struct {
	Name      string   `json:"name"`
	Bot       bool     `json:"bot,omitempty"`
	About     string   `json:"about,omitempty"` // the message "hook.NAME", or else its comment
	Rolls     []Roll   `json:"rolls,omitempty"`
	Questions []string `json:"questions,omitempty"`
	Messages  []string `json:"messages,omitempty"`
	Origin
}

// A Roll is a roll or a lot that a hook may make.
type Roll struct {
	Label string `json:"label"` // as transcripts have it; * stands for a part that the script builds
	Text  string `json:"text"`
	Dice  string `json:"dice,omitempty"` // if they never vary
}

// readHooks returns the hooks and then the bots, each in the order of their files.
func (b *builder) readHooks() []Hook {
	scripts := outline.Of(b.rules.Program)
	var oldHooks, oldBots map[string]fault.Place
	if b.baseline != nil && b.baseline.Program != nil {
		oldHooks, oldBots = b.baseline.Program.Hooks, b.baseline.Program.Bots
	}
	hooks := b.routines(b.rules.Program.Hooks, oldHooks, scripts.Hooks)
	b.hooks = map[string]*Hook{}
	for i := range hooks {
		b.describe(&hooks[i], scripts.Hooks[hooks[i].Name])
		b.hooks[hooks[i].Name] = &hooks[i]
	}
	bots := b.routines(b.rules.Program.Bots, oldBots, scripts.Bots)
	for i := range bots {
		bots[i].Bot = true
	}
	return slices.Concat(hooks, bots)
}

func (b *builder) routines(places, old map[string]fault.Place, outlines map[string]*outline.Routine) []Hook {
	var all []Hook
	for _, name := range slices.Sorted(maps.Keys(places)) {
		hook := Hook{Name: name, Origin: Origin{File: places[name].File, Line: places[name].Line}}
		if was, had := old[name]; had && was != places[name] {
			hook.Change = Changed
		} else if !had && b.baseline != nil {
			hook.Change = Added
		}
		if routine := outlines[name]; routine != nil {
			hook.About = routine.Comment
		}
		all = append(all, hook)
	}
	slices.SortStableFunc(all, func(x, y Hook) int { return cmp.Or(cmp.Compare(x.File, y.File), x.Line-y.Line) })
	return all
}

func (b *builder) describe(hook *Hook, routine *outline.Routine) {
	if routine == nil {
		return
	}
	// A rulebook prints what a hook is about only where no chapter tells of it.
	if id := "hook." + hook.Name; hook.About != "" && (len(b.rules.Book) == 0 || hook.Change != "") {
		b.want(id, hook.About, true)
	}
	if id := "hook." + hook.Name; hook.Change != Changed || !b.inherited(id) {
		hook.About = cmp.Or(b.find(id), hook.About)
	}
	hook.Questions, hook.Messages = outline.Names(routine.Questions), outline.Names(routine.Messages)
	for _, id := range slices.Concat(hook.Questions, hook.Messages) {
		b.want(id, id, false)
	}
	for _, use := range routine.Rolls {
		roll := Roll{use.Name, cmp.Or(b.find("roll."+use.Name, "table."+use.Name), use.Name), use.Dice}
		if !use.Dynamic() {
			b.want("roll."+use.Name, roll.Text, false)
		}
		if i := slices.IndexFunc(hook.Rolls, func(r Roll) bool { return r.Label == use.Name }); i < 0 {
			hook.Rolls = append(hook.Rolls, roll)
		} else if hook.Rolls[i].Dice != use.Dice {
			hook.Rolls[i].Dice = ""
		}
	}
}

// inherited reports whether a message comes from the parent's files, and so speaks of the parent's rule.
func (b *builder) inherited(id string) bool {
	message, _ := b.words.Lookup(id)
	for _, file := range slices.Concat(b.baseline.Lang()...) {
		if message != nil && file.Name == message.Place.File {
			return true
		}
	}
	return false
}

func (b *builder) scriptChanges(hooks []Hook) []Change {
	var all []Change
	for _, hook := range hooks {
		path, section := "hook."+hook.Name, "hooks"
		if hook.Bot {
			path, section = "bot."+hook.Name, "bots"
		}
		if hook.Change != "" {
			from := b.rules.From(ruleset.Defining(path))
			all = append(all, Change{Path: path, Label: Say(b.words, section) + " › " + hook.Name, Now: hook.About, From: from, Origin: hook.Origin})
		}
	}
	return append(all, b.functionChanges()...)
}

// functionChanges returns the parent's global functions that the variant replaces, and with them the hooks that call them.
func (b *builder) functionChanges() (all []Change) {
	if b.rules.Parent == nil || b.baseline.Program == nil {
		return nil
	}
	inherited := b.baseline.Program.Definitions()
	var own []script.Source
	for _, layer := range b.rules.Variants() {
		own = append(own, layer.Scripts...)
	}
	for _, d := range script.DefinitionsOf(own...) {
		replaces := func(old script.Definition) bool { return !old.Local && slices.Equal(old.Names, d.Names) }
		if d.Function && !d.Local && !d.IsRoutine() && slices.ContainsFunc(inherited, replaces) {
			at := Origin{File: d.Place.File, Line: d.Place.Line, Change: Changed}
			all = slices.DeleteFunc(all, func(earlier Change) bool { return earlier.Path == d.Names[0] })
			from := b.rules.From(ruleset.Defining(d.Names[0]))
			all = append(all, Change{Path: d.Names[0], Label: Say(b.words, "hooks") + " › " + d.Names[0], From: from, Origin: at})
		}
	}
	return all
}
