// Package editor describes rulesets to text editors: a JSON Schema for the TOML, and LuaLS definitions for the hooks.
package editor

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	"lanista/vm/rules/board"
)

// Folder holds the descriptions inside a ruleset. The loader does not look in it.
const Folder = ".lanista"

// schemaFile is where the schema is, from a ruleset's own folder.
const schemaFile = Folder + "/schema.json"

var (
	//go:embed lua/lanista.lua
	hookAPI string
	//go:embed luarc.json
	luarc string
)

// Files returns what a ruleset's folder needs for editors to complete and check it, by path.
func Files() map[string]string {
	return map[string]string{
		schemaFile: Schema(), ".luarc.json": luarc, Folder + "/lanista.lua": hookAPI, Folder + "/hex.lua": hexWords(),
	}
}

// SchemaLine returns the first line of a TOML file that has this path inside a ruleset.
func SchemaLine(path string) string {
	return "#:schema " + cmp.Or(strings.Repeat("../", strings.Count(path, "/")), "./") + schemaFile + "\n"
}

func hexWords() string {
	var text strings.Builder
	text.WriteString("---@meta\n-- luacheck: ignore\n-- Generated from the engine's own list of words.\n\n---The board.\nhex = {}\n")
	for _, doc := range board.Docs {
		var names []string
		fmt.Fprintf(&text, "\n---%s\n", doc.Text)
		for _, param := range doc.Params {
			mark := ""
			if param.Optional {
				mark = "?"
			}
			fmt.Fprintf(&text, "---@param %s%s %s\n", param.Name, mark, param.Type)
			names = append(names, param.Name)
		}
		fmt.Fprintf(&text, "---@return %s\nfunction hex.%s(%s) end\n", doc.Returns, doc.Name, strings.Join(names, ", "))
	}
	return text.String()
}
