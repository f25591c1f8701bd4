// Package board holds the words that hooks and formulas use to speak of a hex map, such as hex.distance.
package board

import (
	"fmt"
	"strings"

	"lanista/vm/state"
)

// A Doc describes a word, for references and editors. Types are spelt as LuaLS does.
type Doc struct {
	Name    string
	Params  []Param
	Returns string
	Text    string
}

// A Param is one argument of a word.
type Param struct {
	Name     string
	Type     string
	Optional bool
}

// Words holds each word by its name, without "hex.".
var Words = wordsByName()

// Docs describes the words, in the order to read them.
var Docs = docs()

type entry struct {
	Doc
	needsBoard bool
	run        func(call) (state.Value, error)
}

const (
	needsBoard = true
	anywhere   = false
)

func hexParam(name string) Param   { return Param{name, "Hex|string|Piece", false} }
func wholeParam(name string) Param { return Param{name, "integer", false} }

func optional(p Param) Param {
	p.Optional = true
	return p
}

var (
	facingParam = Param{"facing", "integer|Piece", false}
	pieceParam  = Param{"piece", "Piece", false}
)

var entries = []entry{
	{Doc{"at", []Param{{"label", "Hex|string|Piece|integer", false}, optional(wholeParam("row"))}, "Hex",
		`The hex with a label such as "C4", or where a piece stands. As at(column, row), C4 is at(3, 4).`}, anywhere, at},
	{Doc{"column", []Param{hexParam("h")}, "integer",
		"The number of a hex's column, from 1 for A."}, anywhere, column},
	{Doc{"row", []Param{hexParam("h")}, "integer",
		"The number of a hex's row, as in its label."}, anywhere, row},
	{Doc{"centre", nil, "Hex",
		"The middle of the board."}, needsBoard, centre},
	{Doc{"all", nil, "Hex[]",
		"Every hex of the board, column by column."}, needsBoard, all},
	{Doc{"on_board", []Param{hexParam("h")}, "boolean",
		"Whether a hex is on the board."}, needsBoard, onBoard},
	{Doc{"terrain", []Param{hexParam("h")}, "any",
		"A hex's row of the table of terrain. It is nil off the board, and on a board with no terrain."}, needsBoard, terrain},
	{Doc{"cost", []Param{hexParam("h")}, "integer?",
		"The points that it takes to enter a hex, whoever stands there. It is nil for an obstacle, and off the board."}, needsBoard, cost},
	{Doc{"sees", []Param{hexParam("a"), hexParam("b")}, "boolean",
		"Whether no terrain between a and b blocks sight. It is the same from b to a. Pieces block nothing."}, needsBoard, sees},
	{Doc{"step", []Param{hexParam("h"), optional(facingParam), optional(wholeParam("n"))}, "Hex",
		"The hex n steps along a facing, on the board or not. n is 1 unless given, and a piece goes the way that it faces unless told otherwise."}, anywhere, step},
	{Doc{"turn", []Param{facingParam, wholeParam("by")}, "integer",
		"The facing after so many sixths of a turn, clockwise if positive. Facings are 0 to 5, and 0 is north."}, anywhere, turn},
	{Doc{"distance", []Param{hexParam("a"), hexParam("b")}, "integer",
		"The fewest steps from a to b, whatever is in the way."}, anywhere, distance},
	{Doc{"neighbours", []Param{hexParam("h")}, "Hex[]",
		"The adjacent hexes that are on the board, clockwise from north."}, needsBoard, neighbours},
	{Doc{"toward", []Param{hexParam("a"), hexParam("b")}, "integer",
		"The facing that points most nearly from a to b; of two as good, the clockwise one. From a hex to itself it is 0."}, anywhere, toward},
	{Doc{"side", []Param{hexParam("h"), {"facing", "integer|Hex|string|Piece", false}, optional(hexParam("target"))}, "integer",
		"As side(piece, target) or side(h, facing, target): the side on which the target lies, from 0 in front, clockwise to 5. One straight past a corner is on the side nearer the front."}, anywhere, side},
	{Doc{"line", []Param{hexParam("a"), hexParam("b")}, "Hex[]",
		"The hexes on a straight line from a to b, both included, on the board or not. From b to a they are the same hexes. Along the edge of the board it keeps to the board."}, anywhere, line},
	{Doc{"ring", []Param{hexParam("h"), wholeParam("n")}, "Hex[]",
		"The hexes just n away, clockwise from north. Where there is a board, only those on it."}, anywhere, ring},
	{Doc{"occupant", []Param{hexParam("h")}, "Piece?",
		"The first entrant in play who stands on a hex, or nil."}, anywhere, occupant},
	{Doc{"free", []Param{hexParam("h")}, "boolean",
		"Whether a hex is on the board, is no obstacle and has no occupant."}, needsBoard, free},
	{Doc{"pieces_at", []Param{hexParam("h"), {"sort", "string", false}}, "Piece[]",
		"The pieces of a sort that are in play on a hex."}, anywhere, piecesAt},
	{Doc{"foes_at", []Param{pieceParam, wholeParam("n")}, "Piece[]",
		"A piece's opponents in play who are just n hexes away, in entry order."}, anywhere, foesAt},
	{Doc{"reachable", []Param{hexParam("from"), wholeParam("points"), {"how", "{facing?: integer|Piece, turn?: integer, costs?: table<string, integer>}", true}}, "Hex[]",
		"The other free hexes that can be reached over free hexes for so many points, cheapest first. A hex costs what hex.cost says, unless costs has its label. With facing or turn, steps go only forward, and each sixth of a turn costs turn, which is 1 unless given."}, needsBoard, reachable},
	{Doc{"arc", []Param{pieceParam, wholeParam("turns"), optional(wholeParam("points"))}, "Hex[]",
		"The free neighbours that a piece faces after at most so many sixths of a turn: the front one first, then left before right. With points, it may buy more turns at a point each, and must have the cost of the hex left."}, needsBoard, arc},
	{Doc{"walk", []Param{pieceParam, wholeParam("points"), {"halt", "(Hex|Piece)[]", true}, optional(wholeParam("spare")), optional(wholeParam("earn_after"))}, "Hex[]",
		"The other free hexes that a piece can reach going only forward, at the cost of each hex and a point for each sixth of a turn. A hex next to anything in halt ends the walk. The piece has spare free turns and, if earn_after is given, gains one for each hex past that many."}, needsBoard, walk},
	{Doc{"nearest", []Param{hexParam("h"), {"list", "(Hex|string|Piece)[]", false}}, "Hex|string|Piece|nil",
		"The first item of a list that is nearest to h, or nil if the list is empty."}, anywhere, nearest},
	{Doc{"closer", []Param{hexParam("from"), hexParam("goal"), {"choices", "any[]", false}}, "Hex?",
		"The first hex among the choices that is nearest the goal, if it is nearer than from. Over terrain, it is the one on the cheapest way. Other choices are passed over."}, anywhere, closer},
	{Doc{"path", []Param{hexParam("from"), hexParam("to")}, "Hex[]",
		"The hexes entered on a cheapest way over free hexes, ending with the goal, which may be occupied. Empty if there is no way."}, needsBoard, path},
	{Doc{"retreat", []Param{hexParam("h"), hexParam("from")}, "Hex?",
		"The free neighbour of h directly away from a threat, else the one clockwise of that, else the one anticlockwise, else nil."}, needsBoard, retreat},
	{Doc{"scatter", []Param{hexParam("h"), facingParam, wholeParam("n")}, "Hex",
		"Where a thing lands that flies n hexes along a facing. It stops at the wall or an obstacle, and passes over pieces."}, needsBoard, scatter},
	{Doc{"spread", []Param{wholeParam("n"), wholeParam("radius")}, "Hex[]",
		"n different hexes of the board, evenly spaced on a ring round its centre, clockwise from north. None is an obstacle."}, needsBoard, spread},
}

