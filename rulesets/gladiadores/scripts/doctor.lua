-- A campaign's casualties.

local doctor = tables.figures.doctor

-- The dead leave their stables before any debt is paid, so they cannot be sold.
function hook.bury_dead()
  for _, man in ipairs(those(game.card, function(man) return man.dead end)) do
    man.in_play = false
    say("buried", { who = man, lanista = man.master })
  end
end

-- He dies unless his lanista pays for every limb that was crippled or severed.
---@param man Piece
---@param limbs string[]
function hook.operate(man, limbs)
  local lanista, fee = man.master, doctor.fee * #limbs
  local case = { who = man, limbs = limbs, fee = fee, purse = lanista.purse, reputation = man.reputation }
  if lanista.purse < fee or ask(man, "pay_doctor", { "pay", "decline" }, case) == "decline" then
    man.dead, man.in_play = true, false
    return say("dies_untreated", case)
  end
  for _, limb in ipairs(limbs) do
    man[limb] = "missing"
  end
  book(lanista, -fee, "treated", { who = man, limbs = limbs })
end

-- His lanista may pay for a prosthesis for each missing limb that can take one.
---@param man Piece
function hook.fit_prostheses(man)
  for limb, part in pairs(tables.limbs) do
    if man[limb] == "missing" and part.prosthesis and man.master.purse >= doctor.prosthesis then
      local offer = { who = man, part = limb, item = part.prosthesis, fee = doctor.prosthesis }
      offer.purse = man.master.purse
      if ask(man, "buy_prosthesis", { "pay", "decline" }, offer) == "pay" then
        man[limb] = part.prosthesis
        book(man.master, -doctor.prosthesis, "fitted", offer)
      end
    end
  end
end

-- The maimed need the doctor. The badly hurt heal for nothing, but sit out the next bout.
function hook.call_doctor()
  for _, man in ipairs(game.card) do
    if man.in_play and #wounded_limbs(man) > 0 then
      hook.operate(man, wounded_limbs(man))
    end
    if man.in_play then
      hook.fit_prostheses(man)
    end
    if man.in_play and man.condition == "battered" then
      say("must_rest", { who = man })
    end
  end
end
