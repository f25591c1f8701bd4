---@meta
-- luacheck: ignore
-- Generated from the engine's own list of words.

---The board.
hex = {}

---The hex with a label such as "C4", or where a piece stands. As at(column, row), C4 is at(3, 4).
---@param label Hex|string|Piece|integer
---@param row? integer
---@return Hex
function hex.at(label, row) end

---The number of a hex's column, from 1 for A.
---@param h Hex|string|Piece
---@return integer
function hex.column(h) end

---The number of a hex's row, as in its label.
---@param h Hex|string|Piece
---@return integer
function hex.row(h) end

---The middle of the board.
---@return Hex
function hex.centre() end

---Every hex of the board, column by column.
---@return Hex[]
function hex.all() end

---Whether a hex is on the board.
---@param h Hex|string|Piece
---@return boolean
function hex.on_board(h) end

---A hex's row of the table of terrain. It is nil off the board, and on a board with no terrain.
---@param h Hex|string|Piece
---@return any
function hex.terrain(h) end

---The points that it takes to enter a hex, whoever stands there. It is nil for an obstacle, and off the board.
---@param h Hex|string|Piece
---@return integer?
function hex.cost(h) end

---Whether no terrain between a and b blocks sight. It is the same from b to a. Pieces block nothing.
---@param a Hex|string|Piece
---@param b Hex|string|Piece
---@return boolean
function hex.sees(a, b) end

---The hex n steps along a facing, on the board or not. n is 1 unless given, and a piece goes the way that it faces unless told otherwise.
---@param h Hex|string|Piece
---@param facing? integer|Piece
---@param n? integer
---@return Hex
function hex.step(h, facing, n) end

---The facing after so many sixths of a turn, clockwise if positive. Facings are 0 to 5, and 0 is north.
---@param facing integer|Piece
---@param by integer
---@return integer
function hex.turn(facing, by) end

---The fewest steps from a to b, whatever is in the way.
---@param a Hex|string|Piece
---@param b Hex|string|Piece
---@return integer
function hex.distance(a, b) end

---The adjacent hexes that are on the board, clockwise from north.
---@param h Hex|string|Piece
---@return Hex[]
function hex.neighbours(h) end

---The facing that points most nearly from a to b; of two as good, the clockwise one. From a hex to itself it is 0.
---@param a Hex|string|Piece
---@param b Hex|string|Piece
---@return integer
function hex.toward(a, b) end

---As side(piece, target) or side(h, facing, target): the side on which the target lies, from 0 in front, clockwise to 5. One straight past a corner is on the side nearer the front.
---@param h Hex|string|Piece
---@param facing integer|Hex|string|Piece
---@param target? Hex|string|Piece
---@return integer
function hex.side(h, facing, target) end

---The hexes on a straight line from a to b, both included, on the board or not. From b to a they are the same hexes. Along the edge of the board it keeps to the board.
---@param a Hex|string|Piece
---@param b Hex|string|Piece
---@return Hex[]
function hex.line(a, b) end

---The hexes just n away, clockwise from north. Where there is a board, only those on it.
---@param h Hex|string|Piece
---@param n integer
---@return Hex[]
function hex.ring(h, n) end

---The first entrant in play who stands on a hex, or nil.
---@param h Hex|string|Piece
---@return Piece?
function hex.occupant(h) end

---Whether a hex is on the board, is no obstacle and has no occupant.
---@param h Hex|string|Piece
---@return boolean
function hex.free(h) end

---The pieces of a sort that are in play on a hex.
---@param h Hex|string|Piece
---@param sort string
---@return Piece[]
function hex.pieces_at(h, sort) end

---A piece's opponents in play who are just n hexes away, in entry order.
---@param piece Piece
---@param n integer
---@return Piece[]
function hex.foes_at(piece, n) end

---The other free hexes that can be reached over free hexes for so many points, cheapest first. A hex costs what hex.cost says, unless costs has its label. With facing or turn, steps go only forward, and each sixth of a turn costs turn, which is 1 unless given.
---@param from Hex|string|Piece
---@param points integer
---@param how? {facing?: integer|Piece, turn?: integer, costs?: table<string, integer>}
---@return Hex[]
function hex.reachable(from, points, how) end

---The free neighbours that a piece faces after at most so many sixths of a turn: the front one first, then left before right. With points, it may buy more turns at a point each, and must have the cost of the hex left.
---@param piece Piece
---@param turns integer
---@param points? integer
---@return Hex[]
function hex.arc(piece, turns, points) end

---The other free hexes that a piece can reach going only forward, at the cost of each hex and a point for each sixth of a turn. A hex next to anything in halt ends the walk. The piece has spare free turns and, if earn_after is given, gains one for each hex past that many.
---@param piece Piece
---@param points integer
---@param halt? (Hex|Piece)[]
---@param spare? integer
---@param earn_after? integer
---@return Hex[]
function hex.walk(piece, points, halt, spare, earn_after) end

---The first item of a list that is nearest to h, or nil if the list is empty.
---@param h Hex|string|Piece
---@param list (Hex|string|Piece)[]
---@return Hex|string|Piece|nil
function hex.nearest(h, list) end

---The first hex among the choices that is nearest the goal, if it is nearer than from. Over terrain, it is the one on the cheapest way. Other choices are passed over.
---@param from Hex|string|Piece
---@param goal Hex|string|Piece
---@param choices any[]
---@return Hex?
function hex.closer(from, goal, choices) end

---The hexes entered on a cheapest way over free hexes, ending with the goal, which may be occupied. Empty if there is no way.
---@param from Hex|string|Piece
---@param to Hex|string|Piece
---@return Hex[]
function hex.path(from, to) end

---The free neighbour of h directly away from a threat, else the one clockwise of that, else the one anticlockwise, else nil.
---@param h Hex|string|Piece
---@param from Hex|string|Piece
---@return Hex?
function hex.retreat(h, from) end

---Where a thing lands that flies n hexes along a facing. It stops at the wall or an obstacle, and passes over pieces.
---@param h Hex|string|Piece
---@param facing integer|Piece
---@param n integer
---@return Hex
function hex.scatter(h, facing, n) end

---n different hexes of the board, evenly spaced on a ring round its centre, clockwise from north. None is an obstacle.
---@param n integer
---@param radius integer
---@return Hex[]
function hex.spread(n, radius) end
