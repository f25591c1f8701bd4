-- One exchange with no board, for people who move their own miniatures.

-- The two are face to face, and the first attacks.
function hook.square_up(a, b)
  game.attacker, game.defender = a, b
  a.attacked, a.intent = b, "attack"
  say("squares_up", { who = a, agility = a.agility, foe = b, against = b.agility })
end

-- The row of the table is read out. A lock is a draw.
function hook.read_result()
  local result, winner, loser = rule.result(), game.winner, game.loser
  if rule.level() then
    say("lock")
    draw()
    return
  end
  winner.wounds, loser.wounds = winner.wounds + result.winner_damage, loser.wounds + result.loser_damage
  say("loser_result", { who = loser, count = result.retreat, damage = result.loser_damage, ends = result.loser_ends })
  say("winner_result", { who = winner, damage = result.winner_damage, how = result.winner_then })
  win(winner)
end

-- The attacker rolls the drop die, as in the arena.
function hook.single_drop()
  hook.roll_drop()
end
