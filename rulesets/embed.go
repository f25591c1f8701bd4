// Package rulesets holds the bundled games, one to a folder.
package rulesets

import "embed"

// Files has a folder for each bundled ruleset.
//
//go:embed */*
var Files embed.FS
