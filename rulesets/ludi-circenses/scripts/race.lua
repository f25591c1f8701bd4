-- A risk or a chance can give a tactic away, so the public hears only who crashed and who came where.

-- A sabotaged chariot is sure to crash.
function hook.break_down(me)
  me.crashed = true
  say("sabotaged", { who = me })
end

-- Each driver risks an accident. The risk depends on the rivals' tactics, so not even he is told it.
function hook.risk_accident(me)
  local die, risk = roll(me, "accident", tables.dice.accident.roll), rule.risk(me)
  say("accident_roll", { who = me, die = die, risk = risk, harried = rule.harried(me) }, referee)
  me.crashed = die <= risk
  if me.crashed then
    say("crashes", { who = me })
  end
end

-- With every chariot wrecked, nobody wins.
function hook.all_crash()
  draw()
end

-- Each chariot still running rolls its race value.
function hook.roll_race_value(me)
  me.race_value = roll(me, "race_value", tables.dice.race_value.roll)
end

---Works out a chariot's chance to win, and the range of the die that goes with it.
---@param chariot Piece
---@param taken integer how many numbers the chariots before it have
local function give_chance(chariot, taken)
  local driving = rule.driving(chariot)
  chariot.chance = rule.chance_to_win(chariot)
  say("chance_to_win", {
    who = chariot, plan = driving.plan, value = chariot.race_value,
    share = rule.share(chariot), bonus = driving.bonus, chance = chariot.chance,
  }, chariot)
  say("range", { who = chariot, from = taken + 1, to = taken + chariot.chance }, referee)
end

-- Race values and tactics become chances to win. Spent values are cleared, which keeps exact odds quick.
function hook.work_out_chances()
  local taken = 0
  for _, chariot in ipairs(entrants) do
    if not chariot.crashed then
      give_chance(chariot, taken)
      taken = taken + chariot.chance
    end
  end
  for _, chariot in ipairs(entrants) do
    chariot.race_value = 0
  end
end

-- Rolling until the die falls in an open range is a lot, weighted by the chances.
function hook.draw_place()
  local chariot = lot(game, "place", rule.unplaced(), rule.open_chances())
  chariot.place, chariot.chance = rule.next_place(), 0
end

-- The last chariot needs no roll.
function hook.last_place(me)
  me.place, me.chance = rule.next_place(), 0
end

-- The chariots cross the line in order.
function hook.cross_line(me)
  say("finishes", { who = me, place = me.place })
end

-- The first across has won.
function hook.award_palm()
  win(rule.leader())
end
