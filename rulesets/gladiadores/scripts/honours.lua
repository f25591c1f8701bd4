-- After a bout: who won, and the experience and reputation that it brings.

---All who fought and did not win.
---@return Piece[]
function the_beaten()
  return those(game.card, function(man) return not has(game.victors, man) end)
end

-- The winning side is noted, for the money and the honours.
function hook.note_victors()
  game.victors = those(game.card, function(man) return man.place == 1 end)
end

-- A raise adds a die to the skill of his choice.
---@param me Piece
function hook.raise_skill(me)
  local skills, scores = rule.trainable(me), {}
  for _, skill in ipairs(skills) do
    scores[skill] = me[skill] .. "%"
  end
  local skill = ask(me, "improve", skills, { scores = scores, dice = tables.dice.experience.roll })
  local gain = roll(me, "raise", tables.dice.experience.roll)
  me[skill] = me[skill] + gain
  say("improves", { who = me, skill = skill, gain = gain, score = me[skill] })
end

-- Each survivor rolls under intelligence. The better the grade, the more raises he has for skills of his choice.
function hook.gain_experience()
  for _, man in ipairs(those(game.card, rule.survives)) do
    local lesson = test(man, "experience", man.intelligence)
    local raises = tables.grades[lesson.grade].raises
    say("learns", { who = man, die = lesson.die, score = lesson.score, count = raises })
    for _ = 1, raises do
      hook.raise_skill(man)
    end
  end
end

-- Survivors gain reputation for a win and for mortal criticals, all worked out from what they had before the bout.
function hook.gain_reputation()
  local sides, gains = { side = game.victors, enemies = the_beaten() }, {}
  for _, man in ipairs(those(game.card, rule.earns_reputation)) do
    local gain = { who = man, count = rule.reputation_won(man, sides), terms = terms.reputation_won(man, sides) }
    table.insert(gains, gain)
  end
  for _, gain in ipairs(gains) do
    gain.total = gain.who.reputation + gain.count
    gain.who.reputation = gain.total
    say("renowned", gain)
  end
end
