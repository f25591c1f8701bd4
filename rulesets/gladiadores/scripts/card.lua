-- Before a bout: its sides, the favourite and the scale of the fight.

local colours = { "reds", "reds", "blues", "blues" }

-- Outside a campaign the mode and the options are the terms. Pairs go in order of entry, unless they have teams.
function hook.open_card()
  game.contest, game.card, game.scale = game.mode, entrants, options.scale
  game.matinee, game.chained = options.matinee, options.chained
  for seat, man in ipairs(entrants) do
    if game.mode == "venatio" and man.beast then
      man.team = "beasts"
    elseif game.mode == "venatio" then
      man.team = "hunters"
    elseif game.mode == "pairs" and man.team == "" then
      man.team = colours[seat]
    elseif rule.teamless() then
      man.team = ""
    end
  end
end

-- A side's claim on the crowd is a die and its fighters' reputations.
---@param leader Piece
---@return integer
function hook.court_crowd(leader)
  local side, reputation = rule.side_of(leader), 0
  for _, man in ipairs(side) do
    reputation = reputation + man.reputation
  end
  local die = roll(leader, "favourite", tables.dice.favourite.roll)
  say("acclaimed", { who = side, die = die, reputation = reputation, total = die + reputation })
  return die + reputation
end

-- Each side adds its reputations to a die, and the highest is the crowd's favourite. Those who tie roll again.
function hook.choose_favourite()
  local rivals = rule.leaders()
  while #rivals > 1 do
    local totals, highest = {}, 0
    for _, leader in ipairs(rivals) do
      totals[leader] = hook.court_crowd(leader)
      highest = math.max(highest, totals[leader])
    end
    rivals = those(rivals, function(leader) return totals[leader] == highest end)
  end
  for _, man in ipairs(rule.side_of(rivals[1])) do
    man.favourite = true
  end
  say("is_favourite", { who = rule.side_of(rivals[1]) })
end

-- In a matinee only one side starts armed: the favourite, or one drawn by lot. Beasts have nothing to lose by it.
function hook.choose_handicapped()
  local armed = those(game.card, function(man) return man.favourite end)
  if options.matinee_by_lot then
    armed = rule.side_of(lot(game, "matinee", rule.leaders()))
  end
  for _, man in ipairs(game.card) do
    if not has(armed, man) and not man.beast then
      man.handicapped = true
      say("starts_unarmed", { who = man })
    end
  end
end

-- The scale of the fight is agreed, or left to the die.
function hook.choose_scale()
  if game.scale == "by_dice" then
    game.scale = roll_on(game, "scale")
  end
  say("scale_is", { scale = game.scale, dice = tables.scales[game.scale].weapon_points })
end
