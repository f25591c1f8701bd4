// Package scripts holds the Lua that rulesets share: include = ["NAME"] takes in NAME.lua.
package scripts

import "embed"

// Files has the shared scripts.
//
//go:embed *
var Files embed.FS
