-- A round: the initiative, and what a fighter can do with his action points.

local actions = tables.actions

-- The better grade goes first, then the higher agility, then the lower die.
---@param rolls table<Piece, Test>
---@return Piece[]
function hook.order_turns(rolls)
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
  local order = hook.order_turns(rolls)
  for turn, man in ipairs(order) do
    man.turn, man.points, dice[turn] = turn, man.action_points, rolls[man].die
  end
  say("initiative", { who = order, dice = dice })
  for _, man in ipairs(those(order, function(man) return rolls[man].grade == "fumble" end)) do
    hook.hesitate(man)
  end
end

-- Of the weapons at his feet that he can hold, he would take the dearest.
---@param me Piece
---@return Piece?
function hook.weapon_at_feet(me)
  local usable = those(hex.pieces_at(me, "weapon"), function(weapon) return can_wield(me, weapon.kind) end)
  return best(usable, function(weapon) return weapon.price end)
end

-- He picks up a weapon, as worn as when it fell.
function hook.pick_up(me)
  local weapon = hook.weapon_at_feet(me)
  me.points, weapon.in_play = me.points - actions.pick_up.cost, false
  me.weapon, me.weapon_resistance = weapon.kind, weapon.resistance
  say("picks_up", { who = me, item = me.weapon })
end

-- He draws his spare weapon.
function hook.draw_spare(me)
  take_up(me, "weapon", me.spare)
  me.points, me.spare = me.points - actions.draw_spare.cost, ""
  say("draws", { who = me, item = me.weapon })
end

-- He strikes at the chain of a foe within reach.
function hook.cut_chain(me)
  strike_chain(me, rule.chained_foe(me, gear[arms_of(me)]))
end

-- He strikes at his own chain.
function hook.cut_own_chain(me)
  strike_chain(me, me)
end

-- His choices gain what he can do about a chain, or an empty hand. Each such deed is the hook of that name.
---@param me Piece
---@param weapon table
---@param choices (Piece|Hex|string)[]
function hook.offer_deeds(me, weapon, choices)
  if game.chained and me.points >= weapon.cost and rule.chained_foe(me, weapon) then
    table.insert(choices, "cut_chain")
  end
  if me.chained_to and me.points >= weapon.cost then
    table.insert(choices, "cut_own_chain")
  end
  if me.weapon ~= "" or me.beast then
    return
  end
  if me.points >= actions.pick_up.cost and hook.weapon_at_feet(me) then
    table.insert(choices, "pick_up")
  end
  if me.points >= actions.draw_spare.cost and me.spare ~= "" and can_wield(me, me.spare) then
    table.insert(choices, "draw_spare")
  end
end

-- He chooses a foe to attack, a hex to step to, a deed, or "hold".
---@param me Piece
---@return Piece|Hex|string
function hook.next_action(me)
  local arms = arms_of(me)
  local weapon = gear[arms]
  local choices = rule.targets_and_steps(me, weapon)
  hook.offer_deeds(me, weapon, choices)
  if #choices == 0 then
    return "hold"
  end
  table.insert(choices, "hold")
  return ask(me, "act", choices, {
    count = me.points, at = me.at, step = rule.step_cost(me), item = arms, cost = weapon.cost, reach = rule.walks(me),
  })
end

-- He takes all the steps that he likes, which are told as one move, and then chooses something else.
---@param me Piece
---@return Piece|string
function hook.walk(me)
  local from, steps, choice = me.at, 0, hook.next_action(me)
  while type(choice) ~= "string" and hex.free(choice) do -- a step, since no foe's hex is free
    me.at, me.points, steps = choice, me.points - rule.step_cost(me), steps + 1
    choice = hook.next_action(me)
  end
  if steps > 0 and me.at == from then
    say("circles", { who = me, at = from })
  elseif steps > 0 then
    say("moves", { who = me, from = from, to = me.at, count = steps })
  end
  return choice
end

-- A fighter acts until he holds. The points that he keeps pay for his defences until the next initiative.
function hook.take_turn(me)
  while me.in_play and not game.over do
    local choice = hook.walk(me)
    if choice == "hold" then
      return
    elseif type(choice) == "string" then
      hook[choice](me)
    else
      hook.attack(me, choice)
    end
  end
end
