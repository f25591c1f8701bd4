---@meta
-- luacheck: ignore
-- What Lanista gives to hooks and bots. This file is only for editors.

---An entrant or another piece. It also has the fields under [state], and those of its kind's record.
---@class Piece
---@field name string
---@field kind string
---@field seat integer from 1, in entry order
---@field team string entrants of one team are not each other's foes
---@field gender string "m", "f" or "n", for the narration
---@field in_play boolean set it to false to take the piece out
---@field place integer win sets it to 1
---@field won boolean
---@field master Piece? the piece that answers for this one
---@field [string] any

---The game. It also has the fields under [state.game].
---@class Game
---@field round integer 0 in setup
---@field over boolean whether there is a result
---@field mode string
---@field entrants Piece[]
---@field [string] any

---A hex of the board. Compare hexes with ==, and use the hex functions for all else.
---@class Hex

---So many of a list: from none to all of it, unless min or max says otherwise.
---@alias Several { from: any[], min?: integer, max?: integer }

---The paragraphs of the rules. A step gives one the entrants in entry order or, inside each, me and foe.
---@type table<string, function>
hook = {}

---The answers to questions when no person plays: function bot.QUESTION(me, choices, values).
---@type table<string, function>
bot = {}

---In a variant, the hooks, bots and global functions that this ruleset replaces.
---@type table<string, any>
base = {}

---@type Game
game = nil

---The referee, as someone to ask or tell.
---@type Game
referee = nil

---This game's entrants in entry order, in play or not.
---@type Piece[]
entrants = {}

---The pooled pieces that are in play, by sort.
---@type table<string, Piece[]>
pieces = {}

---The values under [options]. Read-only.
---@type table<string, any>
options = {}

---The records, ranges and matrix tables. Read-only.
---@type table<string, any>
tables = {}

---A formula's value, or a modifiers table's sum: rule.NAME(me, foe, values). Any argument may be left out.
---@type table<string, fun(me?: any, foe?: any, values?: table): any>
rule = {}

---A modifiers table's terms that add anything, by name.
---@type table<string, fun(me?: any, foe?: any, values?: table): table<string, integer>>
terms = {}

---Rolls dice, such as "2d6+1".
---@param who Piece|Game
---@param label string names the roll in transcripts and prompts
---@param dice string|integer
---@return integer total
---@return integer[] faces
function roll(who, label, dice) end

---Returns the row of a ranges table for its own roll.
---@param who Piece|Game
---@param ranges string|table
---@return any
function roll_on(who, ranges) end

---Returns the row of a ranges table that covers n.
---@param ranges string|table
---@param n integer
---@return any
function lookup(ranges, n) end

---Picks one of a list, as a single chance. Without weights, all are alike.
---@generic T
---@param who Piece|Game
---@param label string
---@param list T[]
---@param weights? number[]
---@return T
function lot(who, label, list, weights) end

---Returns one of the choices. A person answers, or else bot.QUESTION, or else even chance.
---With { from = list, min = 1, max = 2 }, it returns a list of several.
---@param who Piece|Game
---@param question string also the id of its message
---@param choices any[]|{ min: integer, max: integer }|Several
---@param values? table for the message's placeholders
---@return any
function ask(who, question, choices, values) end

---Like ask, but takes a lone choice without asking.
---@param who Piece|Game
---@param question string also the id of its message
---@param choices any[]|{ min: integer, max: integer }|Several
---@param values? table for the message's placeholders
---@return any
function choose(who, question, choices, values) end

---Tells of an event, in the words of lang/.
---@param message string
---@param values? table for its placeholders
---@param audience? Piece|Piece[]|Game only they and the referee hear it
function say(message, values, audience) end

---Ends the game. Several winners are a team.
---@param ... Piece|Piece[]
function win(...) end

---Ends the game with no winner.
function draw() end

---Puts a pooled piece in play.
---@param sort string
---@param fields? table
---@return Piece
function spawn(sort, fields) end

---Returns the opponents in play.
---@param me Piece
---@return Piece[]
function foes(me) end
