-- Roll a die and add your bonus. The table says what that scores, and the first to reach the goal wins.
function hook.strike(me)
  local total = roll(me, "strike", tables.strike.roll) + rule.bonus(me)
  local points = lookup("strike", total)
  if points == 0 then
    say("misses", { who = me, total = total })
    return
  end
  me.points = me.points + points
  say("scores", { who = me, total = total, count = points })
  if me.points >= options.goal then
    win(me)
  end
end
