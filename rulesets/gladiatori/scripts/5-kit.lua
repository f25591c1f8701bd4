local dice = tables.dice

---Takes a piece of kit from him. It lies on the hex, if there is one.
---@param man Piece
---@param kind string
---@param at Hex?
local function lose(man, kind, at)
  if tables.items[kind].slot == "weapon" then
    man.weapon = "none"
  else
    man[kind] = false
  end
  if at then
    spawn("item", { kind = kind, position = at, owner = man })
  end
end

-- Whoever began an exchange rolls to keep hold of his weapon, and of his net or shield.
function hook.roll_drop()
  local me = game.attacker
  local slips = roll_on(me, "drop")
  local kind
  if slips == "weapon" and me.weapon ~= "none" then
    kind = me.weapon
  elseif slips == "net_or_shield" and me.net then
    kind = "net"
  elseif slips == "net_or_shield" and me.shield then
    kind = "shield"
  else
    return
  end
  lose(me, kind, game.fought_from)
  say("drops", { who = me, item = kind })
end

---Puts a piece of kit in his hand, for a point of movement.
---@param man Piece
---@param item Piece
function grasp(man, item)
  man.spent = man.spent + 1
  if item.slot == "weapon" then
    man.weapon = item.kind
  else
    man[item.slot] = true
  end
end

---@param man Piece
---@param item Piece
function pick_up(man, item)
  grasp(man, item)
  say("picks_up", { who = man, item = item.kind })
  item.in_play = false
end

-- A cast pits Agility against Agility. The higher total nets the foe; one that is doubled loses the net.
function hook.cast_net()
  local me, foe = game.attacker, game.defender
  local mine, theirs = roll(me, "cast", dice.cast.roll) + me.agility, roll(foe, "cast", dice.cast.roll) + foe.agility
  local cast = { who = me, foe = foe, total = mine, against = theirs }
  me.intent = "stop"
  if mine > theirs then
    say("nets", cast)
    hook.escape(foe)
  elseif theirs >= dice.cast.lost_at * mine then
    lose(me, "net", rule.gap(me, foe))
    say("loses_net", cast)
  else
    say("net_misses", cast)
  end
end

-- A netted man has one try to get free, with Strength and Agility. If he fails he is at the crowd's mercy.
function hook.escape(me)
  local total = roll(me, "escape", dice.escape.roll) + me.strength + me.agility
  local try = { who = me, total = total, beats = dice.escape.beats }
  if total > try.beats then
    say("escapes", try)
  else
    say("trapped", try)
    hook.fall(me)
  end
end
