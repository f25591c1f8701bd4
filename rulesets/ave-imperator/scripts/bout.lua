local dice = tables.dice

-- Each fighter rolls once for how many wounds he can take.
function hook.roll_wound_limit(me)
  local die = roll(me, "wound_limit", tables[me.build].roll)
  me.wound_limit = lookup(me.build, rule.wound_roll(me, { die = die }))
  say("enters", { who = me, count = me.wound_limit })
end

-- Every few rounds both tire. The formulas take the points off; this only tells of it.
function hook.tire()
  say("tire", { fatigue = rule.fatigue() })
end

-- Experience is split afresh each round, in secret, between attack and defence.
function hook.split_experience(me)
  local points = rule.points(me)
  me.boost = ask(me, "split", { min = 0, max = points }, { count = points })
  say("splits", { who = me, attack = me.boost, defence = points - me.boost })
end

function bot.split(_, choices)
  return math.floor(choices.max / 2)
end

-- Optional: the faster fighter rolls against the slower for a better line of attack.
function hook.seek_position(me, foe)
  local mine = roll(me, "position", dice.position.roll) + dice.position.faster
  local theirs = roll(foe, "position", dice.position.roll)
  me.has_position = mine > theirs
  if me.has_position then
    say("gains_position", { who = me, total = mine, against = theirs, bonus = dice.position.attack })
  else
    say("no_position", { who = me, total = mine, against = theirs })
  end
end

---@alias Blow { who: Piece, attack: integer, defence: integer, attack_die: integer, defence_die: integer }

---Rolls a fighter's two dice and adds his values.
---@param man Piece
---@return Blow
local function swing(man)
  local attack_die, defence_die = roll(man, "attack", dice.combat.roll), roll(man, "defence", dice.combat.roll)
  return {
    who = man,
    attack = rule.attack(man) + attack_die, attack_die = attack_die,
    defence = rule.defence(man) + defence_die, defence_die = defence_die,
  }
end

---@param blow Blow
---@param other Blow
local function wound(blow, other)
  local man, foe = blow.who, other.who
  local wounds = rule.damage(man, foe, { attack_total = blow.attack, defence_total = other.defence })
  say("lands", { who = man, count = wounds, attack = blow.attack, defence = other.defence })
  foe.wounds = foe.wounds + wounds
  say("hit", { who = man, foe = foe, count = wounds })
end

---Tells why the better of two attacks came to nothing. The die only varies the wording.
---@param blow Blow
---@param other Blow
local function parry(blow, other)
  if blow.attack > other.defence then
    say("checked", { who = blow.who, die = blow.attack_die, attack = other.attack, defence = blow.defence })
  else
    say("parry")
  end
end

-- Both roll; a blow lands only for the one who wins attack and defence alike.
function hook.exchange_blows(a, b)
  local one, two
  if rule.rolls_first(b, a) then
    two, one = swing(b), swing(a)
  else
    one, two = swing(a), swing(b)
  end
  say("swings", one)
  say("swings", two)
  if one.attack > two.defence and one.defence > two.attack then
    wound(one, two)
  elseif two.attack > one.defence and two.defence > one.attack then
    wound(two, one)
  elseif one.attack - two.defence >= two.attack - one.defence then
    parry(one, two)
  else
    parry(two, one)
  end
end

-- At his wound limit a fighter passes out, and past it he dies. Either way the other has won.
function hook.check_collapse(a, b)
  local fallen, victor = a, b
  if b.wounds >= b.wound_limit then
    fallen, victor = b, a
  elseif a.wounds < a.wound_limit then
    return
  end
  fallen.dead = fallen.wounds > fallen.wound_limit
  if fallen.dead then
    say("dies", { who = fallen, count = fallen.wounds, limit = fallen.wound_limit })
  else
    say("collapses", { who = fallen, count = fallen.wounds })
  end
  win(victor)
end

-- The longer the fight, the likelier the editor is to spare the one who passed out.
function hook.plead_for_mercy(me)
  local die = roll(me, "mercy", dice.mercy.roll)
  local plea = { who = me, die = die, count = game.round, total = die + game.round, needs = dice.mercy.needs }
  me.dead = plea.total < plea.needs
  if me.dead then
    say("condemned", plea)
  else
    say("spared", plea)
  end
end

---@param man Piece
---@return integer
local function judge(man)
  local die, favour = roll(man, "emperor", dice.emperor.roll), rule.favour(man)
  say("judged", { who = man, die = die, favour = favour, total = die + favour })
  return die + favour
end

-- With both still standing the crowd grows bored, and the Emperor picks the victor.
function hook.emperor_decides(a, b)
  say("bored", { count = game.round })
  local first, second = judge(a), judge(b)
  if first > second then
    win(a)
  elseif second > first then
    win(b)
  else
    draw()
  end
end
