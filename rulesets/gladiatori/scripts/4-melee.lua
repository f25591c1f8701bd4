local dice = tables.dice

---Asks only when there is something to choose.
---@param man Piece
---@param question string
---@param choices Piece[]
---@return Piece
function choose(man, question, choices)
  if #choices == 1 then
    return choices[1]
  end
  return ask(man, question, choices)
end

---@param a Piece
---@param b Piece
local function unlock(a, b)
  if a.locked_with == b then
    a.locked_with = nil
  elseif b.locked_with == a then
    b.locked_with = nil
  end
end

---A melee, and any lock, lasts only while the two touch.
---@param man Piece
function check_contact(man)
  for _, foe in ipairs(man.engaged) do
    if not rule.in_contact(man, foe) then
      man.engaged, foe.engaged = rule.other_foes(man, foe), rule.other_foes(foe, man)
      unlock(man, foe)
    end
  end
end

---Counts the turns of a man's melee, on which the Gaul's bonus depends.
---@param man Piece
---@param foe Piece
local function engage(man, foe)
  if rule.opens_melee(man, foe) then
    man.melee_turns = 1
  elseif man.last_fought < game.round then
    man.melee_turns = man.melee_turns + 1
  end
  man.last_fought, man.engaged = game.round, rule.engaged_with(man, foe)
end

---@param man Piece
---@param foe Piece
---@return integer
local function strike(man, foe)
  local thrown = roll(man, "melee", dice.melee.roll)
  local total = thrown + rule.melee(man, foe)
  say("strikes", { who = man, dice = thrown, terms = terms.melee(man, foe), total = total })
  return total
end

---Both roll and add their modifiers, and the difference picks a row of the table.
---@param a Piece
---@param b Piece
---@return table result
---@return Piece winner
---@return Piece loser
function exchange_blows(a, b)
  local margin, winner, loser = strike(a, b) - strike(b, a), a, b
  if margin < 0 then
    margin, winner, loser = -margin, b, a
  end
  local result = lookup("results", margin)
  if result.winner_then ~= "locked" then
    say("prevails", { who = winner, foe = loser, margin = margin })
  end
  return result, winner, loser
end

---The loser gives ground, a hex at a time, as far as he can.
---@param loser Piece
---@param winner Piece
---@param hexes integer
---@return Hex[] trail the hexes that he has left
local function retreat(loser, winner, hexes)
  local trail = {}
  for i = 1, hexes do
    local to = hex.retreat(loser, winner)
    if not to then
      break
    end
    trail[i], loser.position = loser.position, to
  end
  if #trail > 0 then
    say("retreats", { who = loser, count = #trail, to = loser.position })
  elseif hexes > 0 then
    say("cornered", { who = loser })
  end
  return trail
end

---The winner must or may advance a hex, or may follow all the way to stay in contact.
---@param winner Piece
---@param loser Piece
---@param how string
---@param trail Hex[]
local function follow_up(winner, loser, how, trail)
  local hexes = 1
  if how == "may_follow" then
    hexes = #trail
  end
  if #trail == 0 or how == "stays" then
    return
  end
  local offer = { foe = loser, to = trail[hexes] }
  if how == "advances" or ask(winner, "follow_up", { "follow", "stay" }, offer) == "follow" then
    for i = 1, hexes do
      winner.facing, winner.position = hex.toward(winner, trail[i]), trail[i]
    end
    say("presses", { who = winner, to = winner.position })
  end
end

---After a flail, the winner has first to cross the hex between them.
---@param result table
---@param winner Piece
---@param loser Piece
local function give_ground(result, winner, loser)
  local gap
  if not rule.in_contact(winner, loser) then
    gap = rule.gap(winner, loser)
  end
  local trail = retreat(loser, winner, result.retreat)
  if gap then
    table.insert(trail, 1, gap)
  end
  follow_up(winner, loser, result.winner_then, trail)
end

-- An exchange: the table's result, then the drop die, and then whoever must fall does.
function hook.exchange(me, foe)
  local fought_from = me.position
  me.attacked = foe
  unlock(me, foe)
  engage(me, foe)
  engage(foe, me)
  local result, winner, loser = exchange_blows(me, foe)
  if result.winner_then ~= "locked" then
    wound(loser, result.loser_damage)
    wound(winner, result.winner_damage)
    give_ground(result, winner, loser)
  elseif me.intent == "flail" then
    say("flail_misses", { who = me, foe = foe })
  else
    me.locked_with = foe
    say("lock", { who = me, foe = foe })
  end
  hook.roll_drop(me, fought_from)
  hook.check_fall(loser, result.loser_ends)
  hook.check_fall(winner, "standing")
  check_contact(me)
  check_contact(foe)
end

-- After his move he attacks one foe before him: hand to hand, or with the net.
function hook.attack(me)
  local foe = choose(me, "which_foe", rule.targets(me))
  if me.intent == "cast" then
    hook.cast_net(me, foe)
  else
    say("attacks", { who = me, foe = foe, how = me.intent })
    hook.exchange(me, foe)
  end
end
