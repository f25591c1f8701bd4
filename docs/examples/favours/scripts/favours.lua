-- Each fighter starts with some of the crowd's favours, face down.
function hook.deal_favours()
  cards.deal(options.favours)
end

-- Both choose at once which to play this round.
function hook.choose_favours(me)
  me.favours = ask(me, "favour", { from = me.hand })
end

-- Keep them until the first wound, and then play them all.
function bot.favour(me, choices)
  if me.wounds + foes(me)[1].wounds > 0 then
    return choices.from
  end
  return {}
end

-- The chosen favours are shown, and spent.
function hook.play_favours(me)
  cards.play(me, me.favours)
end

-- A favour counts for one exchange of blows.
function hook.exchange_blows(a, b)
  base.exchange_blows(a, b)
  a.favours, b.favours = {}, {}
end

-- No favour outlasts the bout.
function hook.return_favours(me)
  me.hand = {}
end
