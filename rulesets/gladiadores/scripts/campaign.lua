-- The days of a campaign: agreeing on a bout, and closing the books after it.

function hook.open_day()
  for _, lanista in ipairs(rivals_of(nil)) do
    lanista.opening = lanista.purse
  end
end

---Those whom a lanista could send. To a venatio the editor brings the beasts.
---@param lanista Piece
---@param contest string
---@return Piece[]
local function eligible(lanista, contest)
  local beasts = contest == "venatio" and lanista == game.editor
  return those(pieces.entrant, function(man) return man.master == lanista and man.condition == "" and man.beast == beasts end)
end

---The editor's rivals who have the men for a contest.
---@param contest string
---@return Piece[]
local function challengers(contest)
  return those(rivals_of(game.editor), function(rival) return #eligible(rival, contest) >= tables.line_ups[contest].fewest end)
end

---A melee or a tournament needs a crowd, so where only two lanistas can fight, each sends all that he may.
---@param contest string
---@param guests Piece[]
---@return integer
local function fewest(contest, guests)
  if tables.line_ups[contest].open and #guests == 1 then
    return tables.line_ups[contest].most
  end
  return tables.line_ups[contest].fewest
end

---@return string[]
local function possible_contests()
  local contests = {}
  for contest in pairs(tables.contests) do
    local guests = challengers(contest)
    local needed = fewest(contest, guests)
    if #guests > 0 and #eligible(game.editor, contest) >= needed and #eligible(guests[1], contest) >= needed then
      table.insert(contests, contest)
    end
  end
  return contests
end

---@param contest string
local function choose_terms(contest)
  local allowed, choices = tables.contests[contest], { "plain" }
  if allowed.matinee then
    table.insert(choices, "matinee")
  end
  if allowed.chains then
    choices = with(with(choices, "chained"), "chained_matinee")
  end
  local chosen = choose(game.editor, "which_terms", choices)
  game.matinee = chosen == "matinee" or chosen == "chained_matinee"
  game.chained = chosen == "chained" or chosen == "chained_matinee"
  game.contest, game.scale = contest, options.scale
  if options.scale == "by_dice" then
    local scales, dice = { "by_dice" }, {}
    for name, scale in pairs(tables.scales) do
      scales[#scales + 1], dice[name] = name, scale.weapon_points
    end
    game.scale = ask(game.editor, "which_scale", scales, { dice = dice })
  end
  say("announces", { who = game.editor, contest = contest, terms = chosen })
end

-- The lanistas take turns as editor, who names the contest and its terms. One who can field nobody is passed over.
function hook.choose_contest()
  local last = #entrants
  if game.editor then
    last = game.editor.seat
  end
  for i = 0, #entrants - 1 do
    game.editor = entrants[(last + i) % #entrants + 1]
    local contests = possible_contests()
    if game.editor.in_play and #contests > 0 then
      return choose_terms(choose(game.editor, "which_contest", contests))
    end
  end
  say("no_bout")
end

---@param lanista Piece
---@param needed integer
local function send_fighters(lanista, needed)
  local sent = {}
  while #sent < tables.line_ups[game.contest].most do
    local choices = those(eligible(lanista, game.contest), function(man) return not has(sent, man) end)
    local skills, reputations = {}, {}
    for i, man in ipairs(choices) do
      skills[i], reputations[i] = man.skill, man.reputation
    end
    local values = { men = choices, skills = skills, reputations = reputations }
    if #sent >= needed then
      choices = with(choices, "done")
    end
    local man = choose(lanista, "send", choices, values)
    if man == "done" then
      break
    end
    sent, game.card, man.team = with(sent, man), with(game.card, man), lanista.name
    if game.contest == "tournament" then
      man.team = ""
    end
  end
  say("sends", { who = lanista, fighters = sent })
end

-- The editor and one rival send their fighters. To a melee or a tournament, all who can send theirs.
function hook.choose_fighters()
  local guests = challengers(game.contest)
  local needed = fewest(game.contest, guests)
  if not tables.line_ups[game.contest].open then
    guests = { choose(game.editor, "which_rival", guests) }
  end
  send_fighters(game.editor, needed)
  for _, guest in ipairs(guests) do
    send_fighters(guest, needed)
  end
end

-- The kit goes back to the armoury, and all that was agreed for this bout lapses.
function hook.close_card()
  for _, man in ipairs(game.card) do
    man.kit, man.favourite, man.handicapped, man.mortal_blows = {}, false, false, 0
  end
  for _, lanista in ipairs(entrants) do
    lanista.backed, lanista.invested, lanista.pledged = nil, 0, 0
  end
  game.bouts, game.contest, game.card, game.victors, game.bets = game.bouts + 1, "", {}, {}, {}
end

-- Those who sat this bout out are fit again, and the day's wounded take their place. No slave and no money is the end.
function hook.show_ledger(me)
  for _, man in ipairs(stable(me)) do
    if man.condition == "battered" then
      man.condition = "resting"
    else
      man.condition = ""
    end
  end
  say("ledger", { who = me, opening = me.opening, day = me.purse - me.opening, purse = me.purse, stable = stable(me) })
  if #slaves(me) == 0 and me.purse < rule.slave_price() then
    for _, beast in ipairs(stable(me)) do
      beast.in_play = false
    end
    me.in_play = false
    say("ruined", { who = me, price = rule.slave_price() })
  end
end

-- The last lanista left wins, or after the last bout the richest. Equals share the win.
function hook.close_day()
  local left = rivals_of(nil)
  if #left == 0 then
    draw()
  elseif #left == 1 or game.bouts >= options.bouts then
    for _, lanista in ipairs(left) do
      say("fortune", { who = lanista, purse = lanista.purse, total = fortune(lanista) })
    end
    local richest = fortune(best(left, fortune))
    win(those(left, function(lanista) return fortune(lanista) == richest end))
  end
end
