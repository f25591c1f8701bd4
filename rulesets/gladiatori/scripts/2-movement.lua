-- A move, one step at a time. Its numbers are in tables/movement.toml.

local sixths = { left = -1, right = 1 }

---@param man Piece
function reset_move(man)
  man.spent, man.hexes, man.turns_taken_free, man.turned, man.halted = 0, 0, 0, false, false
  man.stepped_in = false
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

---He turns to face a neighbouring hex, the shorter way round, and enters it for a point, or what its terrain costs.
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
  man.position, man.spent, man.hexes = to, man.spent + hex.cost(to), man.hexes + 1
end

---A step into contact ends his move. If he was in no melee, this is a new one, and his onslaught starts again.
---@param man Piece
function step_in(man)
  man.halted, man.stepped_in, man.intent = true, true, "attack"
  if #rule.still_engaged(man) == 0 then
    man.melee_turns = 0
  end
end

---The ways in which he could attack from where he stands, and the foes that a click on the board attacks.
---@param man Piece
---@return string[] ways
---@return table<string, Piece[]>? aims
function attack_choices(man)
  if rule.went_too_far(man) then
    return {}
  elseif #rule.melee_targets(man) > 0 then
    return { "attack" }, { attack = rule.melee_targets(man) }
  elseif man.net and #rule.flail_targets(man) > 0 then
    return { "cast", "flail" }, { cast = rule.cast_targets(man) }
  elseif man.net and #rule.cast_targets(man) > 0 then
    return { "cast" }, { cast = rule.cast_targets(man) }
  end
  return {}
end

---All that he can still afford. A hex to one side includes the turns to face it.
---@param man Piece
---@return (Hex|string)[] choices
---@return table<string, Piece[]>? aims
function move_choices(man)
  local points, free = rule.points_left(man), rule.free_turns(man)
  local choices = { unpack(hex.arc(man, free, points)) }
  if points + free > 0 then
    table.insert(choices, "left")
    table.insert(choices, "right")
  end
  if points > 0 and #rule.within_grasp(man) > 0 then
    table.insert(choices, "pick_up")
  end
  local attacks, aims = attack_choices(man)
  for _, attack in ipairs(attacks) do
    table.insert(choices, attack)
  end
  table.insert(choices, "stop")
  return choices, aims
end

---Asks what he does next. With nothing left to do, he stops.
---@param man Piece
---@return Hex|string
function next_order(man)
  local choices, aims = move_choices(man)
  if #choices == 1 then
    return "stop"
  end
  return ask(man, "move", choices, { count = rule.points_left(man), reach = rule.reach(man), aims = aims })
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
      step_in(me)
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
    me.intent, me.planned = "stop", "stop"
    say("too_far", { who = me, spent = me.spent })
  end
end

---The turns that would bring a foe from his flank to his front. He needs none if he has one there to attack.
---@param man Piece
---@return string[]
local function turns_to_foes(man)
  local ways = {}
  for _, way in ipairs { "left", "right" } do
    local beside = hex.occupant(hex.step(man, hex.turn(man, 2 * sixths[way])))
    if beside and not rule.allied(man, beside) and #rule.melee_targets(man) == 0 then
      table.insert(ways, way)
    end
  end
  return ways
end

-- The step opens a melee with all whom he touches. After a sidestep, a bare head has his free turn to face them.
function hook.open_melee(me)
  for _, foe in ipairs(rule.touching(me)) do
    join_melee(me, foe)
    join_melee(foe, me)
  end
  local ways = turns_to_foes(me)
  if #ways > 0 and rule.free_turns(me) > 0 then
    turn(me, choose(me, "free_turn", ways))
    say("turns", { who = me, facing = me.facing })
  end
end
