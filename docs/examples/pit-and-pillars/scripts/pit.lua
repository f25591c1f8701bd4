-- A man who must give ground with the pit at his back is hurt on its edge, and then gives way to one side.
function hook.retreat()
  local pit = tables.ground.pit
  if rule.result().retreat > 0 and rule.at_his_back() == pit then
    say("slips", { who = game.loser })
    wound(game.loser, pit.damage)
  end
  base.retreat()
end