func wordsByName() map[string]state.Word {
	words := map[string]state.Word{}
	for i := range entries {
		words[entries[i].Name] = entries[i].word
	}
	return words
}

func docs() []Doc {
	list := make([]Doc, len(entries))
	for i := range entries {
		list[i] = entries[i].Doc
	}
	return list
}

func (e *entry) word(access state.Access, args []state.Value) (state.Value, error) {
	if n := len(args); n > len(e.Params) || n < len(e.Params) && !e.Params[n].Optional {
		return nil, fmt.Errorf("hex.%s has the wrong number of arguments (%d); write %s", e.Name, n, e.usage())
	}
	if e.needsBoard && access.Board == nil {
		return nil, fmt.Errorf("hex.%s needs a board, and this game has none; add a [board] table, and do not turn it off in the mode", e.Name)
	}
	v, err := e.run(call{Access: access, params: e.Params, args: args})
	if err != nil {
		return nil, fmt.Errorf("hex.%s: %w", e.Name, err)
	} else if access.Layout == nil {
		return v, nil
	}
	return v, access.Work.Spend(stepsPerWord + state.Size(state.List(args), state.MaxWork) + state.Size(v, state.MaxWork))
}

// What a word adds to the game's work, beside the pieces and hexes that it looks at.
const stepsPerWord = 8

// spend counts work that neither a word's arguments nor its result show. It reports whether any is left.
func (c *call) spend(steps int) bool { return c.Layout == nil || c.Work.Spend(steps) == nil }

func (d Doc) usage() string {
	names := make([]string, len(d.Params))
	for i, p := range d.Params {
		names[i] = p.Name
	}
	return "hex." + d.Name + "(" + strings.Join(names, ", ") + ")"
}
