-- A league, in which each meets each once.

---The fighter in one place of a ring that turns once a round. The last place stays still, and is empty in an odd field.
---@param place integer
---@param size integer
---@return Piece?
local function in_ring(place, size)
  if place == size then
    return entrants[size]
  end
  return entrants[(place + game.round - 2) % (size - 1) + 1]
end

-- Two who live will fight. Against a dead man the other wins without a bout.
function hook.make_fixture(a, b)
  if not a.dead and not b.dead then
    game.fixtures = with(game.fixtures, { a, b })
    return
  end
  for _, man in ipairs(those({ a, b }, rule.survives)) do
    man.league_wins = man.league_wins + 1
    say("walkover", { who = man })
  end
end

-- Each round pairs everyone with someone new. In an odd field, one rests.
function hook.open_fixtures()
  local size = rule.league_rounds() + 1
  game.fixtures = {}
  for place = 1, size / 2 do
    local a, b = in_ring(place, size), in_ring(size + 1 - place, size)
    if b then
      hook.make_fixture(a, b)
    elseif not a.dead then
      say("sits_out", { who = a })
    end
  end
end

-- A win counts one, and a draw counts for neither.
function hook.score_fixture(first)
  if first.place == 1 then
    first.league_wins = first.league_wins + 1
  end
  first.place = 0 -- a place in one bout is no place in the league
end

-- Of those who live, whoever has most wins takes the league. Equals share it.
function hook.close_league()
  for _, man in ipairs(entrants) do
    say("league_record", { who = man, count = man.league_wins, dead = man.dead })
  end
  local champions = rule.league_leaders()
  if #champions > 0 then
    win(champions)
  else
    draw()
  end
end
