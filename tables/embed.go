// Package tables holds the TOML that rulesets share: include = ["NAME"] takes in NAME.toml and lang/NAME/.
package tables

import "embed"

// Files has the shared tables and their messages.
//
//go:embed *
var Files embed.FS
