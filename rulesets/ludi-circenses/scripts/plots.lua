---Rolls for a plot. Only the referee hears the chance, which would tell the plotters what the defence has paid.
---@param leader Piece
---@return boolean
local function succeeds(leader)
  local order, chance = rule.order(leader), rule.plot_chance(leader)
  local die = roll(leader, "plot", tables.dice.plot.roll)
  say("plot_roll", {
    who = rule.plotters(leader), action = order.action, target = order.target, die = die, chance = chance,
    offence = rule.offence_pool(leader), defence = rule.defence_pool(leader), terms = terms.plot(leader),
  }, referee)
  return die <= chance
end

-- One roll settles a plot, however many share it. Success falls on a chariot by lot; failure is found out.
function hook.attempt(me)
  local order, victims = rule.order(me), rule.victims(me)
  if #victims == 0 then
    say("no_victim", { who = rule.plotters(me), action = order.action, target = order.target }, referee)
  elseif succeeds(me) then
    local victim = lot(me, "victim", victims)
    victim.victim_of = order.action
    say("victim_drawn", { who = victim, among = victims }, referee)
  else
    for _, plotter in ipairs(rule.plotters(me)) do
      plotter.caught = true
    end
  end
end

-- A murder is announced, but never the murderer.
function hook.mourn_driver(me)
  say("murdered", { who = me, driver = me.driver, driven = me.driver ~= "" })
end

-- A failed plot is announced, with all who had a hand in it.
function hook.expose_plot(me)
  local order = rule.order(me)
  say("plot_fails", { action = order.action, target = order.target })
  for _, plotter in ipairs(rule.plotters(me)) do
    say("exposed", { who = plotter, owner = plotter.owner, owned = plotter.owner ~= "" })
  end
end

-- The referee, for the aediles, decides what becomes of each plotter. A ban begins with these ludi.
function hook.sentence(me)
  local sanction = ask(referee, "sanction", { "disqualify", "ban", "ban_year", "reprimand" }, { plotter = me })
  me.caught, me.in_play = false, sanction == "reprimand"
  if sanction == "ban" then
    local count = ask(referee, "ban_length", { min = 1, max = rule.longest_ban() }, { plotter = me })
    me.banned_until = game.ludi + count
    say("banned", { who = me, count = count })
  elseif sanction == "ban_year" then
    me.banned_year = game.year
    say("banned_for_year", { who = me })
  elseif sanction == "disqualify" then
    say("disqualified", { who = me })
  else
    say("reprimanded", { who = me })
  end
end

function bot.sanction()
  return "disqualify"
end

-- A chariot with no driver does not start.
function hook.scratch(me)
  me.in_play = false
end
