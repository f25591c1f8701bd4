local dice = tables.dice

---Each blow costs a damage point, and enough of them slow a man down.
---@param man Piece
---@param count integer
function wound(man, count)
  if count == 0 then
    return
  end
  local before = rule.allowance(man)
  man.wounds = man.wounds + count
  local left, after = math.max(0, man.damage_points - man.wounds), rule.allowance(man)
  say("wounded", { who = man, count = count, left = left })
  if after < before and left > 0 then
    say("slows", { who = man, move = after })
  end
end

-- A man falls when the table says so, or when his last damage point is gone.
function hook.check_fall(me, ends)
  if ends == "dying" then
    local turns = roll(me, "dying", dice.dying.roll)
    me.dies_on = game.round + turns
    say("mortal_wound", { who = me, count = turns })
  elseif ends == "floored" then
    say("knocked_down", { who = me })
  elseif me.wounds >= me.damage_points then
    say("collapses", { who = me })
  else
    return
  end
  hook.fall(me)
end

-- The fallen man leaves the fight, and the crowd says whether he lives.
function hook.fall(me)
  me.in_play, me.position = false, nil
  check_contact(me)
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
