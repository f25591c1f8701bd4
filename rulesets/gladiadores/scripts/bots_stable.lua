-- How bots run a stable. Questions with no bot here, such as which rival to meet, are left to chance.

local habits, kinds = tables.bots, tables.fighters

-- He fills his stable with slaves of any kind while he has money to spare, and then buys a beast.
function bot.market(me, choices, values)
  local men, spare = #rule.slaves(me), me.purse - habits.stable.reserve
  local wants_beast = men >= habits.stable.gladiators
  if wants_beast and #values.stable - men >= habits.stable.beasts then
    return "done"
  end
  local affordable = those(choices, function(kind) return kinds[kind] and (men == 0 or kinds[kind].price <= spare) end)
  local wanted = those(affordable, function(kind) return not kinds[kind].beast end)
  if wants_beast then
    wanted = those(affordable, function(kind) return kinds[kind].beast end)
  end
  if #wanted == 0 then
    return "done"
  end
  return lot(me, "kind", wanted)
end

function bot.which_contest(me, choices)
  local weights = {}
  for i, contest in ipairs(choices) do
    weights[i] = habits.contests[contest] or 1
  end
  return lot(me, "contest", choices, weights)
end

function bot.which_terms(me, choices)
  return lot(me, "terms", with(with(choices, "plain"), "plain"))
end

function bot.which_scale()
  return "by_dice"
end

-- His best, and no more than he must.
function bot.send(_, choices)
  if has(choices, "done") then
    return "done"
  end
  return best(choices, function(man) return man.skill + rule.dodge_score(man) end)
end

---@param me Piece
---@return integer
local function usual_stake(me)
  return math.min(habits.stakes.most, math.floor((me.purse - me.pledged) * habits.stakes.percent / 100))
end

function bot.stake(me, choices, values)
  if usual_stake(me) < 1 or values.offers > 0 then
    return "done"
  elseif has(choices, "invest") then
    return "invest"
  elseif has(choices, "bet_for") and roll(me, "bet", "d" .. habits.stakes.bets_one_in) == 1 then
    return "bet_for"
  end
  return "done"
end

-- The better a side would pay, the likelier he is to back it.
function bot.invest_in(me, choices)
  local weights = {}
  for i, man in ipairs(choices) do
    weights[i] = math.max(1, man.reputation) * rule.odds(man)
  end
  return lot(me, "side", choices, weights)
end

function bot.invest_how_much(me, choices)
  return math.max(1, math.min(choices.max, usual_stake(me)))
end

function bot.bet_how_much(_, choices)
  return math.min(choices.max, habits.stakes.bet)
end

-- He takes a small bet, if it leaves him on the favourite's side.
function bot.take_bet(me, _, bet)
  if bet.amount <= usual_stake(me) and bet.to_win ~= bet.side[1].favourite then
    return "accept"
  end
  return "decline"
end

function bot.sell_whom(_, choices)
  return best(choices, function(man) return -rule.worth(man) end)
end

-- He outbids by a sestertius for a sound slave whom he needs.
function bot.bid(me, _, values)
  local man, needs = values.man, #rule.slaves(me) < habits.stable.gladiators
  if needs and not man.beast and #wounded_limbs(man) == 0 and values.price < man.price then
    return values.price + 1
  end
  return 0
end

-- The doctor is worth his fee if a new fighter would cost more.
function bot.pay_doctor(me, _, case)
  if case.fee < me.price then
    return "pay"
  end
  return "decline"
end

function bot.buy_prosthesis()
  return "pay"
end
