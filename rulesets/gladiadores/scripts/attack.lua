-- An attack, the defence against it, and the wear of weapons.

---@param me Piece
---@param name string
---@return integer
local function roll_damage(me, name)
  return math.max(0, (roll(me, "damage", gear[name].damage)))
end

---Pays for an attack and rolls it.
---@param me Piece
---@return Test
local function swing(me)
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
---@return integer?
function defence_score(me, how)
  if how == "block" then
    return rule.parry_score(me, gear[me.shield])
  elseif how == "parry" then
    return rule.parry_score(me, gear[arms_of(me)])
  elseif how == "dodge" then
    return rule.dodge_score(me)
  end
end

---The defender says how he will defend before any die is rolled, and pays for it.
---@param me Piece
---@param foe Piece
---@return string how
---@return integer? score
local function declare_defence(me, foe)
  local choices, scores = rule.defences(me), {}
  for i = 1, #choices - 1 do
    scores[choices[i]] = defence_score(me, choices[i]) .. "%"
  end
  local how = choose(me, "defend", choices, { foe = foe, item = arms_of(foe), count = me.points, scores = scores })
  if how ~= "no_defence" then
    me.points = me.points - tables.actions[how].cost
  end
  return how, defence_score(me, how)
end

-- A dodge ends in a free hex next to the one that he leaves.
function hook.step_aside(me, foe)
  me.at = choose(me, "dodge_to", rule.open_hexes(me), { foe = foe })
  say("dodges", { who = me, to = me.at })
end

-- A parried blow wears what stopped it. A parried miss wears the attacker's own weapon instead.
function hook.clash(me, foe, guard, attack)
  if attack.passes then
    wear(foe, guard, roll_damage(me, arms_of(me)))
  elseif armed_slot(me) then
    wear(me, armed_slot(me), roll_damage(foe, foe[guard]))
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

-- Attack against defence. The defence is rolled even against a miss, and fumbles come last.
function hook.attack(me, foe)
  local how, score = declare_defence(foe, me)
  local arms, attack, defence = arms_of(me), swing(me), nil
  local blow = { who = me, foe = foe, item = arms, die = attack.die, score = attack.score, grade = attack.grade }
  if score then
    defence = test(foe, "defence", score)
    blow.how, blow.foe_die, blow.foe_score, blow.foe_grade = how, defence.die, score, defence.grade
    say("exchange", blow)
  else
    say("strikes", blow)
  end
  if lands(attack, defence) then
    hook.hit(me, foe, roll_damage(me, arms), attack.grade)
  elseif defence and defence.passes then
    hook.repel(me, foe, how, attack, defence)
  end
  if attack.grade == "fumble" then
    suffer(me, roll_on(me, "fumbles"))
  end
  if defence and defence.grade == "fumble" and not rule.beaten(foe) then
    suffer(foe, roll_on(foe, "fumbles"))
  end
  remove_fallen { me, foe }
end

---A chain makes no defence, and wears as a weapon does.
---@param me Piece
---@param bearer Piece
function strike_chain(me, bearer)
  local attack = swing(me)
  say("strikes_chain", { who = me, foe = bearer, die = attack.die, score = attack.score, grade = attack.grade })
  if attack.passes then
    local blow = { damage = roll_damage(me, arms_of(me)), resistance = bearer.chain_resistance }
    blow.left = math.max(0, blow.resistance - rule.wear(blow))
    bearer.chain_resistance, bearer.chained_to.chain_resistance = blow.left, blow.left
    say("chain_struck", blow)
    if blow.left == 0 then
      unchain(bearer)
    end
  elseif attack.grade == "fumble" then
    suffer(me, roll_on(me, "fumbles"))
    remove_fallen { me }
  end
end
