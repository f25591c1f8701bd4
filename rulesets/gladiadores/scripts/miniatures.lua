-- A bout fought on the table. A person types in all that the campaign needs of it.

-- The limbs and prostheses that he lost are named one at a time.
---@param scribe Piece
---@param man Piece
function hook.report_limbs(scribe, man)
  local limbs = rule.own_limbs(man)
  while true do
    local whole = those(limbs, function(limb) return man[limb] == "" or tables.prostheses[man[limb]] ~= nil end)
    local limb = choose(scribe, "report_limb", with(whole, "done"), { man = man })
    if limb == "done" then
      return
    elseif man[limb] == "" then
      man[limb] = "crippled" -- the doctor asks the same for a severed one
      if rule.limb_is_half(man) then
        man.condition = "battered"
      end
    else
      man[limb] = "missing"
    end
  end
end

-- Each fighter ends fit, badly hurt, maimed or dead.
---@param scribe Piece
---@param man Piece
function hook.report_fate(scribe, man)
  local fates = { "fit", "battered", "maimed", "maimed_and_battered", "dead" }
  local fate = ask(scribe, "report_fate", fates, { man = man, half = math.floor(man.stamina / 2) })
  man.dead = fate == "dead"
  if fate == "battered" or fate == "maimed_and_battered" then
    man.condition = "battered"
  end
  if fate == "maimed" or fate == "maimed_and_battered" then
    hook.report_limbs(scribe, man)
  end
end

-- Any survivor gains by a mortal critical, and there is at most one for each dead enemy. The winners are asked first.
---@param scribe Piece
function hook.report_mortal_blows(scribe)
  for _, fighters in ipairs { game.victors, the_beaten() } do
    for _, man in ipairs(those(fighters, rule.survives)) do
      local most = rule.unclaimed_deaths(man)
      if most > 0 then
        man.mortal_blows = ask(scribe, "report_mortal_blows", { min = 0, max = most }, { man = man })
      end
    end
  end
end

-- The whole result is the winner, the fate of each fighter, and the mortal criticals.
---@param scribe Piece
---@param winner Piece|"nobody"
function hook.take_down(scribe, winner)
  game.reported = true
  if winner ~= "nobody" then
    game.victors = rule.side_of(winner)
  end
  say("reported", { who = game.victors })
  for _, man in ipairs(game.card) do
    hook.report_fate(scribe, man)
  end
  hook.report_mortal_blows(scribe)
end

-- The lanistas and then the referee are asked who won, and the first to say gives the whole result.
-- If all pass, the bout is played out here.
function hook.report_result()
  local choices = with(with(rule.leaders(), "nobody"), "pass")
  for _, scribe in ipairs(with(entrants, referee)) do
    local winner = ask(scribe, "report_winner", choices)
    if winner ~= "pass" then
      return hook.take_down(scribe, winner)
    end
  end
  say("unreported")
end

-- A bot saw no table, and makes nothing up.
function bot.report_winner()
  return "pass"
end
