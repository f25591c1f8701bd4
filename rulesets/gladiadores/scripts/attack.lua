-- An attack, the defence against it, and the wear of weapons.

-- A weapon's dice give its damage, which is never below 0.
---@param me Piece
---@param name string
---@return integer
function hook.roll_damage(me, name)
  return math.max(0, (roll(me, "damage", gear[name].damage)))
end

-- He pays for an attack and rolls it.
---@param me Piece
---@return Test
function hook.swing(me)
  local weapon = gear[arms_of(me)]
  me.points = me.points - weapon.cost
  return test(me, "attack", rule.attack_score(me, weapon))
end

---A blow on a weapon, a shield or a prosthesis takes a point for each time that it goes past the resistance.
---@param me Piece
---@param slot string
---@param damage integer
function wear(me, slot, damage)
  local field = slot .. "_resistance"
  local lost = math.min(me[field], rule.wear({ damage = damage, resistance = me[field] }))
  local blow = { who = me, item = me[slot], damage = damage, resistance = me[field], left = me[field] - lost }
  me[field] = blow.left
  if lost == 0 then
    say("withstands", blow)
  elseif blow.left > 0 then
    say("worn", blow)
  else
    say("destroyed", blow)
    me[slot] = ""
    if tables.limbs[slot] then
      me[slot] = "missing"
    end
  end
end

---His score in one of the defences.
---@param me Piece
---@param how string
---@return integer
function defence_score(me, how)
  if how == "block" then
    return rule.parry_score(me, gear[me.shield])
  elseif how == "parry" then
    return rule.parry_score(me, gear[arms_of(me)])
  elseif how == "dodge" then
    return rule.dodge_score(me)
  end
  return 0
end

-- The defender says how he will defend before any die is rolled, and pays for it.
---@param me Piece
---@param foe Piece
---@return string
function hook.declare_defence(me, foe)
  local choices, scores = rule.defences(me), {}
  for i = 1, #choices - 1 do
    scores[choices[i]] = defence_score(me, choices[i]) .. "%"
  end
  local how = choose(me, "defend", choices, { foe = foe, item = arms_of(foe), count = me.points, scores = scores })
  if how ~= "no_defence" then
    me.points = me.points - tables.actions[how].cost
  end
  return how
end

-- A dodge ends in a free hex next to the one that he leaves.
function hook.step_aside(me, foe)
  me.at = choose(me, "dodge_to", rule.open_hexes(me), { foe = foe })
  say("dodges", { who = me, to = me.at })
end

-- A parried blow wears what stopped it. A parried miss wears the attacker's own weapon instead.
function hook.clash(me, foe, guard, attack)
  if attack.passes then
    wear(foe, guard, hook.roll_damage(me, arms_of(me)))
  elseif armed_slot(me) then
    say("punishes_miss", { who = foe, item = foe[guard], arms = arms_of(me) })
    wear(me, armed_slot(me), hook.roll_damage(foe, foe[guard]))
  end
end

-- A defence that holds: the dodge's step or the clash of a parry, and then any special or critical result.
function hook.repel(me, foe, how, attack, defence)
  if how == "dodge" then
    hook.step_aside(foe, me)
  elseif how == "block" then
    hook.clash(me, foe, "shield", attack)
  else
    hook.clash(me, foe, armed_slot(foe), attack)
  end
  if defence.grade == "special" or defence.grade == "critical" then
    suffer(me, roll_on(foe, defence.grade .. "_defence"))
  end
end

-- The attack is rolled, and so is the defence, even against a miss.
---@param me Piece
---@param foe Piece
---@param how string
---@return Test attack
---@return Test? defence
function hook.exchange(me, foe, how)
  local attack = hook.swing(me)
  local blow = { who = me, foe = foe, item = arms_of(me), die = attack.die, score = attack.score, grade = attack.grade }
  if how == "no_defence" then
    say("strikes", blow)
    return attack, nil
  end
  local defence = test(foe, "defence", defence_score(foe, how))
  blow.how, blow.foe_die, blow.foe_score, blow.foe_grade = how, defence.die, defence.score, defence.grade
  say("exchange", blow)
  hook.tell_margins(attack, defence)
  return attack, defence
end

-- Whoever fumbles an attack or a defence rolls on the table of fumbles, unless he is beaten already.
function hook.check_fumble(me, result)
  if result and result.grade == "fumble" and not rule.beaten(me) then
    suffer(me, roll_on(me, "fumbles"))
  end
end

-- An attack that beats the defence hits, and a defence that holds repels it. Fumbles come last.
function hook.attack(me, foe)
  local how = hook.declare_defence(foe, me)
  local attack, defence = hook.exchange(me, foe, how)
  if lands(attack, defence) then
    hook.hit(me, foe, hook.roll_damage(me, arms_of(me)), attack.grade)
  elseif defence and defence.passes then
    hook.repel(me, foe, how, attack, defence)
  end
  hook.check_fumble(me, attack)
  hook.check_fumble(foe, defence)
  remove_fallen { me, foe }
end

---A chain makes no defence, and wears as a weapon does.
---@param me Piece
---@param bearer Piece
function strike_chain(me, bearer)
  local attack = hook.swing(me)
  local swing = { who = me, foe = bearer, die = attack.die, score = attack.score, grade = attack.grade }
  if bearer == me then
    say("strikes_own_chain", swing)
  else
    say("strikes_chain", swing)
  end
  if attack.passes then
    local blow = { damage = hook.roll_damage(me, arms_of(me)), resistance = bearer.chain_resistance }
    blow.left = math.max(0, blow.resistance - rule.wear(blow))
    bearer.chain_resistance, bearer.chained_to.chain_resistance = blow.left, blow.left
    say("chain_struck", blow)
    if blow.left == 0 then
      unchain(bearer)
    end
  end
  hook.check_fumble(me, attack)
  remove_fallen { me }
end
