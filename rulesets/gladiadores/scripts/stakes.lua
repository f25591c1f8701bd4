-- Bets between lanistas, and investments in a side.

-- A lanista invests in one side, up to his credit.
---@param me Piece
function hook.invest(me)
  local leader = ask(me, "invest_in", rule.leaders())
  local side = rule.side_of(leader)
  local prospect = { side = side, purse = me.purse, odds = rule.odds(leader) }
  local amount = ask(me, "invest_how_much", { min = 0, max = rule.credit(me) }, prospect)
  if amount > 0 then
    me.backed, me.invested, me.pledged = leader, amount, me.pledged + amount
    say("invests", { who = me, side = side, amount = amount })
  end
end

-- A lanista offers another a bet that both can cover, which stands if it is accepted.
---@param me Piece
---@param takers Piece[]
---@param to_win boolean
function hook.offer_bet(me, takers, to_win)
  local leader = ask(me, "bet_on", rule.leaders(), { to_win = to_win })
  local taker = choose(me, "bet_with", takers)
  local most = math.min(rule.credit(me), rule.credit(taker))
  local amount = ask(me, "bet_how_much", { min = 0, max = most }, { purse = me.purse })
  if amount == 0 then
    return
  end
  local bet = { maker = me, taker = taker, side = rule.side_of(leader), to_win = to_win, amount = amount }
  if ask(taker, "take_bet", { "accept", "decline" }, bet) == "decline" then
    return say("bet_declined", bet)
  end
  game.bets, me.pledged, taker.pledged = with(game.bets, bet), me.pledged + amount, taker.pledged + amount
  say("bet_made", bet)
end

-- Each lanista may invest in one side, and offer the others bets that a side will win or be beaten.
function hook.place_stakes(me)
  local offers = 0
  while rule.credit(me) > 0 do
    local choices, takers = {}, rule.takers(me)
    if me.invested == 0 then
      choices = { "invest" }
    end
    if #takers > 0 and offers < tables.market.stakes.offers then
      choices = with(with(choices, "bet_for"), "bet_against")
    end
    local means = { purse = me.purse, credit = rule.credit(me), offers = offers }
    local choice = choose(me, "stake", with(choices, "done"), means)
    if choice == "done" then
      return
    elseif choice == "invest" then
      hook.invest(me)
    else
      offers = offers + 1
      hook.offer_bet(me, takers, choice == "bet_for")
    end
  end
end

-- The loser of each bet pays the winner. After a draw nobody pays.
function hook.settle_bets()
  for _, bet in ipairs(game.bets) do
    local winner, loser = bet.maker, bet.taker
    if has(game.victors, bet.side[1]) ~= bet.to_win then
      winner, loser = loser, winner
    end
    if #game.victors == 0 then
      say("bet_void", bet)
    else
      book(loser, -bet.amount, "pays_bet", { to = winner })
      book(winner, bet.amount, "collects_bet", { from = loser })
    end
  end
end

-- An investment in the winners comes back multiplied, and shared among its backers.
function hook.pay_investment(me)
  local backers = those(entrants, function(lanista) return lanista.backed == me.backed end)
  local deal = { stake = me.invested, side = game.victors, enemies = the_beaten(), backers = #backers }
  local payout, winnings = rule.payout(me.backed, deal), rule.winnings(me.backed, deal)
  if rule.beast_factor(deal) > 1 then
    say("victims_count", { who = me, factor = rule.beast_factor(deal) })
  end
  book(me, payout - me.invested, "investment_pays", {
    stake = me.invested, payout = payout, odds = rule.odds(me.backed), backers = #backers,
    renown = math.floor(100 * rule.renown(deal) / #game.victors) / 100,
  })
  if payout == me.invested and winnings < payout then
    say("stake_returned", { who = me, winnings = winnings })
  end
end

-- An investment in a beaten side is lost, and after a draw it is refunded.
function hook.settle_investment(me)
  if #game.victors == 0 then
    say("refunded", { who = me, stake = me.invested })
  elseif has(game.victors, me.backed) then
    hook.pay_investment(me)
  else
    book(me, -me.invested, "investment_lost", {})
  end
end
