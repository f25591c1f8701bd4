local dice = tables.dice

-- A die gives each man his Strength. A retiarius is never of the strongest.
function hook.roll_strength(me)
  me.strength = math.min(roll_on(me, "strength"), rule.limits(me).most_strength)
end

-- Another gives his Agility. A retiarius is never of the slowest.
function hook.roll_agility(me)
  local scores = tables.agility
  if options.english_agility then
    scores = tables.english_agility
  end
  me.agility = math.max(lookup(scores, (roll(me, "agility", scores.roll))), rule.limits(me).least_agility)
end

-- The blows that he can take are a die, his Strength, and one for each piece of armour.
function hook.roll_damage_points(me)
  me.damage_points = roll(me, "damage_points", dice.damage_points.roll) + rule.toughness(me)
end

-- His movement is Strength and Agility, less what weighs him down.
function hook.enter(me)
  if me.movement == 0 then
    me.movement = rule.movement(me)
  end
  say("enters", {
    who = me, strength = me.strength, agility = me.agility, move = me.movement, count = me.damage_points,
  })
end

-- Those who were given no place stand round the arena, facing its centre.
function hook.take_places()
  local places = hex.spread(#entrants, rule.start_radius())
  for i, man in ipairs(rule.by_team()) do
    if not man.position then
      local place = places[i]
      if not hex.free(place) then
        place = hex.reachable(place, #entrants)[1]
      end
      man.position, man.facing = place, hex.toward(place, hex.centre())
    end
  end
end

-- Each turn starts afresh, and everyone rolls and adds his Agility for the order of play.
function hook.roll_initiative()
  local men, totals = rule.standing(), {}
  for i, man in ipairs(men) do
    totals[i] = roll(man, "initiative", dice.initiative.roll) + man.agility
    man.initiative, man.intent, man.attacked = totals[i], "stop", nil
    reset_move(man)
  end
  say("initiative", { men = men, totals = totals })
end
