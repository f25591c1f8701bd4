-- The ludi are counted, so that a ban can name the last that it covers.
function hook.open_ludi()
  game.ludi = game.ludi + 1
end

-- The procession shows who drives each chariot, and for whom.
function hook.parade(me)
  say("parades", {
    who = me, faction = me.kind,
    driver = me.driver, driven = me.driver ~= "", owner = me.owner, owned = me.owner ~= "",
  })
end

-- Every entrant is given sesterces for each ludi.
function hook.grant_sesterces(me)
  me.sesterces = me.sesterces + rule.grant()
  say("granted", { who = me, grant = rule.grant(), balance = me.sesterces }, me)
end

-- Whoever reaches a round pays for his orders in it, whatever comes of them.
function hook.pay_for_orders(me)
  local order, cost = rule.order(me), rule.cost(me)
  me.sesterces = me.sesterces - cost
  say("pays", {
    who = me, cost = cost, balance = me.sesterces,
    stake = order.stake, defence = order.defence, immunity = order.immunity,
  }, me)
end

-- An order for a round that will not be run is void, and costs nothing. Its owner and the referee are told.
function hook.void_orders()
  local skipped = rule.skipped_stages()
  if #skipped == 0 then
    return
  end
  for _, me in ipairs(rule.heats_order()) do
    for _, order in ipairs(rule.orders_for(me, { stages = skipped })) do
      say("order_void", {
        who = me, stage = order.stage, action = order.action, target = order.target,
        stake = order.stake, defence = order.defence, immunity = order.immunity,
      }, me)
    end
  end
end
