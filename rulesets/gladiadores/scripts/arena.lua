-- Into the arena and out of it, and what fighters carry there.

-- A team-mate starts in the free hex nearest to his leader; of those as near, the one most level with him.
---@param leader Piece
---@return Hex
function hook.room_beside(leader)
  local gap = hex.distance(leader, rule.nearest_room(leader))
  local level = hex.distance(leader, hex.centre())
  return best(those(hex.ring(leader, gap), hex.free), function(h)
    return -math.abs(hex.distance(h, hex.centre()) - level)
  end)
end

-- The sides start evenly spaced round the centre, with team-mates side by side.
function hook.deploy()
  local firsts, radius = rule.leaders(), tables.arena.bout.start
  if #firsts > 2 then
    radius = tables.arena.bout.crowded_start
  end
  for i, h in ipairs(hex.spread(#firsts, radius)) do
    firsts[i].at = h
  end
  for _, man in ipairs(entrants) do
    if not has(firsts, man) then
      man.at = hook.room_beside(rule.side_of(man)[1])
    end
  end
end

---Puts a weapon or a shield in its place, as good as new.
---@param me Piece
---@param slot "weapon"|"shield"
---@param name string
function take_up(me, slot, name)
  me[slot], me[slot .. "_resistance"] = name, gear[name].resistance
end

-- In a matinee, each weapon is thrown from the centre. The wall stops it.
---@param me Piece
---@param name string
function hook.scatter_weapon(me, name)
  local direction = roll(me, "direction", tables.dice.scatter.direction)
  local distance = roll(me, "distance", tables.dice.scatter.distance)
  local weapon = spawn("weapon", { kind = name, at = hex.scatter(hex.centre(), direction - 1, distance) })
  say("scattered", { who = me, item = name, at = weapon.at })
end

-- A fighter puts on his kit. His first weapon is in his hand, and a second is his spare.
function hook.arm(me)
  me.armour = those(me.kit, function(name) return gear[name].absorbs ~= nil end)
  for _, name in ipairs(those(me.kit, function(name) return not gear[name].absorbs end)) do
    if tables.protections[name] then
      take_up(me, "shield", name)
    elseif me.handicapped then
      hook.scatter_weapon(me, name)
    elseif me.weapon == "" then
      take_up(me, "weapon", name)
    else
      me.spare = name
    end
  end
end

-- Prostheses start each bout in good repair. One maimed earlier in a tournament carries only what he can.
function hook.strap_on(me)
  for limb, part in pairs(tables.limbs) do
    if me[limb] == part.prosthesis then
      me[limb .. "_resistance"] = gear[part.prosthesis].resistance
    end
  end
  shed_what_he_cannot_hold(me)
end

-- Each of a pair is chained to the other.
function hook.chain(me)
  me.chained_to = those(rule.side_of(me), function(man) return man ~= me end)[1]
  me.chain_resistance = tables.figures.chain.resistance
  if me.seat < me.chained_to.seat then
    say("are_chained", { who = rule.side_of(me), count = me.chain_resistance })
  end
end

---@param me Piece
function unchain(me)
  local partner = me.chained_to
  if partner then
    me.chained_to, partner.chained_to = nil, nil
  end
end

---Where the thing that he strikes with is: his hand, or else an arm with a hook. Nil if he is unarmed.
---@param me Piece
---@return string?
function armed_slot(me)
  if me.weapon ~= "" then
    return "weapon"
  elseif me.right_arm == "hook" then
    return "right_arm"
  elseif me.left_arm == "hook" then
    return "left_arm"
  end
end

---The name of what he strikes with.
---@param me Piece
---@return string
function arms_of(me)
  local slot = armed_slot(me)
  if slot then
    return me[slot]
  end
  return me.natural
end

---@param me Piece
---@param name string
---@return boolean
function can_wield(me, name)
  local free = rule.hands(me)
  if me.shield ~= "" then
    free = free - gear[me.shield].hands
  end
  return not me.beast and gear[name].hands <= free
end

---@param me Piece
function drop_weapon(me)
  if me.weapon ~= "" then
    spawn("weapon", { kind = me.weapon, at = me.at, resistance = me.weapon_resistance })
    say("drops", { who = me, item = me.weapon, at = me.at })
    me.weapon, me.weapon_resistance = "", 0
  end
end

---With an arm gone he gives up the shield, and any weapon that needs more hands than he has.
---@param me Piece
function shed_what_he_cannot_hold(me)
  local maimed = wounded_limbs(me)
  if me.shield ~= "" and (has(maimed, "right_arm") or has(maimed, "left_arm")) then
    say("sheds", { who = me, item = me.shield })
    me.shield, me.shield_resistance = "", 0
  end
  if me.weapon ~= "" and not can_wield(me, me.weapon) then
    drop_weapon(me)
  end
end

-- Nobody has won within the limit of rounds.
function hook.time_is_up()
  say("time_is_up", { count = game.round })
  draw()
end

-- The sand is cleared for the next bout, and small wounds are healed.
function hook.leave_arena()
  for _, man in ipairs(entrants) do
    unchain(man)
    man.at, man.wounds, man.bleeding, man.points = nil, 0, 0, 0
    man.weapon, man.weapon_resistance, man.spare = "", 0, ""
    man.shield, man.shield_resistance, man.armour = "", 0, {}
  end
  for _, weapon in ipairs(pieces.weapon) do
    weapon.in_play = false
  end
end
