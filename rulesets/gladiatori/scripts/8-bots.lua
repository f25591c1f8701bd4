-- How the bots play. None of this is a rule. A man with a net keeps away and uses it; the others walk up and attack.

local far_enough = 4 -- the points that a foe should need to reach him

---How many turns it takes to face a side.
---@param side integer
---@return integer
local function turns_to(side)
  return math.min(side, 6 - side)
end

---Whether he could go to a hex and still use his net from it, roughly.
---@param me Piece
---@param to Hex
---@param foe Piece
---@return boolean
local function can_cast_from(me, to, foe)
  local hexes, facing, turns = hex.distance(me, to), me.facing, 0
  if hexes > 0 then
    facing, turns = hex.toward(me, to), turns_to(hex.side(me, to))
  end
  turns = turns + math.max(0, turns_to(hex.side(to, facing, foe)) - 1)
  local free = math.max(1, me.hexes + hexes) - me.turns_taken_free
  local spent = me.spent + hexes + math.max(0, turns - free)
  return spent <= math.min(rule.allowance(me), tables.moving.points.most_before_attack)
end

---Best is a hex to cast from, and then one that the foe would be slow to reach. Of two as safe, the nearer.
---@param me Piece
---@param to Hex
---@param foe Piece
---@return number
local function worth(me, to, foe)
  local gap = hex.distance(to, foe)
  if gap == 1 then
    return 0
  end
  local safety = math.min(gap - 1 + turns_to(hex.side(foe, to)), far_enough)
  if gap == 2 and can_cast_from(me, to, foe) then
    return far_enough + safety
  elseif foe.net then -- he would wait too, so somebody must go first
    return 1 / gap
  end
  return safety + 1 / gap
end

---The step towards the best hex in reach, unless he stands on it. He never steps next to the foe.
---@param me Piece
---@param foe Piece
---@param choices any[]
---@param reach Hex[]
---@return Hex?
local function keep_away(me, foe, choices, reach)
  local best, most, steps = me.position, worth(me, me.position, foe), {}
  for _, to in ipairs(reach) do
    local value = worth(me, to, foe)
    if value > most then
      best, most = to, value
    end
    if hex.distance(to, foe) > 1 and tactics.offers(choices, to) then
      table.insert(steps, to)
    end
  end
  return hex.closer(me, best, steps)
end

---He casts, or flails a foe who is sure to get out of the net, or fights if he is cornered.
---@param foe Piece
---@param choices any[]
---@return string?
local function best_attack(foe, choices)
  if tactics.offers(choices, "flail") and foe.strength + foe.agility >= tables.dice.escape.beats then
    return "flail"
  elseif tactics.offers(choices, "cast") then
    return "cast"
  elseif tactics.offers(choices, "attack") then
    return "attack"
  end
end

-- He gets his kit back first, though only a net is worth leaving a melee for.
function bot.move(me, choices, values)
  local foe, kit = tactics.nearest_foe(me), rule.wanted_kit(me)[1]
  if tactics.offers(choices, "pick_up") then
    return "pick_up"
  elseif me.net then
    local step = keep_away(me, foe, choices, values.reach)
    return step or best_attack(foe, choices) or tactics.face(me, foe, choices) or "stop"
  elseif kit and hex.free(kit) and (kit.slot == "net" or not rule.touches(me)) then
    return tactics.head_for(me, kit, choices) or "stop"
  end
  return best_attack(foe, choices) or tactics.close_in(me, choices, foe) or "stop"
end

-- He goes for whoever is nearest to falling.
function bot.which_foe(_, choices)
  local weakest = choices[1]
  for _, foe in ipairs(choices) do
    if rule.points_to_lose(foe) < rule.points_to_lose(weakest) then
      weakest = foe
    end
  end
  return weakest
end

-- A net wants room, and an onslaught wants a fresh start.
function bot.follow_up(me)
  if me.net or me.onslaught then
    return "stay"
  end
  return "follow"
end
