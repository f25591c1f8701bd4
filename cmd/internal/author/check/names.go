package check

import (
	"slices"
	"strings"

	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/board"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/rules/script/outline"
	"lanista/vm/rules/script/sandbox"
)

// syntax checks the scripts of a ruleset whose TOML is too broken for them to be loaded.
func (c *checker) syntax() {
	for _, layer := range c.Layers {
		for _, source := range layer.Scripts {
			_, err := sandbox.Compile(source, sandbox.Options{Reserved: script.Reserved})
			c.faults(err)
		}
	}
}

// written returns the uses whose names are written out: in the ruleset's own scripts, or in any that play can reach.
func (c *checker) written(pick func(*outline.Uses) []outline.Use) []outline.Use {
	own := slices.DeleteFunc(slices.Clone(pick(&c.All)), func(use outline.Use) bool { return !c.own(use.Place) })
	return slices.DeleteFunc(append(own, ruleset.InPlay(c.Usage, pick)...), func(use outline.Use) bool { return !use.Certain })
}

// names finds a formula, table, option, hook or global that Lua uses and nothing supplies.
func (c *checker) names() {
	modifiers := slices.DeleteFunc(slices.Clone(c.Formulas.Names()), func(name string) bool { return !c.Formulas.Get(name).Modifiers })
	c.supplied("formula", c.Formulas.Names(), "add it under [formulas]", func(u *outline.Uses) []outline.Use { return u.Formulas })
	c.supplied("modifiers table", modifiers, "add it under [modifiers]", func(u *outline.Uses) []outline.Use { return u.Terms })
	c.supplied("option", c.Options.Names(), "add it under [options]", func(u *outline.Uses) []outline.Use { return u.Options })
	c.supplied("sort of piece", c.Sorts, "add it to a mode's pieces", func(u *outline.Uses) []outline.Use { return u.Sorts })
	c.supplied("hex word", sorted(board.Words), "", func(u *outline.Uses) []outline.Use { return u.Words })
	c.supplied("ranges table", sorted(c.Ranges), "add it under [ranges]", func(u *outline.Uses) []outline.Use { return u.Ranges })
	c.supplied("table", c.Tables.Names(), "add it under [records], [ranges] or [matrix]", func(u *outline.Uses) []outline.Use {
		return slices.DeleteFunc(slices.Clone(u.Tables), func(use outline.Use) bool { return slices.Contains(u.Ranges, use) })
	})
	if c.dice(); c.scriptsLoaded() {
		c.calls()
		c.globals()
	}
}

// scriptsLoaded reports whether every script ran to its end, so that a hook which is missing really is.
func (c *checker) scriptsLoaded() bool {
	if c.loaded {
		return true
	}
	_, err := script.Compile(c.Program.Layers, c.Data)
	return err == nil
}

func (c *checker) supplied(what string, known []string, advice string, pick func(*outline.Uses) []outline.Use) {
	isKnown := ruleset.SetOf(known)
	for _, use := range c.written(pick) {
		if advice == "" && !isKnown[use.Name] {
			c.errorf(use.Place, "there is no %s %q; %s", what, use.Name, fault.Hint(use.Name, known))
		} else if !isKnown[use.Name] {
			c.errorf(use.Place, "there is no %s %q; %s", what, use.Name, orElse(use.Name, known, advice))
		}
	}
}

func (c *checker) dice() {
	for _, roll := range ruleset.InPlay(c.Usage, func(u *outline.Uses) []outline.Roll { return u.Rolls }) {
		if ranges := c.Ranges[roll.Name]; roll.Dice != "" && ranges == nil {
			_, err := dice.Parse(roll.Dice)
			c.faults(roll.Place.Wrap(err))
		}
	}
}

// tested reports whether a script asks if the name is there, as in: if hook.on_fall then.
func tested(uses []outline.Use, name string) bool {
	return slices.ContainsFunc(uses, func(use outline.Use) bool { return use.Name == name && use.Tested })
}

func (c *checker) calls() {
	for _, use := range c.written(func(u *outline.Uses) []outline.Use { return u.Calls }) {
		if c.Hooks[use.Name] == nil && !tested(c.All.Calls, use.Name) {
			c.errorf(use.Place, "there is no hook %q; %s", use.Name, orElse(use.Name, sorted(c.Hooks), "write function hook."+use.Name+"()"))
		}
	}
	for _, use := range c.written(func(u *outline.Uses) []outline.Use { return u.Bases }) {
		if !tested(c.All.Bases, use.Name) {
			c.errorf(use.Place, "base.%s: no parent has such a hook, bot or global function; %s", use.Name,
				orElse(use.Name, append(sorted(c.Hooks), sorted(c.Bots)...), "base is only for one that this ruleset replaces"))
		}
	}
}

func (c *checker) globals() {
	known := slices.Concat(sorted(c.Variables), script.Globals, outline.Library())
	for _, use := range c.written(func(u *outline.Uses) []outline.Use { return u.Globals }) {
		switch withheld := sandbox.Withheld(use.Name); {
		case strings.HasPrefix(use.Place.File, "shared/") && tested(c.All.Globals, use.Name):
		case withheld != "":
			c.errorf(use.Place, "%s", withheld)
		case c.Variables[use.Name]:
			c.errorf(use.Place, "`%s` is not known here; a local works only below its line and inside its own block, so move it up or pass it in", use.Name)
		default:
			c.errorf(use.Place, "`%s` is not defined; %s", use.Name, c.meant(use.Name, known))
		}
	}
}

// meant guesses what an undefined name stands for.
func (c *checker) meant(name string, known []string) string {
	switch {
	case c.Options.Index(name) >= 0:
		return "write options." + name
	case c.Formulas.Get(name) != nil:
		return "write rule." + name + "(me)"
	case c.Tables.Index(name) >= 0:
		return "write tables." + name
	case c.GameSort.Field(name) != nil:
		return "write game." + name
	case slices.Contains(c.PieceFields(), name):
		return "say whose it is, as in me." + name
	}
	return orElse(name, known, "check its spelling, or put it in quotes if it is text")
}
