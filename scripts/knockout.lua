-- A knock-out of pairs. Its state and formulas are in tables/knockout.toml.

---Returns those of a list who are in play.
---@param list Piece[]
---@return Piece[]
local function standing(list)
  local found = {}
  for _, entrant in ipairs(list) do
    if entrant.in_play then
      table.insert(found, entrant)
    end
  end
  return found
end

---Reports whether the entrant at a position of the line has a first match that should be avoided.
---@param line Piece[]
---@param position integer
---@param paired integer how many at the top of the line have a match
---@return boolean
local function clashes(line, position, paired)
  local top = position - (position - 1) % 2
  return position <= paired and rule.knockout_apart(line[top], line[top + 1])
end

---Parts the pair that starts at top by the nearest swap that makes no other such pair, looking down before up.
---@param line Piece[]
---@param top integer
---@param paired integer
---@param swaps table[] gets who changed places
local function part(line, top, paired, swaps)
  for distance = 1, #line do
    for _, swap in ipairs { { top + 1, top + 1 + distance }, { top, top - distance } } do
      local from, to = swap[1], swap[2]
      if line[to] then
        line[from], line[to] = line[to], line[from]
        if not clashes(line, from, paired) and not clashes(line, to, paired) then
          table.insert(swaps, { who = line[to], other = line[from] })
          return
        end
        line[from], line[to] = line[to], line[from]
      end
    end
  end
end

---Pairs the line from the top. The last have byes, so that the second stage is a power of two.
---@param line Piece[]
---@param swaps table[] gets who changed places
---@return Piece[][]
local function first_stage(line, swaps)
  local size = 1
  while size * 2 < #line do
    size = size * 2
  end
  local paired, bracket = 2 * (#line - size), {}
  for top = 1, paired, 2 do
    if clashes(line, top, paired) then
      part(line, top, paired, swaps)
    end
  end
  for top = 1, paired, 2 do
    table.insert(bracket, { line[top], line[top + 1] })
  end
  for position = paired + 1, #line do
    table.insert(bracket, { line[position] })
  end
  return bracket
end

---Brings together whoever is left of each two neighbouring matches.
---@param before Piece[][]
---@return Piece[][]
local function next_stage(before)
  local bracket = {}
  for top = 1, #before, 2 do
    local match = standing(before[top])
    for _, entrant in ipairs(standing(before[top + 1])) do
      table.insert(match, entrant)
    end
    table.insert(bracket, match)
  end
  return bracket
end

---Takes out those who cannot fight again, and returns them.
---@param list Piece[]
---@return Piece[]
local function withdraw_unfit(list)
  local unfit = {}
  for _, entrant in ipairs(standing(list)) do
    if not rule.knockout_fit(entrant) then
      entrant.in_play = false
      table.insert(unfit, entrant)
    end
  end
  return unfit
end

---Tells who has withdrawn.
---@param unfit Piece[]
local function excuse(unfit)
  for _, entrant in ipairs(unfit) do
    say("knockout_withdraws", { who = entrant })
  end
end

-- A stage opens with its draw, and is named before anything else is told. Whoever has no opponent has a bye.
function hook.knockout_open()
  local unfit, swaps = withdraw_unfit(entrants), {}
  if #game.bracket == 0 then
    game.bracket = first_stage(standing(entrants), swaps)
  else
    game.bracket = next_stage(game.bracket)
  end
  say("knockout_stage", { size = 2 * #game.bracket, count = #standing(entrants) })
  excuse(unfit)
  for _, swap in ipairs(swaps) do
    say("knockout_swap", swap)
  end
  local matches = {}
  for _, match in ipairs(game.bracket) do
    if #match == 2 then
      table.insert(matches, match)
    elseif #match == 1 then
      say("knockout_bye", { who = match[1] })
    end
  end
  game.matches_left = matches
end

-- The loser goes out. A draw is fought again, or else puts both out.
function hook.knockout_settle(first, second)
  if first.place == 1 then
    second.in_play = false
  elseif rule.knockout_rematch(first, second) then
    excuse(withdraw_unfit { first, second })
    if first.in_play and second.in_play then
      say("knockout_again", { who = first, foe = second })
      return
    end
  else
    first.in_play, second.in_play = false, false
    say("knockout_both_out", { who = first, foe = second })
  end
  first.place, second.place = 0, 0 -- a place in one match is no place in the event
  game.matches_left = { select(2, unpack(game.matches_left)) }
end

-- The last one left is the champion.
function hook.knockout_close()
  local left = standing(entrants)
  if #left == 1 then
    win(left[1])
  elseif #left == 0 then
    draw()
  end
end
