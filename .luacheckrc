std = "lua51"
max_line_length = 120
globals = { "hook", "bot", "game", "entrants" }
read_globals = {
  "base", "referee", "pieces", "options", "tables", "rule", "terms", "hex",
  "roll", "roll_on", "lookup", "lot", "ask", "choose", "say", "win", "draw", "spawn", "foes",
}
-- The files of one ruleset share the functions that they define at their top level.
allow_defined_top = true
ignore = { "131" }
exclude_files = { ".ci/tools", "**/node_modules" }
