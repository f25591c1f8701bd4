local offers = tactics.offers

function bot.move(me, choices)
  local foe = tactics.nearest_foe(me)
  if offers(choices, "pick_up") then
    return "pick_up"
  elseif offers(choices, "attack") then
    return "attack"
  elseif offers(choices, "cast") then
    if offers(choices, "flail") and not rule.bot_casts(me, foe) then
      return "flail"
    end
    return "cast"
  end
  local kit = hex.nearest(me, rule.bot_fetches(me))
  if kit then
    return tactics.head_for(me, kit, choices) or "stop"
  end
  return tactics.close_in(me, choices, foe) or "stop"
end

function bot.follow_up(me)
  if rule.bot_keeps_distance(me) then
    return "stay"
  end
  return "follow"
end
