-- The fighters stand in a ring and face its centre. Those of a team are chained.
function hook.deploy()
  local places = hex.spread(#entrants, options.apart)
  for i, man in ipairs(entrants) do
    man.at = places[i]
    man.facing = hex.toward(man.at, hex.centre())
    for _, other in ipairs(entrants) do
      if other ~= man and man.team ~= "" and man.team == other.team then
        man.mate = other
      end
    end
  end
end

-- A fighter turns, waits, drops his sword, steps to a free hex or strikes a neighbour.
function hook.act(me)
  local choices = { "wait", "left", "right" }
  if me.armed then
    table.insert(choices, "drop")
  end
  for _, place in ipairs(hex.neighbours(me.at)) do
    table.insert(choices, hex.occupant(place) or place)
  end
  local choice = ask(me, "act", choices, { reach = hex.reachable(me.at, 2) })
  if choice == "left" then
    me.facing = hex.turn(me.facing, -1)
  elseif choice == "right" then
    me.facing = hex.turn(me.facing, 1)
  elseif choice == "drop" then
    me.armed = false
    spawn("item", { kind = "sword", at = me.at })
  elseif choice ~= "wait" then
    hook.go(me, choice)
  end
end

-- A blow costs life by the die, and the last fighter standing wins.
function hook.go(me, target)
  local foe = hex.occupant(target)
  if not foe then
    me.at = target
    say("steps", { who = me, to = target })
    return
  end
  foe.life = foe.life - roll(me, "blow", "d6")
  foe.in_play = foe.life > 0
  say("strikes", { who = me, foe = foe, life = foe.life })
  if #foes(me) == 0 then
    win(me)
  end
end

-- An owner has two fighters.
function hook.hire(me)
  spawn("entrant", { name = me.name .. "'s champion", master = me })
  spawn("entrant", { name = me.name .. "'s reserve", master = me })
end

-- He bets in secret.
function hook.wager(me)
  me.bet = ask(me, "wager", { min = 0, max = me.purse })
  say("bets", { bet = me.bet }, me)
end

function bot.act()
  return "wait"
end
