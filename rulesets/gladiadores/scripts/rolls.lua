---@alias Test { die: integer, score: integer, grade: string, passes: boolean }

---Rolls the d100 under a skill or a characteristic.
---@param who Piece
---@param label string
---@param score integer
---@return Test
function test(who, label, score)
  local die = roll(who, label, tables.dice.test.roll)
  local grade = rule.grade({ die = die, score = score })
  return { die = die, score = score, grade = grade, passes = tables.grades[grade].passes }
end

---An attack lands if it passes by more than the defence does. A tie goes to the defender.
---@param attack Test
---@param defence Test?
---@return boolean
function lands(attack, defence)
  if not attack.passes or not defence or not defence.passes then
    return attack.passes
  end
  return not options.defence_stops and attack.score - attack.die > defence.score - defence.die
end

-- When both rolls succeed, the margins are what decides, so they are told.
---@param attack Test
---@param defence Test?
function hook.tell_margins(attack, defence)
  if attack.passes and defence and defence.passes and not options.defence_stops then
    say("margins", {
      attack = attack.score - attack.die, defence = defence.score - defence.die, lands = lands(attack, defence),
    })
  end
end

-- A roll under his skill alone, whose grade is kept for the report.
---@param man Piece
---@param label string
---@return Test
function hook.test_skill(man, label)
  local result = test(man, label, man.skill)
  for _, grade in ipairs { "critical", "special", "fumble" } do
    man[grade] = result.grade == grade
  end
  say("tests", { who = man, die = result.die, score = result.score, grade = result.grade })
  return result
end

-- One opposed roll and no more: the first attacks, and the second defends.
function hook.oppose(attacker, defender)
  local attack, defence = hook.test_skill(attacker, "attack"), hook.test_skill(defender, "defence")
  hook.tell_margins(attack, defence)
  if lands(attack, defence) then
    win(attacker)
  else
    win(defender)
  end
end
