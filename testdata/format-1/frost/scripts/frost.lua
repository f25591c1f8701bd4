function hook.freeze()
  say("frost", { cold = (roll(game, "cold", "d6!+d{0..2}")) })
end

function hook.pass()
  base.pass()
  base.pass()
end
