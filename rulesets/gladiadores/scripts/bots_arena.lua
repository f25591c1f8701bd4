-- How bots equip themselves and fight.

---@param me Piece
---@param names string[]
---@return string
local function dearer_by_lot(me, names)
  local weights = {}
  for i, name in ipairs(names) do
    weights[i] = math.max(1, gear[name].price) ^ 2
  end
  return lot(me, "kit", names, weights)
end

-- A weapon first, then protection, and a spare weapon only with what is left.
function bot.buy_kit(me, choices, values)
  local weapons = those(choices, function(name) return tables.weapons[name] ~= nil end)
  local protections = those(choices, function(name) return tables.protections[name] ~= nil end)
  if #weapons > 0 and (#values.kit == 0 or #protections == 0) then
    return dearer_by_lot(me, weapons)
  end
  return dearer_by_lot(me, protections)
end

---The nearest weapon on the sand that an unarmed man could take.
---@param me Piece
---@return Piece?
local function loose_weapon(me)
  if me.beast or armed_slot(me) then
    return nil
  end
  local usable = those(pieces.weapon, function(weapon) return can_wield(me, weapon.kind) and hex.free(weapon) end)
  return hex.nearest(me, usable)
end

---He closes in if he can strike when he gets there, or else as long as he keeps enough for a defence.
---@param me Piece
---@param foe Piece
---@param values table
---@return boolean
local function should_advance(me, foe, values)
  local steps = hex.distance(me, foe) - gear[values.item].reach
  local strikes = steps * values.step + values.cost <= me.points
  return steps > 0 and (strikes or me.points - values.step > tables.actions.dodge.cost or me.points == me.action_points)
end

---The step towards a goal. He never takes one away from it, which he would only have to take back.
---@param me Piece
---@param goal Piece
---@param choices any[]
---@return Hex?
local function step_towards(me, goal, choices)
  local step = tactics.head_for(me, goal, choices)
  if step and hex.distance(step, goal) <= hex.distance(me, goal) then
    return step
  end
end

---With no step to take, he strikes the chain if that is what holds him back. Bare fists would not break it.
---@param me Piece
---@param goal Piece
---@param choices any[]
---@return string
local function when_stuck(me, goal, choices)
  if has(choices, "cut_own_chain") and armed_slot(me) then
    local step = hex.path(me, goal)[1]
    if step and hex.distance(step, me.chained_to) > rule.tether() then
      return "cut_own_chain"
    end
  end
  return "hold"
end

-- He arms himself if he can, strikes the weakest foe in reach, or else closes in on the nearest.
function bot.act(me, choices, values)
  for _, deed in ipairs { "pick_up", "draw_spare" } do
    if has(choices, deed) then
      return deed
    end
  end
  local weapon = loose_weapon(me)
  local step = weapon and step_towards(me, weapon, choices)
  local targets = rule.targets(me, gear[values.item])
  if step then
    return step
  elseif #targets > 0 and me.points >= values.cost then
    return best(targets, function(foe) return foe.wounds - foe.stamina end)
  end
  local foe = tactics.nearest_foe(me)
  if not weapon and should_advance(me, foe, values) then
    return step_towards(me, foe, choices) or when_stuck(me, foe, choices)
  end
  return "hold"
end

-- The best chance that he has.
function bot.defend(me, choices)
  return best(choices, function(how) return defence_score(me, how) end)
end

-- Out of the attacker's reach, if he can.
function bot.dodge_to(_, choices, values)
  return best(choices, function(h) return hex.distance(h, values.foe) end)
end

function bot.improve(me, choices)
  return lot(me, "improve", { "skill", choices[2] })
end
