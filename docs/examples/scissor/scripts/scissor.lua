-- Before the blows, the scissor tries his hooked blade on the net.
function hook.cut_net(me, foe)
  if roll(me, "cut", tables.dice.cut.roll) >= tables.dice.cut.needs then
    foe.net_cut = true
    say("cuts_net", { who = me, foe = foe })
  end
end
