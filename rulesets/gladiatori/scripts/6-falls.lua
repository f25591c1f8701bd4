local dice = tables.dice

---@param man Piece
---@param count integer
function wound(man, count)
  if count == 0 then
    return
  end
  man.wounds = man.wounds + count
  say("wounded", { who = man, count = count, left = rule.points_to_lose(man) })
  if rule.just_slowed(man, { blows = count }) then
    say("slows", { who = man, move = rule.allowance(man) })
  end
end

-- Each blow costs a damage point, and enough of them slow a man down.
function hook.deal_damage()
  local result = rule.result()
  wound(game.loser, result.loser_damage)
  wound(game.winner, result.winner_damage)
end

---@param me Piece
---@param ends string how the table leaves him
local function check_fall(me, ends)
  if ends == "dying" then
    local turns = roll(me, "dying", dice.dying.roll)
    me.dies_on = game.round + turns
    say("mortal_wound", { who = me, count = turns })
  elseif ends == "floored" then
    say("knocked_down", { who = me })
  elseif rule.beaten(me) then
    say("collapses", { who = me })
  else
    return
  end
  hook.fall(me)
end

-- A man falls when the table says so, or when his last damage point is gone.
function hook.check_falls()
  check_fall(game.loser, rule.result().loser_ends)
  check_fall(game.winner, "standing")
end

-- The fallen man leaves the fight, and the crowd says whether he lives.
function hook.fall(me)
  me.in_play, me.position = false, nil
  local plea = { who = me, die = roll(me, "crowd", dice.crowd.roll), needs = dice.crowd.needs }
  if plea.die >= plea.needs then
    say("spared", plea)
  else
    me.dead = true
    say("condemned", plea)
  end
end

-- No mercy saves the mortally wounded. He dies when his turns run out, even after the fight.
function hook.bleed()
  for _, man in ipairs(entrants) do
    if man.dies_on > 0 and not man.dead and (game.over or man.dies_on <= game.round) then
      man.dead = true
      say("dies", { who = man })
    end
  end
end

-- The last side standing wins, its fallen included. With nobody standing it is a draw.
function hook.last_side_wins()
  local winners = rule.last_side()
  if #winners > 0 then
    win(winners)
  else
    draw()
  end
end

-- A fight that outlasts the turn limit is a draw.
function hook.call_time()
  say("time", { count = game.round })
  draw()
end
