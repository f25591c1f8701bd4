package check

import (
	"slices"
	"strings"

	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
	"lanista/vm/rules/toml"
)

// fields finds a field that Lua uses on what is surely a piece, the game or rule data, and that it lacks.
func (c *checker) fields() {
	ofPieces := c.PieceFields()
	for _, use := range ruleset.InPlay(c.Usage, func(u *outline.Uses) []outline.Field { return u.Fields }) {
		onPiece, onGame := slices.Contains(ofPieces, use.Name), c.GameSort.Field(use.Name) != nil
		switch {
		case !use.Certain || len(c.Modes) == 0:
		case use.Of == outline.Data:
			c.cell(use)
		case use.Of == outline.Game && !onGame:
			c.errorf(use.Place, "the game has no field %q; %s", use.Name, orElse(use.Name, c.GameSort.Names(), "declare it under [state.game]"))
		case use.Of == outline.Piece && !onPiece && onGame:
			c.errorf(use.Place, "%s is a field of the game, not of an entrant; write game.%[1]s", use.Name)
		case (use.Of == outline.Piece || use.Of == outline.PieceOrGame) && !onPiece && !onGame:
			c.errorf(use.Place, "no entrant or piece has a field %q; %s", use.Name, orElse(use.Name, ofPieces, "declare it under [state.entrant]"))
		case use.Of == outline.Game && use.Write && c.GameSort.Field(use.Name).Fixed:
			c.errorf(use.Place, "game.%s is set by the engine alone; keep your own count under [state.game]", use.Name)
		}
	}
}

// cell finds a key that none of the records in question has, so that it always gives nil.
func (c *checker) cell(use outline.Field) {
	if use.Write {
		c.errorf(use.Place, "tables are read-only; keep what changes under [state] in ruleset.toml")
		return
	}
	var keys []string
	for _, path := range use.Paths {
		node := c.nodeAt(path)
		if node == nil {
			return
		}
		keys = append(keys, node.Keys...)
	}
	if slices.Contains(keys, use.Name) {
		return
	}
	holder := use.Paths[0]
	if len(use.Paths) > 1 {
		holder = holder[:max(strings.LastIndex(holder, "."), 0)]
	}
	// A key that other records have may be optional, or this script may be ready for a variant to add it.
	if certain := !c.InData[use.Name] && nearest(use.Name, keys) != ""; certain || c.own(use.Place) && !use.Tested {
		c.add(!certain, use.Place, "%s has no %q, so this is always nil; %s", holder, use.Name, orElse(use.Name, keys, "add it there"))
	}
}

// nodeAt follows a dotted path, or returns nil if it goes through a list or a key with a dot.
func (c *checker) nodeAt(path string) *toml.Node { return c.Doc.At(strings.Split(path, ".")...) }
