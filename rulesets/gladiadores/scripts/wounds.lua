-- What a blow does: damage, limbs, bleeding, and the end of the fight.

---The limbs that have been crippled or severed, and not yet treated.
---@param me Piece
---@return string[]
function wounded_limbs(me)
  local limbs = {}
  for limb in pairs(tables.limbs) do
    if me[limb] == "crippled" or me[limb] == "severed" then
      limbs[#limbs + 1] = limb
    end
  end
  return limbs
end

-- Damage adds up, and one who is badly hurt will have to rest.
---@param me Piece
---@param damage integer
function hook.take_damage(me, damage)
  me.wounds = me.wounds + damage
  if rule.badly_hurt(me) then
    me.condition = "battered"
  end
end

---Applies a row of a special, critical or fumble table, apart from what it adds to a blow.
---@param me Piece
---@param row table
function suffer(me, row)
  local told = {
    who = me, result = row.result, extra = 0, bleeding = 0, stun = 0, hurt = 0, pierce = false, mortal = false,
  }
  for key, value in pairs(row) do
    told[key] = value
  end
  say("suffers", told)
  me.points = math.max(0, me.points - told.stun)
  me.bleeding = me.bleeding + told.bleeding
  hook.take_damage(me, told.hurt)
  if row.disarm then
    drop_weapon(me)
  end
  if row.inner then
    me.condition = "battered"
  end
  if row.mortal then
    me.dead = true
  end
end

-- A heavy blow on a limb cripples it if the weapon is blunt. An edge severs it, and the stump bleeds.
function hook.maim(me, limb, blunt)
  if blunt then
    me[limb] = "crippled"
    say("limb_crippled", { who = me, part = limb })
  else
    me[limb], me.bleeding = "severed", me.bleeding + tables.limbs[limb].bleeding
    say("limb_severed", { who = me, part = limb, count = me.bleeding })
  end
  if limb == "right_arm" then
    drop_weapon(me)
  end
  shed_what_he_cannot_hold(me)
end

-- Damage falls on a part of the body, less its armour. A wooden leg takes the blow itself; a lost limb cannot.
function hook.injure(me, foe, damage, pierces)
  local part, absorbed = roll_on(me, foe.locations), 0
  if tables.limbs[part] and foe[part] == "peg" then
    return wear(foe, part, damage)
  elseif tables.limbs[part] and foe[part] ~= "" then
    part = "torso"
  end
  if not pierces then
    absorbed = math.min(damage, rule.absorption(foe, { part = part }))
  end
  local harm = damage - absorbed
  hook.take_damage(foe, harm)
  local left = math.max(0, foe.stamina - foe.wounds)
  say("hit", { who = foe, part = part, damage = damage, absorbed = absorbed, count = harm, left = left })
  if tables.limbs[part] and harm >= tables.figures.limb.damage then
    hook.maim(foe, part, gear[arms_of(me)].blunt)
  end
end

-- A special or a critical hit rolls on its table first.
function hook.hit(me, foe, damage, grade)
  local row = {}
  if grade == "special" or grade == "critical" then
    row = roll_on(me, grade .. "_hit")
    suffer(foe, row)
  end
  if row.mortal then
    me.mortal_blows = me.mortal_blows + 1
  else
    hook.injure(me, foe, damage + (row.extra or 0), row.pierce)
  end
end

-- A beaten fighter leaves the fight: dead, senseless or only bloodied.
---@param me Piece
function hook.fall(me)
  if not me.dead and rule.killed(me) then
    me.dead = true
    say("past_saving", { who = me, wounds = me.wounds, stamina = me.stamina })
  end
  me.in_play = false
  unchain(me)
  if me.dead then
    say("dies", { who = me })
  elseif me.wounds >= me.stamina then
    say("falls", { who = me })
  else
    say("bloodied", { who = me })
  end
end

---Takes out those of them who are beaten. The last side standing wins, its fallen included.
---@param fighters Piece[]
function remove_fallen(fighters)
  local fallen = those(fighters, rule.beaten)
  if #fallen == 0 then
    return
  end
  for _, man in ipairs(fallen) do
    hook.fall(man)
  end
  local standing = rule.in_play()[1]
  if not standing then
    draw()
  elseif #foes(standing) == 0 then
    win(rule.side_of(standing))
  end
end

-- At the end of the round all who bleed lose their blood at once.
function hook.bleed()
  local bleeding = those(entrants, function(man) return man.in_play and man.bleeding > 0 end)
  for _, man in ipairs(bleeding) do
    hook.take_damage(man, man.bleeding)
    say("bleeds", { who = man, count = man.bleeding, left = math.max(0, man.stamina - man.wounds) })
  end
  remove_fallen(bleeding)
end
