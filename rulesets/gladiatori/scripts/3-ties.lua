-- Men with the same initiative move at the same time.

---Walks through a move for its orders: hexes, turns, kit to pick up, and last of all his intent.
---@param move Move
---@return (Hex|Piece|string)[]
local function rehearse(move)
  local man, orders = move.man, {}
  while true do
    local order = next_order(move)
    orders[#orders + 1] = order
    if order == "left" or order == "right" then
      turn(move, order)
    elseif order == "pick_up" then
      orders[#orders] = choose(man, "which_kit", rule.within_grasp(man))
      grasp(move, orders[#orders])
    elseif type(order) == "string" then
      return orders
    else
      step(move, order)
      if #rule.touching(man) > 0 then
        orders[#orders + 1] = "attack"
        return orders
      end
    end
  end
end

-- Each writes his orders in secret, as if the others stood still. Nothing has happened yet.
function hook.give_orders(me)
  local position, facing, weapon, shield, net = me.position, me.facing, me.weapon, me.shield, me.net
  me.orders = rehearse(begin_move(me))
  me.position, me.facing, me.weapon, me.shield, me.net = position, facing, weapon, shield, net
end

---The moves that are still going on, each with its next order.
---@param moves Move[]
---@param beat integer
---@return Move[]
local function under_way(moves, beat)
  local going = {}
  for _, move in ipairs(moves) do
    move.order = move.man.orders[beat]
    if move.order and not move.halted then
      going[#going + 1] = move
    end
  end
  return going
end

---Two who want the same hex, or the same piece of kit, both stop short. So does one whose way has been barred.
---@param going Move[]
local function stop_short(going)
  for _, move in ipairs(going) do
    local order = move.order
    if type(order) ~= "string" and not rule.can_obey(move.man, { order = order }) then
      move.halted = true
    end
    for _, other in ipairs(going) do
      if other ~= move and other.order == order and type(order) ~= "string" then
        move.halted = true
      end
    end
    if move.halted then
      say("stops_short", { who = move.man, at = hex.at(order) })
    end
  end
end

---@param move Move
local function obey(move)
  local man, order = move.man, move.order
  if order == "left" or order == "right" then
    turn(move, order)
  elseif type(order) == "string" then
    man.intent = order
  elseif order == hex.at(order) then
    step(move, order)
    move.stepped = order
  else
    pick_up(move, order)
  end
end

---A step into contact ends the move of both men, and a melee begins.
---@param moves Move[]
---@param move Move
local function make_contact(moves, move)
  check_contact(move.man)
  for _, foe in ipairs(rule.touching(move.man)) do
    for _, other in ipairs(moves) do
      if other == move or other.man == foe then
        other.halted, other.man.intent = true, "attack"
      end
    end
  end
end

-- The orders are carried out together, one from each man at a time.
function hook.move_together(...)
  local moves = {}
  for i, man in ipairs { ... } do
    moves[i] = begin_move(man)
  end
  local beat, going = 1, under_way(moves, 1)
  while #going > 0 do
    stop_short(going)
    for _, move in ipairs(going) do
      if not move.halted then
        obey(move)
      end
    end
    for _, move in ipairs(going) do
      if move.stepped == move.order then
        make_contact(moves, move)
      end
    end
    beat, going = beat + 1, under_way(moves, beat + 1)
  end
  for _, move in ipairs(moves) do
    move.man.orders = {}
    end_move(move)
  end
end

---@param men Piece[]
---@param done table<Piece, boolean>
---@return Piece[]
local function ready(men, done)
  local found = {}
  for _, man in ipairs(men) do
    if man.in_play and not done[man] and #rule.targets(man) > 0 then
      found[#found + 1] = man
    end
  end
  return found
end

-- Then they attack, in an order drawn by lot.
function hook.attack_together(...)
  local men, done = { ... }, {}
  local waiting = ready(men, done)
  while #waiting > 0 do
    local man = waiting[1]
    if #waiting > 1 then
      man = lot(game, "first_blow", waiting)
    end
    hook.attack(man)
    done[man] = true
    waiting = ready(men, done)
  end
end
