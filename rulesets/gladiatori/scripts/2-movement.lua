---@class Move
---@field man Piece
---@field points integer what he may spend
---@field spent integer
---@field hexes integer how many he has entered
---@field nimble boolean? whether he earns free turns
---@field spare integer free turns in hand
---@field turned boolean?
---@field order Hex|Piece|string|nil in a tie, the order in hand
---@field stepped Hex? in a tie, the last hex entered
---@field halted boolean? in a tie, whether the rest of his orders are void

local sixths = { left = -1, right = 1 }

---@param man Piece
---@return Move
function begin_move(man)
  local move = { man = man, points = rule.allowance(man), spent = 0, hexes = 0, spare = 0 }
  if rule.turns_freely(man) then
    move.nimble, move.spare = true, 1
  end
  return move
end

---Turning by one side costs a point, unless he has a free turn in hand.
---@param move Move
---@param way "left"|"right"
function turn(move, way)
  move.man.facing, move.turned = hex.turn(move.man, sixths[way]), true
  if move.spare > 0 then
    move.spare = move.spare - 1
  else
    move.spent = move.spent + 1
  end
end

---Turns him, the shorter way, until a neighbouring hex is straight ahead.
---@param move Move
---@param to Hex
local function face(move, to)
  local side, way = hex.side(move.man, to), "right"
  if side > 3 then
    side, way = 6 - side, "left"
  end
  for _ = 1, side do
    turn(move, way)
  end
end

---Entering a hex costs a point. It earns a bare head a free turn, but he has had that of the first hex already.
---@param move Move
---@param to Hex
function step(move, to)
  face(move, to)
  move.man.position = to
  move.spent, move.hexes = move.spent + 1, move.hexes + 1
  if move.nimble and move.hexes > 1 then
    move.spare = move.spare + 1
  end
end

---@param choices any[]
---@param man Piece
local function offer_attacks(choices, man)
  if #rule.melee_targets(man) > 0 then
    choices[#choices + 1] = "attack"
  elseif man.net and #rule.cast_targets(man) > 0 then
    choices[#choices + 1] = "cast"
    if #rule.flail_targets(man) > 0 then
      choices[#choices + 1] = "flail"
    end
  end
end

---All that he can still afford. A hex to one side includes the turns to face it.
---@param move Move
---@return any[]
local function choices_for(move)
  local man, left, choices = move.man, move.points - move.spent, {}
  if left > 0 then
    choices = hex.arc(man, move.spare + left - 1)
  end
  if left + move.spare > 0 then
    choices[#choices + 1] = "left"
    choices[#choices + 1] = "right"
  end
  if left > 0 and #rule.within_grasp(man) > 0 then
    choices[#choices + 1] = "pick_up"
  end
  if move.spent <= rule.longest_attacking_move() then
    offer_attacks(choices, man)
  end
  choices[#choices + 1] = "stop"
  return choices
end

---@param move Move
---@return Hex[]
local function reach(move)
  local how = { spare = move.spare, halt = foes(move.man) }
  if move.nimble then
    how.earn_after = math.max(0, 1 - move.hexes)
  end
  return hex.walk(move.man, move.points - move.spent, how)
end

---Asks what he does next. With nothing left to do, he stops.
---@param move Move
---@return Hex|string
function next_order(move)
  local choices = choices_for(move)
  if #choices == 1 then
    return "stop"
  end
  return ask(move.man, "move", choices, { count = move.points - move.spent, spent = move.spent, reach = reach(move) })
end

---Tells of a whole move at once.
---@param move Move
function end_move(move)
  local man = move.man
  man.spent = move.spent
  if move.hexes > 0 then
    say("moves", { who = man, count = move.hexes, to = man.position, spent = move.spent })
  elseif move.turned then
    say("turns", { who = man, facing = man.facing })
  end
  if move.spent > rule.longest_attacking_move() and #rule.touching(man) > 0 then
    say("too_far", { who = man, spent = move.spent })
  end
end

-- He moves one hex at a time, until he stops, attacks, or comes into contact with a foe.
function hook.move(me)
  local move = begin_move(me)
  while true do
    local order = next_order(move)
    if order == "left" or order == "right" then
      turn(move, order)
    elseif order == "pick_up" then
      pick_up(move, choose(me, "which_kit", rule.within_grasp(me)))
    elseif type(order) == "string" then
      me.intent = order
      break
    else
      step(move, order)
      check_contact(me)
      if #rule.touching(me) > 0 then
        me.intent = "attack"
        break
      end
    end
  end
  end_move(move)
end
