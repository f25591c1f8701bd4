-- Heats that lead to a final. Their state and formulas are in tables/heats.toml.

---Deals a line of entrants out like cards, which makes the heats even and parts neighbours.
---@param line Piece[]
---@return Piece[][]
local function deal(line)
  local count, heats = math.ceil(#line / rule.heats_size()), {}
  for first = 1, count do
    local heat = {}
    for position = first, #line, count do
      table.insert(heat, line[position])
    end
    table.sort(heat, function(a, b) return a.seat < b.seat end)
    table.insert(heats, heat)
  end
  return heats
end

-- A stage opens with the seating of its heats.
function hook.heats_open()
  assert(2 * rule.heats_advance() <= rule.heats_size(), "heats_advance must be at most half of heats_size; lower it")
  local line = rule.heats_order()
  local heats = deal(line)
  game.stage, game.heats_seated, game.heats_left = lookup("stages", #heats), #heats, heats
  say("heats_stage", { stage = game.stage, round = game.round, count = #line })
  for number, heat in ipairs(heats) do
    say("heats_seated", { stage = game.stage, number = number, who = heat })
  end
end

-- A heat is called by the number that it was seated with, even if an earlier one has nobody left to run.
function hook.heats_call()
  if not rule.heats_done() then
    say("heats_called", { stage = game.stage, number = rule.heats_number() })
  end
end

---Keeps in play only those who may start again.
---@param heat Piece[]
local function rerun(heat)
  local starters = {}
  for _, entrant in ipairs(heat) do
    entrant.in_play = rule.heats_rerun(entrant)
    if entrant.in_play then
      table.insert(starters, entrant)
    end
  end
  if #starters > 0 then
    say("heats_again", { who = starters })
  end
end

---Keeps in play only those who are placed well enough.
---@param heat Piece[]
local function advance(heat)
  local through = {}
  for _, entrant in ipairs(heat) do
    entrant.in_play = entrant.place >= 1 and entrant.place <= rule.heats_advance()
    entrant.place = 0 -- a place in a heat is no place in the event
    if entrant.in_play then
      table.insert(through, entrant)
    end
  end
  say("heats_advance", { who = through, count = #through })
end

---Strikes off the heat that an entrant ran in, with any before it that had nobody left to run.
---@param entrant Piece
local function strike_off(entrant)
  for number, heat in ipairs(game.heats_left) do
    for _, seated in ipairs(heat) do
      if seated == entrant then
        game.heats_left = { select(number + 1, unpack(game.heats_left)) }
        return
      end
    end
  end
end

-- The first few of a heat go on, and the first of the final wins. A heat with no winner is run again.
function hook.heats_settle(first, ...)
  if first.place ~= 1 then
    rerun { first, ... }
  elseif game.stage == "final" then
    strike_off(first)
    win(first)
  else
    strike_off(first)
    advance { first, ... }
  end
end

-- If only one is left, no further stage is needed.
function hook.heats_close()
  local left = rule.heats_order()
  if #left == 1 then
    win(left[1])
  elseif #left == 0 then
    draw()
  end
end
