-- Bots keep hold of their kit, use the net when they can, and wait for an advantage before they attack.

---Whether this is the moment to attack. Between equals it is a matter of nerve.
---@param me Piece
---@param foe Piece
---@return boolean
local function strikes(me, foe)
  local odds = rule.bot_odds(me, foe)
  return odds == "good" or odds == "even" and roll(me, "nerve", "d6") <= rule.bot_nerve()
end

---While he waits, one who turns freely works round to the foe's back. The others keep facing him.
---@param me Piece
---@param foe Piece
---@param choices any[]
---@return Hex|string|nil
local function stalk(me, foe, choices)
  if me.helmet == "none" then
    local step = hex.closer(me, hex.step(foe, foe, -2), choices)
    if step and hex.distance(step, foe) == 2 then
      return step
    end
  end
  return tactics.face(me, foe, choices)
end

---The step into contact, as far round to the foe's back as he can get.
---@param me Piece
---@param foe Piece
---@param choices any[]
---@return Hex|string|nil
local function pounce(me, foe, choices)
  local back = hex.step(foe, foe, -1)
  local step = hex.closer(me, back, choices)
  if step ~= back and not strikes(me, foe) then
    return stalk(me, foe, choices)
  elseif step and hex.distance(step, foe) == 1 then
    return step
  end
  return tactics.head_for(me, foe, choices)
end

---Goes for his kit, or else for the foe.
---@param me Piece
---@param foe Piece
---@param choices any[]
---@return Hex|string|nil
local function manoeuvre(me, foe, choices)
  local kit = rule.bot_fetches(me)
  if kit then
    return tactics.head_for(me, kit, choices)
  elseif hex.distance(me, foe) == 2 then
    return pounce(me, foe, choices)
  end
  return tactics.close_in(me, choices, foe)
end

-- Whatever he can do besides moving comes last among the choices, just before "stop".
function bot.move(me, choices)
  local action = choices[#choices - 1]
  if action == "right" then
    return manoeuvre(me, tactics.nearest_foe(me), choices) or "stop"
  elseif tactics.offers(choices, "pick_up") then
    return "pick_up"
  elseif action == "flail" and rule.bot_casts(me, tactics.nearest_foe(me)) then
    return "cast"
  elseif action == "attack" and not strikes(me, bot.which_foe(me, rule.melee_targets(me))) then
    return "stop"
  end
  return action
end

-- He goes for whoever is nearest to falling.
function bot.which_foe(_, choices)
  local weakest = choices[1]
  for i = 2, #choices do
    if rule.points_to_lose(choices[i]) < rule.points_to_lose(weakest) then
      weakest = choices[i]
    end
  end
  return weakest
end

-- A net wants room, and a Gaul wants a fresh charge. The others press on.
function bot.follow_up(me)
  if me.net or me.kind == "gaul" then
    return "stay"
  end
  return "follow"
end
