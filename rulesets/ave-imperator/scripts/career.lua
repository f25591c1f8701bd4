-- A fight that counts may bring experience and, in the end, the wooden sword of retirement.
function hook.count_fight(me)
  me.fights = me.fights + 1
  local lesson = rule.lesson(me)
  if lesson > 0 then
    me.experience = me.experience + lesson
    say("learns", { who = me, fights = me.fights, count = lesson, experience = me.experience })
  end
  if me.fights >= options.retire_after then
    me.retired = true
    say("retires", { who = me, count = me.fights })
  end
end

---Returns the first free fighter whom a man may meet, or else a tyro hired for the day.
---@param man Piece
---@param matched table<Piece, boolean>
---@return Piece
local function opponent_for(man, matched)
  for _, other in ipairs(entrants) do
    if other ~= man and other.in_play and not matched[other] and rule.may_meet(man, other) then
      return other
    end
  end
  local style = lot(man, "tyro", man.opponents)
  say("tyro_hired", { who = man, style = style })
  return spawn("entrant", { kind = style, name = rule.tyro_name(), hired = true })
end

-- Everyone still in the arena has one bout a round.
function hook.make_card()
  local card, matched = {}, {}
  for _, man in ipairs(entrants) do
    if man.in_play and not matched[man] then
      local foe = opponent_for(man, matched)
      matched[man], matched[foe] = true, true
      table.insert(card, { man, foe })
    end
  end
  game.card = card
end

-- A tyro is hired for one bout only.
function hook.dismiss_tyros()
  for _, tyro in ipairs(pieces.entrant) do
    tyro.in_play = false
  end
end

-- Death or retirement ends a career.
function hook.leave_arena(me)
  me.in_play = false
end

-- Whoever is alive at the end has won.
function hook.close_career()
  local living = {}
  for _, man in ipairs(entrants) do
    say("career_record", { who = man, count = man.fights, experience = man.experience, dead = man.dead })
    if not man.dead then
      table.insert(living, man)
    end
  end
  if #living > 0 then
    win(living)
  else
    draw()
  end
end
