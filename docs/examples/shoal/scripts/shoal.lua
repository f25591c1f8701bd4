---A hex and all those within so many steps of it.
---@param from Hex
---@param steps integer
---@return Hex[]
local function within(from, steps)
  local near = {}
  for _, spot in ipairs(hex.all()) do
    if hex.distance(from, spot) <= steps then
      table.insert(near, spot)
    end
  end
  return near
end

-- The shoal starts in the middle, with the boats evenly spaced around it.
function hook.launch()
  spawn("shoal", { at = hex.centre() })
  for seat, spot in ipairs(hex.spread(#entrants, rule.start())) do
    entrants[seat].at = spot
  end
end

-- Each skipper secretly chooses where to fish.
function hook.plot(me)
  me.course = ask(me, "course", within(me.at, rule.speed()), { shoal = pieces.shoal[1].at })
end

-- The courses are shown, and the boats sail. They may share a hex.
function hook.sail(me)
  me.at = me.course
  say("sails", { who = me, to = me.at })
end

-- The shoal stays or swims to a neighbouring hex, by lot.
function hook.swim()
  local shoal = pieces.shoal[1]
  shoal.at = lot(game, "swim", within(shoal.at, rule.drift()))
  say("swims", { to = shoal.at })
end

-- Boats on one hex share its catch equally, rounding down.
function hook.haul(me)
  local share = rule.share(me)
  me.fish = me.fish + share
  say("hauls", { who = me, count = share, boats = rule.boats(me), total = me.fish })
end

-- The boat with the most fish wins. A tie for the most is a draw.
function hook.market()
  local best = rule.leaders()
  if #best == 1 then
    win(best[1])
  else
    draw()
  end
end

-- The bot picks by lot, and favours the hexes nearest the shoal.
function bot.course(me, choices, values)
  local weights = {}
  for i, spot in ipairs(choices) do
    weights[i] = 1 + lookup("catch", hex.distance(spot, values.shoal))
  end
  return lot(me, "hunch", choices, weights)
end
