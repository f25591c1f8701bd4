-- What a man may do next, and how far he can get, are formulas in tables/movement.toml.

local sixths = { left = -1, right = 1 }

---@param man Piece
function reset_move(man)
  man.spent, man.hexes, man.turns_taken_free, man.turned, man.halted = 0, 0, 0, false, false
end

---Turning by one side costs a point, unless he has a free turn in hand.
---@param man Piece
---@param way "left"|"right"
function turn(man, way)
  man.facing, man.turned = hex.turn(man, sixths[way]), true
  if rule.free_turns(man) > 0 then
    man.turns_taken_free = man.turns_taken_free + 1
  else
    man.spent = man.spent + 1
  end
end

---He turns to face a neighbouring hex, the shorter way round, and enters it for a point.
---@param man Piece
---@param to Hex
function step(man, to)
  local side, way = hex.side(man, to), "right"
  if side > 3 then
    side, way = 6 - side, "left"
  end
  for _ = 1, side do
    turn(man, way)
  end
  man.position, man.spent, man.hexes = to, man.spent + 1, man.hexes + 1
end

---Asks what he does next. With nothing left to do, he stops.
---@param man Piece
---@return Hex|string
function next_order(man)
  local choices = rule.choices(man)
  if #choices == 1 then
    return "stop"
  end
  return ask(man, "move", choices, { count = rule.points_left(man), reach = rule.reach(man) })
end

-- He moves one hex at a time, until he stops, attacks, or steps into contact with a foe.
function hook.move(me)
  local order = next_order(me)
  if order == "left" or order == "right" then
    turn(me, order)
  elseif order == "pick_up" then
    pick_up(me, choose(me, "which_kit", rule.within_grasp(me)))
  elseif type(order) == "string" then
    me.halted, me.intent = true, order
  else
    step(me, order)
    if rule.touches(me) then
      me.halted, me.intent = true, "attack"
    end
  end
end

-- The whole move is told at once. After too long a one he can only defend.
function hook.end_move(me)
  if me.hexes > 0 then
    say("moves", { who = me, count = me.hexes, to = me.position })
  elseif me.turned then
    say("turns", { who = me, facing = me.facing })
  end
  if rule.went_too_far(me) and me.intent ~= "stop" then
    me.intent = "stop"
    say("too_far", { who = me, spent = me.spent })
  end
end
