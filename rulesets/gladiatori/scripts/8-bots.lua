-- Bots keep hold of their kit and use the net when they can. They stalk a careless foe, to take him from behind,
-- and fight a watchful one unless they are the weaker. How they judge is in tables/bots.toml.

-- A bot remembers nothing, so a careless move is noted for it at the end of the turn.
function hook.note_lapse(me)
  me.lapsed = game.round
end

---The next step, if he has one to take.
---@param me Piece
---@param foe Piece
---@param choices any[]
---@param values table the question's
---@return Hex|string|nil
local function manoeuvre(me, foe, choices, values)
  if foe.lapsed > 0 and rule.bot_stalks(me, foe) then
    local wants = rule.bot_wants(me, foe)
    if wants > 0 then
      return rule.bot_stalk(me, foe, { reach = values.reach, wants = wants })
    end
  end
  local kit = rule.bot_fetches(me)
  if kit then
    return tactics.head_for(me, kit, choices)
  elseif hex.distance(me, foe) > 2 or rule.bot_strikes(me, foe) then
    return tactics.close_in(me, choices, foe)
  end
end

-- Whatever he can do besides moving comes last among the choices, just before "stop".
function bot.move(me, choices, values)
  local action, foe = choices[#choices - 1], tactics.nearest_foe(me)
  if action ~= "right" and tactics.offers(choices, "pick_up") then
    return "pick_up"
  elseif action == "flail" and rule.bot_casts(me, foe) then
    return "cast"
  elseif action == "flail" or action == "cast" then
    return action
  elseif action == "attack" and rule.bot_strikes(me, bot.which_foe(me, rule.melee_targets(me))) then
    return action
  elseif values.count == 0 then
    return tactics.face(me, foe, choices) or "stop"
  end
  return manoeuvre(me, foe, choices, values) or tactics.face(me, foe, choices) or "stop"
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

function bot.follow_up(me, _, values)
  if rule.bot_follows(me, values.foe) then
    return "follow"
  end
  return "stay"
end
