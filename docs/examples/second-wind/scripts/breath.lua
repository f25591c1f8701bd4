-- A wounded man with no helmet may get a damage point back.
function hook.catch_breath(me)
  if roll(me, "breath", tables.dice.breath.roll) >= tables.dice.breath.needs then
    me.wounds = me.wounds - 1
    say("second_wind", { who = me })
  end
end
