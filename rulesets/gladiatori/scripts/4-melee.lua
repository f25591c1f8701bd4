-- One attack, paragraph by paragraph. The order is under [steps] in ruleset.toml.

local dice = tables.dice
local openings = { attack = "attacks", flail = "flails", stop = "struggles" }
local follow_or_stay = { "follow", "stay" }

-- After his move a man attacks one foe before him. Of several who moved together, a lot says who is first.
function hook.pick_target(me)
  local ready = rule.attackers(me)
  local man = ready[1]
  if #ready > 1 then
    man = lot(game, "first_blow", ready)
  end
  local foe = choose(man, "which_foe", rule.targets(man))
  game.attacker, game.defender, game.fought_from = man, foe, man.position
  man.planned = "stop"
  if man.intent ~= "cast" then
    man.attacked = foe
  end
end

---A man with an onslaught keeps track of who is in his melee.
---@param man Piece
---@param foe Piece
function join_melee(man, foe)
  if man.onslaught then
    man.engaged = rule.engaged_with(man, foe)
  end
end

---@param man Piece
---@param foe Piece
local function engage(man, foe)
  if man.locked_with == foe then
    man.locked_with = nil
  end
  if man.planned == "attack" then
    man.planned = "stop"
  end
  if man.onslaught then
    man.melee_turns = rule.melee_turn(man, foe)
  end
  join_melee(man, foe)
  man.last_fought = game.round
end

-- An exchange settles the pair's old lock and any order to attack, and a Gaul counts the turns of his melee.
function hook.engage()
  engage(game.attacker, game.defender)
  engage(game.defender, game.attacker)
end

---@param man Piece
---@param foe Piece
---@param event string how to tell of it
local function strike(man, foe, event)
  local thrown, modifiers = roll(man, "melee", dice.melee.roll), terms.melee(man, foe)
  local total = thrown
  for _, modifier in pairs(modifiers) do
    total = total + modifier
  end
  man.score = total
  say(event, { who = man, foe = foe, dice = thrown, terms = modifiers, total = total })
end

-- The attacker rolls and adds his modifiers.
function hook.attacker_rolls()
  strike(game.attacker, game.defender, openings[game.attacker.intent])
end

-- So does the defender.
function hook.defender_rolls()
  strike(game.defender, game.attacker, "answers")
end

-- The difference between their totals picks a row of the table.
function hook.compare()
  local lead = rule.lead()
  game.margin, game.winner, game.loser = math.abs(lead), game.attacker, game.defender
  if lead < 0 then
    game.winner, game.loser = game.defender, game.attacker
  end
  if not rule.level() then
    say("prevails", { who = game.winner, margin = game.margin })
  end
end

-- With no result the two are locked until next turn, unless the net was lashing from a distance.
function hook.lock()
  local man, foe = game.attacker, game.defender
  if man.intent == "flail" then
    say("flail_misses")
    return
  end
  man.locked_with = foe
  say("lock")
  if not rule.in_front(man, foe) then -- he came by a sidestep
    man.facing = hex.toward(man, foe)
    say("turns", { who = man, facing = man.facing })
  end
end

-- The loser gives ground, a hex at a time, as far as he can. After a flail his trail starts with the hex between.
function hook.retreat()
  local loser, hexes, trail = game.loser, rule.result().retreat, {}
  local gap = rule.flailed_across()
  for i = 1, hexes do
    local to = rule.way_back()
    if not to then
      break
    end
    trail[i], loser.position = loser.position, to
  end
  if #trail > 0 then
    say("retreats", { who = loser, count = #trail, to = loser.position })
  elseif hexes > 0 then
    say("cornered", { who = loser })
  end
  if gap then
    table.insert(trail, 1, gap)
  end
  game.trail = trail
end

-- The winner must or may advance a hex, or may follow all the way to stay in contact.
function hook.follow_up()
  local winner, way = game.winner, rule.way_forward()
  local to = way[#way]
  if rule.must_advance() or ask(winner, "follow_up", follow_or_stay, { foe = game.loser, to = to }) == "follow" then
    for _, next_hex in ipairs(way) do
      winner.facing, winner.position = hex.toward(winner, next_hex), next_hex
    end
    say("presses", { who = winner, to = to })
  end
end

-- A lock, and a Gaul's melee, last only while the two touch.
function hook.break_contact()
  for _, man in ipairs(rule.parted()) do
    man.engaged = rule.still_engaged(man)
    if rule.lock_broken(man) then
      man.locked_with = nil
    end
  end
end
