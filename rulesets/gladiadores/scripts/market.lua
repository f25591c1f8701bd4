-- A lanista's purse and stable: buying, selling and debts.

---Every sestertius that changes hands goes through here, so that an event accounts for it.
---@param lanista Piece
---@param change integer
---@param message string
---@param values table
function book(lanista, change, message, values)
  lanista.purse = lanista.purse + change
  values.lanista, values.change, values.amount, values.purse = lanista, change, math.abs(change), lanista.purse
  say(message, values)
end

-- A lanista who was entered with no purse gets the starting sum.
function hook.endow(me)
  book(me, tables.market.start.purse, "endowed", {})
end

-- A slave takes the next name on the list, and a beast its kind's. A number tells apart any that would be alike.
---@param kind string
---@return string
function hook.new_name(kind)
  local stem, space = kind, ""
  if not tables.fighters[kind].beast then
    local names = tables.market.slaves.names
    stem, space, game.named = names[game.named % #names + 1], " ", game.named + 1
  end
  local taken, name, number = {}, stem, 1
  for _, man in ipairs(pieces.entrant) do
    taken[man.name] = true
  end
  while taken[name] do
    number = number + 1
    name = stem .. space .. number
  end
  return name
end

-- The other lanistas bid once each, in turn. Without a bid above his offer, the dealer buys.
---@param me Piece
---@param man Piece
function hook.auction(me, man)
  local price, buyer = rule.worth(man), nil
  for _, rival in ipairs(foes(me)) do
    local most = math.min(rival.purse, tables.market.stakes.most)
    if most > price and #rule.stable(rival) < tables.market.stable.most then
      local bid = ask(rival, "bid", { min = 0, max = most }, { man = man, price = price, reputation = man.reputation })
      if bid > price then
        price, buyer = bid, rival
      end
    end
  end
  book(me, price, "sells", { who = man })
  if buyer then
    man.master = buyer
    book(buyer, -price, "buys", { who = man })
  else
    man.in_play = false
  end
end

-- A lanista picks one of his stable to be auctioned.
---@param me Piece
function hook.sell_one(me)
  local offers = {}
  for i, man in ipairs(rule.stable(me)) do
    offers[i] = rule.worth(man)
  end
  local stable = rule.stable(me)
  local values = { purse = me.purse, stable = stable, offers = offers, prices = offers }
  hook.auction(me, choose(me, "sell_whom", stable, values))
end

-- He may buy any kind that he has money and room for, a slave first, and may sell while he has two slaves.
---@param me Piece
---@return string[] choices
---@return table<string, string> prices
function hook.on_offer(me)
  local choices, prices, men = {}, {}, #rule.slaves(me)
  local has_room = #rule.stable(me) < tables.market.stable.most
  for kind, record in pairs(tables.fighters) do
    local allowed = (men > 0 and has_room) or (men == 0 and not record.beast)
    if allowed and record.price <= me.purse then
      choices[#choices + 1], prices[kind] = kind, tostring(record.price)
    end
  end
  if men > 1 then
    table.insert(choices, "sell")
  end
  if men > 0 or #choices == 0 then
    table.insert(choices, "done")
  end
  return choices, prices
end

-- Before each bout a lanista may buy slaves and beasts, or sell them. One with no slave must buy one.
function hook.go_to_market(me)
  while true do
    local choices, prices = hook.on_offer(me)
    local choice = choose(me, "market", choices, { purse = me.purse, prices = prices, stable = rule.stable(me) })
    if choice == "done" then
      return
    elseif choice == "sell" then
      hook.sell_one(me)
    else
      local man = spawn("entrant", { kind = choice, name = hook.new_name(choice), master = me })
      book(me, -man.price, "buys", { who = man })
    end
  end
end

-- A lanista who owes more than he has must sell from his stable until the debt is paid.
function hook.pay_debts(me)
  say("bankrupt", { who = me, debt = -me.purse, count = #rule.stable(me) })
  while me.purse < 0 and #rule.stable(me) > 0 do
    hook.sell_one(me)
  end
end
