-- A die, a total or a chance of survival can give a tactic away, so each is said only to those who may know it.

-- Before the games each entry is shown to the crowd.
function hook.parade(me)
  if me.owner == "" then
    say("parades", { who = me, kind = me.kind, votes = me.votes })
  else
    say("parades_for", { who = me, kind = me.kind, votes = me.votes, owner = me.owner })
  end
  if me.description ~= "" then
    say("described", { description = me.description })
  end
end

-- Anyone can look the pair up in the table, so the edge is no secret.
function hook.has_edge(me, foe)
  say("edge", { who = me, mine = rule.matchup(me), theirs = rule.matchup(foe) })
end

-- Nor are the votes.
function hook.has_crowd(me, foe)
  say("favourite", { who = me, votes = me.votes, against = foe.votes, bonus = rule.vote_points() })
end

---Rolls a combat number. Even its own fighter is not told the die: with the result, it could betray the other's tactic.
---@param fighter Piece
---@return integer
local function combat_number(fighter)
  local die, bonus = roll(fighter, "combat", tables.dice.combat.roll), rule.combat(fighter)
  say("plan", { who = fighter, tactic = fighter.tactic, bonus = bonus, terms = terms.combat(fighter) }, fighter)
  say("combat_number", { who = fighter, die = die, bonus = bonus, total = die + bonus }, referee)
  return die + bonus
end

-- The higher combat number wins. In a tie nobody does.
function hook.fight(a, b)
  local first, second = combat_number(a), combat_number(b)
  if first > second then
    say("prevails", { who = a, foe = b })
    win(a)
  elseif second > first then
    say("prevails", { who = b, foe = a })
    win(b)
  else
    draw()
  end
end

-- The crowd decides whether the loser lives.
function hook.face_crowd(me)
  local die, chance = roll(me, "mercy", tables.dice.mercy.roll), rule.survival(me)
  say("mercy_roll", { who = me, die = die, chance = chance, terms = terms.survival(me) }, me)
  me.dead = die > chance
  if me.dead then
    say("condemned", { who = me, beast = me.beast })
  else
    say("spared", { who = me, beast = me.beast })
  end
end
