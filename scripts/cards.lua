-- A deck, hands and discards. Their state and formulas are in tables/cards.toml.
-- Every pile is kept in the order of the table of cards, so that the same cards are always the same position.

---@alias Card string the name of a row of records.cards

cards = {}

local BACK = "?" -- what a bot sees of another's card

local names, rank = {}, {}
for card in pairs(tables.cards) do
  table.insert(names, card)
  rank[card] = #names
end

---@param some Card|Card[]|nil
---@return Card[]
local function listed(some)
  if type(some) == "table" then
    assert(#some > 0 or next(some) == nil, 'give a card by its name, as in "ace", and not by its row')
    return some
  end
  return { some }
end

---@param card Card
---@return integer
local function rank_of(card)
  if not rank[card] then
    error("there is no card " .. tostring(card) .. "; give the name of a row of [records.cards]")
  end
  return rank[card]
end

---Returns how many there are of each card, in the table's order.
---@param pile Card[]
---@return integer[]
local function tally(pile)
  local counts = {}
  for i = 1, #names do
    counts[i] = 0
  end
  for _, card in ipairs(pile) do
    if card ~= BACK then
      local i = rank_of(card)
      counts[i] = counts[i] + 1
    end
  end
  return counts
end

---@param counts integer[]
---@return Card[]
local function spread(counts)
  local pile = {}
  for i, count in ipairs(counts) do
    for _ = 1, count do
      table.insert(pile, names[i])
    end
  end
  return pile
end

---Returns a pile with some cards added.
---@param pile Card[]
---@param some Card|Card[]|nil
---@return Card[]
function cards.with(pile, some)
  local counts = tally(pile)
  for _, card in ipairs(listed(some)) do
    local i = rank_of(card)
    counts[i] = counts[i] + 1
  end
  return spread(counts)
end

---Returns a pile with some of its cards taken out.
---@param pile Card[]
---@param some Card|Card[]|nil
---@return Card[]
function cards.without(pile, some)
  local counts = tally(pile)
  for _, card in ipairs(listed(some)) do
    local i = rank_of(card)
    assert(counts[i] > 0, "a card was taken from a hand or a pile that lacks it; offer only those that are there")
    counts[i] = counts[i] - 1
  end
  return spread(counts)
end

---Returns the cards of a draw pile. To a bot, those in others' hands seem to be there too.
---@param deck? string
---@return Card[]
function cards.pile(deck)
  local counts, found = tally(rule.cards_out()), false
  for i, card in ipairs(names) do
    local row = tables.cards[card]
    local count = row.count or 1
    if type(count) ~= "number" or count < 0 or count % 1 ~= 0 then
      error("records.cards." .. card .. ".count must be a whole number, 0 or more, with no quotes")
    elseif counts[i] > count then
      error("more of " .. card .. " are out than its count; take a card from one place as you put it in another")
    elseif row.deck == deck then
      counts[i], found = count - counts[i], true
    else
      counts[i] = 0
    end
  end
  if not found and deck then
    error('no row of [records.cards] has deck = "' .. tostring(deck) .. '"; name one of its decks')
  end
  assert(found, "there are no cards to draw; list them under [records.cards], or name the deck that they are in")
  return spread(counts)
end

---Puts a deck's discards back in its draw pile.
---@param deck? string
function cards.reshuffle(deck)
  local kept = {}
  for _, card in ipairs(game.discards) do
    if tables.cards[card].deck ~= deck then
      table.insert(kept, card)
    end
  end
  if #kept < #game.discards then
    say("cards_reshuffled", { count = #game.discards - #kept })
    game.discards = kept
  end
end

---Returns a card by lot from a deck or from a list, or nil if there is none. It moves no card, and tells nobody.
---@param who Piece|Game
---@param from? string|Card[]
---@return Card?
function cards.pick(who, from)
  local pile = from
  if type(from) ~= "table" then
    -- A together step refuses this write, as it must: there, two could draw the same card.
    game.discards = game.discards
    pile = cards.pile(from)
    if #pile == 0 and rule.cards_reshuffle() then
      cards.reshuffle(from)
      pile = cards.pile(from)
    end
  end
  ---@cast pile Card[]
  if #pile == 0 then
    return nil
  end
  -- Every card is an item, so that only the weights know what is left.
  if game.round == 0 then
    return lot(who, "deal", names, tally(pile)) -- a test that gives the hands can leave these out, and name the others
  end
  return lot(who, "card", names, tally(pile))
end

---Tells of cards to some alone. Unlike say with an audience, it leaves the game's dice in the open.
---@param audience Piece|Piece[]
---@param message string
---@param values? table
function cards.tell(audience, message, values)
  say(message, values, audience)
end

---Draws into a hand, and returns what was drawn: fewer, if the cards run out.
---@param me Piece
---@param count? integer 1 if left out
---@param deck? string
---@return Card[]
function cards.draw(me, count, deck)
  assert(type(count or 1) == "number", 'say how many cards before the deck, as in cards.draw(me, 1, "omens")')
  local drawn = {}
  for _ = 1, count or 1 do
    local card = cards.pick(me, deck)
    if not card then
      break
    end
    me.hand = cards.with(me.hand, card)
    table.insert(drawn, card)
  end
  if #drawn > 0 then
    say("cards_drawn", { who = me, count = #drawn })
    cards.tell(me, "cards_seen", { who = me, cards = cards.with(drawn) })
  end
  return drawn
end

---Has each entrant in play draw, in entry order.
---@param count integer
---@param deck? string
function cards.deal(count, deck)
  for _, me in ipairs(entrants) do
    if me.in_play then
      cards.draw(me, count, deck)
    end
  end
end

---Turns a card face up on the discards, and returns it.
---@param deck? string
---@return Card?
function cards.turn(deck)
  local card = cards.pick(game, deck)
  if card then
    game.discards = cards.with(game.discards, card)
    say("cards_turned", { card = card })
  end
  return card
end

---@param me Piece
---@param some Card|Card[]
---@param message string
local function lay_down(me, some, message)
  local laid = cards.with({}, some)
  if #laid > 0 then
    me.hand, game.discards = cards.without(me.hand, laid), cards.with(game.discards, laid)
    say(message, { who = me, cards = laid, count = #laid })
  end
end

---Moves cards from a hand to the discards, and tells that they were played.
---@param me Piece
---@param some Card|Card[]
function cards.play(me, some)
  lay_down(me, some, "cards_played")
end

---Moves cards from a hand to the discards, and tells that they were thrown away.
---@param me Piece
---@param some Card|Card[]
function cards.discard(me, some)
  lay_down(me, some, "cards_discarded")
end
