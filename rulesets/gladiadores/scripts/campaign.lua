-- The days of a campaign: agreeing on a bout, and closing the books after it.

-- A campaign can stage any contest that has a line-up.
local all_contests = {}
for contest in pairs(tables.line_ups) do
  table.insert(all_contests, contest)
end

-- The market posts its lowest price for a slave, and each ledger opens with what is in the purse.
function hook.open_day()
  local price = rule.slave_price()
  for _, kind in pairs(tables.fighters) do
    if not kind.beast then
      price = math.min(price, kind.price)
    end
  end
  game.cheapest_slave = price
  for _, lanista in ipairs(rule.in_play()) do
    lanista.opening = lanista.purse
  end
end

-- The editor names the scale, unless one was agreed for every bout.
function hook.agree_scale()
  game.scale = options.scale
  if options.scale == "by_dice" then
    local scales, dice = { "by_dice" }, {}
    for name, scale in pairs(tables.scales) do
      scales[#scales + 1], dice[name] = name, scale.weapon_points
    end
    game.scale = ask(game.editor, "which_scale", scales, { dice = dice })
  end
end

-- The editor may call for a matinee or for chains, where the contest allows them.
---@param contest string
function hook.choose_terms(contest)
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
  game.contest = contest
  hook.agree_scale()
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
    local contests = those(all_contests, function(contest) return rule.can_stage({ contest = contest }) end)
    if game.editor.in_play and #contests > 0 then
      return hook.choose_terms(choose(game.editor, "which_contest", contests))
    end
  end
  say("no_bout")
end

-- A lanista sends fit fighters, from as many as are needed to as many as the contest allows.
---@param lanista Piece
---@param needed integer
function hook.send_fighters(lanista, needed)
  local sent, fit = {}, rule.eligible(lanista, { contest = game.contest })
  while #sent < tables.line_ups[game.contest].most do
    local choices = those(fit, function(man) return not has(sent, man) end)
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
    if rule.teamless() then
      man.team = ""
    end
  end
  say("sends", { who = lanista, fighters = sent })
end

-- The editor and one rival send their fighters. To a melee or a tournament, all who can send theirs.
function hook.choose_fighters()
  local today = { contest = game.contest }
  local guests, needed = rule.challengers(today), rule.fewest(today)
  if not tables.line_ups[game.contest].open then
    guests = { choose(game.editor, "which_rival", guests) }
  end
  hook.send_fighters(game.editor, needed)
  for _, guest in ipairs(guests) do
    hook.send_fighters(guest, needed)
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
  game.reported = false
end

-- Those who sat this day out are fit again, and the day's wounded take their place.
function hook.convalesce(me)
  for _, man in ipairs(rule.stable(me)) do
    if man.condition == "battered" then
      man.condition = "resting"
    else
      man.condition = ""
    end
  end
end

-- The day's accounts are read out.
function hook.show_ledger(me)
  local day = me.purse - me.opening
  say("ledger", { who = me, opening = me.opening, day = day, purse = me.purse, stable = rule.stable(me) })
end

-- A lanista with no slave, and too little to buy one, has lost the game.
function hook.ruin(me)
  for _, beast in ipairs(rule.stable(me)) do
    beast.in_play = false
  end
  me.in_play = false
  say("ruined", { who = me, price = game.cheapest_slave })
end

-- The last lanista left wins, or after the last bout the richest. Equals share the win.
function hook.close_day()
  local left = rule.in_play()
  if #left == 0 then
    draw()
  elseif #left == 1 or game.bouts >= options.bouts then
    for _, lanista in ipairs(left) do
      say("fortune", { who = lanista, purse = lanista.purse, total = rule.fortune(lanista) })
    end
    local richest = rule.fortune(best(left, rule.fortune))
    win(those(left, function(lanista) return rule.fortune(lanista) == richest end))
  end
end
