function hook.arrive()
  local places = hex.spread(#entrants, 1)
  for i, me in ipairs(entrants) do
    me.at, me.rival = places[i], foes(me)[1]
    me.facing = hex.toward(me, hex.centre())
  end
  spawn("basket", { kind = "wicker", at = hex.centre() })
end

function hook.plan(me)
  me.plan = ask(me, "plan", { "pick", "rest" }, { apples = me.apples })
  say("planned", { who = me, plan = me.plan }, me)
end

function bot.plan()
  return "pick"
end

function hook.pick(me)
  local die, faces = roll(me, "luck", "3d6kh2")
  local apples = rule.crop(me, { apples = roll_on(me, "tree").apples + rule.luck(me, { die = die }) })
  me.throws, me.apples = faces, math.min(me.apples + apples, pieces.basket[1].holds)
  say("picks", { who = me, count = apples, terms = terms.luck(me, { die = die }), mood = lookup("mood", apples) })
end

function hook.compare(first, second)
  if second and options.sharing then
    win(first, second)
  end
end

function hook.pass()
  game.passes = game.passes + 1
end

function hook.judge(a, b)
  if a.apples == b.apples then
    return draw()
  end
  win(lot(game, "judge", { a, b }, { a.apples, b.apples }))
end

function hook.award(first)
  first.ribbons, game.fairs = first.ribbons + 1, game.fairs + 1
end

function hook.hire(me)
  me.hands = ask(referee, "hands", { min = 1, max = 3 })
  win(me)
end
