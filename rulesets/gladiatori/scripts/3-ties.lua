-- Men with the same initiative move at the same time.

---Walks through a move for its orders: hexes, turns, kit to pick up, and last of all his intent.
---@param man Piece
---@return (Hex|Piece|string)[]
local function rehearse(man)
  local orders = {}
  while true do
    local order = next_order(man)
    orders[#orders + 1] = order
    if order == "left" or order == "right" then
      turn(man, order)
    elseif order == "pick_up" then
      orders[#orders] = choose(man, "which_kit", rule.within_grasp(man))
      grasp(man, orders[#orders])
    elseif type(order) == "string" then
      return orders
    else
      step(man, order)
      if rule.touches(man) then
        orders[#orders + 1] = "attack"
        return orders
      end
    end
  end
end

-- All but the locked are told to write.
function hook.call_for_orders(...)
  local writers = {}
  for _, man in ipairs { ... } do
    if not rule.locked(man) then
      table.insert(writers, man)
    end
  end
  if #writers > 0 then
    say("writes_orders", { who = writers, count = #writers })
  end
end

-- Each writes his orders in secret, as if the others stood still. Nothing has happened yet.
function hook.give_orders(me)
  local position, facing, weapon, shield, net = me.position, me.facing, me.weapon, me.shield, me.net
  me.orders = rehearse(me)
  me.planned = me.orders[#me.orders]
  me.position, me.facing, me.weapon, me.shield, me.net = position, facing, weapon, shield, net
  reset_move(me)
end

---Who still has orders, and the next of each.
---@param men Piece[]
---@param beat integer
---@return Piece[]
---@return (Hex|Piece|string)[]
local function next_orders(men, beat)
  local going, orders = {}, {}
  for _, man in ipairs(men) do
    local order = man.orders[beat]
    if order then
      going[#going + 1], orders[#orders + 1] = man, order
    end
  end
  return going, orders
end

---Two who want the same hex, or the same piece of kit, both stop short. So does one whose way has been barred.
---@param going Piece[]
---@param orders (Hex|Piece|string)[]
local function stop_short(going, orders)
  for i, man in ipairs(going) do
    if type(orders[i]) ~= "string" and rule.thwarted(man, { order = orders[i], all_orders = orders }) then
      man.orders = {}
      say("stops_short", { who = man, at = hex.at(orders[i]) })
    end
  end
end

---@param man Piece
---@param order Hex|Piece|string
local function obey(man, order)
  if order == "left" or order == "right" then
    turn(man, order)
  elseif type(order) == "string" then
    man.intent = order
  elseif order == hex.at(order) then
    step(man, order)
  else
    pick_up(man, order)
  end
end

---Contact cancels the rest of his orders, and he fights instead.
---@param man Piece
---@param beat integer
local function interrupt(man, beat)
  if #man.orders > beat + 1 then -- the last order is only his intent
    say("cut_short", { who = man })
  end
  man.orders, man.intent = {}, "attack"
end

---A step into contact ends the move of both men.
---@param man Piece
---@param beat integer
local function make_contact(man, beat)
  for _, foe in ipairs(rule.touching(man)) do
    step_in(man)
    interrupt(man, beat)
    if foe.initiative == man.initiative then
      interrupt(foe, beat)
    end
  end
end

---One order from each man is carried out, all at once.
---@param going Piece[]
---@param orders (Hex|Piece|string)[]
---@param beat integer
local function play_beat(going, orders, beat)
  stop_short(going, orders)
  for i, man in ipairs(going) do
    if #man.orders > 0 then
      obey(man, orders[i])
    end
  end
  hook.break_contact()
  for i, man in ipairs(going) do
    if man.position == orders[i] then
      make_contact(man, beat)
    end
  end
end

-- The orders are carried out together, until none are left.
function hook.move_together(...)
  local men, beat = { ... }, 1
  local going, orders = next_orders(men, beat)
  while #going > 0 do
    play_beat(going, orders, beat)
    beat = beat + 1
    going, orders = next_orders(men, beat)
  end
  for _, man in ipairs(men) do
    man.orders = {}
  end
end

-- An attack that he wrote down comes to nothing if he was stopped on the way, or has nobody left in reach.
function hook.cancel_attack(me)
  say("comes_to_nothing", { who = me, order = me.planned })
  if me.intent == me.planned then
    me.intent = "stop"
  end
  me.planned = "stop"
end
