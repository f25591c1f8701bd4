-- A round: the initiative, and what a fighter can do with his action points.

local actions = tables.actions

-- All roll under intelligence, and act by grade, then agility, then the lower die. A fumble costs half the points.
function hook.roll_initiative()
  local order, rolls = those(entrants, function(man) return man.in_play end), {}
  for _, man in ipairs(order) do
    rolls[man] = test(man, "initiative", man.intelligence)
  end
  table.sort(order, function(a, b)
    if rolls[a].grade ~= rolls[b].grade then
      return tables.grades[rolls[a].grade].rank < tables.grades[rolls[b].grade].rank
    elseif a.agility ~= b.agility then
      return a.agility > b.agility
    end
    return rolls[a].die < rolls[b].die
  end)
  local dice = {}
  for turn, man in ipairs(order) do
    man.turn, man.points, dice[turn] = turn, man.action_points, rolls[man].die
  end
  say("initiative", { who = order, dice = dice })
  for _, man in ipairs(order) do
    if rolls[man].grade == "fumble" then
      man.points = rule.fumbled_points(man)
      say("hesitates", { who = man, count = man.points })
    end
  end
end

---The best weapon at his feet that he can hold.
---@param me Piece
---@return Piece?
local function at_feet(me)
  local usable = those(hex.pieces_at(me, "weapon"), function(weapon) return can_wield(me, weapon.kind) end)
  return best(usable, function(weapon) return weapon.price end)
end

---@param me Piece
---@param reach integer
---@return Piece[]
local function within(me, reach)
  return those(foes(me), function(foe) return hex.distance(me, foe) <= reach end)
end

---@param me Piece
---@return Piece?
local function chained_foe(me)
  return those(within(me, gear(arms_of(me)).reach), function(foe) return foe.chained_to ~= nil end)[1]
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
  strike_chain(me, chained_foe(me))
end

function deeds.cut_own_chain(me)
  strike_chain(me, me)
end

---All that he can still pay for, apart from steps.
---@param me Piece
---@param weapon table
---@return (Piece|string)[]
local function deeds_open(me, weapon)
  local open, points = {}, me.points
  if points >= weapon.cost then
    open = within(me, weapon.reach)
    if game.chained and chained_foe(me) then
      table.insert(open, "cut_chain")
    end
    if me.chained_to then
      table.insert(open, "cut_own_chain")
    end
  end
  if me.weapon == "" and points >= actions.pick_up.cost and at_feet(me) then
    table.insert(open, "pick_up")
  end
  if me.weapon == "" and points >= actions.draw_spare.cost and me.spare ~= "" and can_wield(me, me.spare) then
    table.insert(open, "draw_spare")
  end
  return open
end

---@param me Piece
---@return Piece|Hex|string choice
---@return boolean is_step
local function next_action(me)
  local arms, step = arms_of(me), rule.step_cost(me)
  local choices, steps, reach = deeds_open(me, gear(arms)), {}, {}
  if me.points >= step then
    steps, reach = open_hexes(me), hex.reachable(me, math.floor(me.points / step))
  end
  if me.chained_to then
    reach = those(reach, function(h) return hex.distance(h, me.chained_to) <= tables.figures.chain.length end)
  end
  for _, h in ipairs(steps) do
    choices[#choices + 1] = h
  end
  choices[#choices + 1] = "hold"
  local choice = choose(me, "act", choices, {
    count = me.points, at = me.at, step = step, item = arms, cost = gear(arms).cost, reach = reach,
  })
  return choice, has(steps, choice)
end

-- A fighter acts until he holds. The points that he keeps pay for his defences until the next initiative.
function hook.take_turn(me)
  local from, walked = me.at, 0
  while me.in_play and not game.over do
    local choice, is_step = next_action(me)
    if is_step then
      me.at, me.points, walked = choice, me.points - rule.step_cost(me), walked + 1
    else
      if walked > 0 then
        say("moves", { who = me, from = from, to = me.at, count = walked })
      end
      from, walked = me.at, 0
      if choice == "hold" then
        return
      elseif deeds[choice] then
        deeds[choice](me)
      else
        hook.attack(me, choice)
      end
    end
  end
end
