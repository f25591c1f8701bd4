-- A round: the initiative, and what a fighter can do with his action points.

local actions = tables.actions

---The better grade goes first, then the higher agility, then the lower die.
---@param rolls table<Piece, Test>
---@return Piece[]
local function order_of(rolls)
  local order = rule.in_play()
  table.sort(order, function(a, b)
    if rolls[a].grade ~= rolls[b].grade then
      return tables.grades[rolls[a].grade].rank < tables.grades[rolls[b].grade].rank
    elseif a.agility ~= b.agility then
      return a.agility > b.agility
    end
    return rolls[a].die < rolls[b].die
  end)
  return order
end

-- Whoever fumbles the initiative keeps only half his action points.
function hook.hesitate(me)
  me.points = rule.fumbled_points(me)
  say("hesitates", { who = me, count = me.points })
end

-- All get their action points back, and roll under intelligence for the order in which they act.
function hook.roll_initiative()
  local rolls, dice = {}, {}
  for _, man in ipairs(rule.in_play()) do
    rolls[man] = test(man, "initiative", man.intelligence)
  end
  local order = order_of(rolls)
  for turn, man in ipairs(order) do
    man.turn, man.points, dice[turn] = turn, man.action_points, rolls[man].die
  end
  say("initiative", { who = order, dice = dice })
  for _, man in ipairs(those(order, function(man) return rolls[man].grade == "fumble" end)) do
    hook.hesitate(man)
  end
end

---The best weapon at his feet that he can hold.
---@param me Piece
---@return Piece?
local function at_feet(me)
  local usable = those(hex.pieces_at(me, "weapon"), function(weapon) return can_wield(me, weapon.kind) end)
  return best(usable, function(weapon) return weapon.price end)
end

-- What he can do besides stepping and striking a foe.
local deeds = {}

function deeds.pick_up(me)
  local weapon = at_feet(me)
  me.points, weapon.in_play = me.points - actions.pick_up.cost, false
  me.weapon, me.weapon_resistance = weapon.kind, weapon.resistance
  say("picks_up", { who = me, item = me.weapon })
end

function deeds.draw_spare(me)
  take_up(me, "weapon", me.spare)
  me.points, me.spare = me.points - actions.draw_spare.cost, ""
  say("draws", { who = me, item = me.weapon })
end

function deeds.cut_chain(me)
  strike_chain(me, rule.chained_foe(me, gear[arms_of(me)]))
end

function deeds.cut_own_chain(me)
  strike_chain(me, me)
end

---Adds to his choices what he can do about a chain, or about an empty hand.
---@param me Piece
---@param weapon table
---@param choices (Piece|Hex|string)[]
local function offer_deeds(me, weapon, choices)
  if game.chained and me.points >= weapon.cost and rule.chained_foe(me, weapon) then
    table.insert(choices, "cut_chain")
  end
  if me.chained_to and me.points >= weapon.cost then
    table.insert(choices, "cut_own_chain")
  end
  if me.weapon ~= "" or me.beast then
    return
  end
  if me.points >= actions.pick_up.cost and at_feet(me) then
    table.insert(choices, "pick_up")
  end
  if me.points >= actions.draw_spare.cost and me.spare ~= "" and can_wield(me, me.spare) then
    table.insert(choices, "draw_spare")
  end
end

---A foe to attack, a hex to step to, a deed, or "hold".
---@param me Piece
---@return Piece|Hex|string
local function next_action(me)
  local arms = arms_of(me)
  local weapon = gear[arms]
  local choices = rule.targets_and_steps(me, weapon)
  if game.chained or me.weapon == "" then
    offer_deeds(me, weapon, choices)
  end
  if #choices == 0 then
    return "hold"
  end
  table.insert(choices, "hold")
  return ask(me, "act", choices, {
    count = me.points, at = me.at, step = rule.step_cost(me), item = arms, cost = weapon.cost, reach = rule.walks(me),
  })
end

---He takes all the steps that he likes, which are told as one move. Returns what he chooses after them.
---@param me Piece
---@return Piece|string
local function walk(me)
  local from, steps, choice = me.at, 0, next_action(me)
  while type(choice) ~= "string" and hex.free(choice) do -- a step, since no foe's hex is free
    me.at, me.points, steps = choice, me.points - rule.step_cost(me), steps + 1
    choice = next_action(me)
  end
  if steps > 0 then
    say("moves", { who = me, from = from, to = me.at, count = steps })
  end
  return choice
end

-- A fighter acts until he holds. The points that he keeps pay for his defences until the next initiative.
function hook.take_turn(me)
  while me.in_play and not game.over do
    local choice = walk(me)
    if choice == "hold" then
      return
    elseif deeds[choice] then
      deeds[choice](me)
    else
      hook.attack(me, choice)
    end
  end
end
