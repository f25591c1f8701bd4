-- Before a bout: its sides, the favourite, the scale of the fight and the kit.

---A fighter and his team-mates in the bout.
---@param man Piece
---@return Piece[]
function side_of(man)
  return those(game.card, function(other) return other == man or (man.team ~= "" and other.team == man.team) end)
end

---The first fighter of each side, who stands for it in rolls and questions.
---@param fighters Piece[]
---@return Piece[]
function leaders(fighters)
  return those(fighters, function(man) return side_of(man)[1] == man end)
end

-- Outside a campaign the mode and the options are the terms. Pairs go in order of entry, unless they have teams.
function hook.open_card()
  game.contest, game.card, game.scale = game.mode, entrants, options.scale
  game.matinee, game.chained = options.matinee, options.chained
  for seat, man in ipairs(entrants) do
    if game.mode == "venatio" and man.beast then
      man.team = "beasts"
    elseif game.mode == "venatio" then
      man.team = "hunters"
    elseif game.mode == "pairs" and man.team == "" then
      man.team = ({ "reds", "blues" })[math.ceil(seat / 2)]
    elseif game.mode == "tournament" then
      man.team = ""
    end
  end
end

---@param leader Piece
---@return integer
local function court_crowd(leader)
  local side, reputation = side_of(leader), 0
  for _, man in ipairs(side) do
    reputation = reputation + man.reputation
  end
  local die = roll(leader, "favourite", tables.dice.favourite.roll)
  say("acclaimed", { who = side, die = die, reputation = reputation, total = die + reputation })
  return die + reputation
end

-- Each side adds its reputations to a die, and the highest is the crowd's favourite. Those who tie roll again.
function hook.choose_favourite()
  local rivals = leaders(game.card)
  while #rivals > 1 do
    local totals, highest = {}, 0
    for _, leader in ipairs(rivals) do
      totals[leader] = court_crowd(leader)
      highest = math.max(highest, totals[leader])
    end
    rivals = those(rivals, function(leader) return totals[leader] == highest end)
  end
  for _, man in ipairs(side_of(rivals[1])) do
    man.favourite = true
  end
  say("is_favourite", { who = side_of(rivals[1]) })
end

-- In a matinee only one side starts armed: the favourite, or one drawn by lot. Beasts have nothing to lose by it.
function hook.choose_handicapped()
  local armed = those(game.card, function(man) return man.favourite end)
  if options.matinee_by_lot then
    armed = side_of(lot(game, "matinee", leaders(game.card)))
  end
  for _, man in ipairs(game.card) do
    if not has(armed, man) and not man.beast then
      man.handicapped = true
      say("starts_unarmed", { who = man })
    end
  end
end

-- The scale of the fight is agreed, or left to the die.
function hook.choose_scale()
  if game.scale == "by_dice" then
    game.scale = roll_on(game, "scale")
  end
  say("scale_is", { scale = game.scale, dice = tables.scales[game.scale].weapon_points })
end

---The record of a weapon, a protection, a hook or a natural weapon.
---@param name string
---@return table
function gear(name)
  if name == "hook" then
    name = tables.prostheses.hook.like
  end
  return tables.weapons[name] or tables.protections[name] or tables.natural_weapons[name]
end

---Each piece of kit, with its price and what it gives, as a buyer is shown them.
---@type { name: string, price: integer, label: string }[]
local catalogue = {}
for _, shelf in ipairs { tables.weapons, tables.protections } do
  for name, item in pairs(shelf) do
    local gives = item.damage
    if item.absorbs then
      gives = "−" .. item.absorbs
    elseif shelf == tables.protections then
      gives = "+" .. item.guard .. "%"
    end
    catalogue[#catalogue + 1] = { name = name, price = item.price, label = item.price .. " (" .. gives .. ")" }
  end
end

---@param man Piece
---@param points integer
local function buy_kit(man, points)
  local kit = {}
  while points > 0 do
    local choices, prices, next_kit = {}, {}, { kit = { unpack(kit) } }
    for _, item in ipairs(catalogue) do
      next_kit.kit[#kit + 1] = item.name
      if item.price <= points and rule.wearable(man, next_kit) then
        choices[#choices + 1], prices[item.name] = item.name, item.label
      end
    end
    local name = choose(man, "buy_kit", with(choices, "done"), { count = points, prices = prices, kit = kit })
    if name == "done" then
      break
    end
    kit, points = with(kit, name), points - gear(name).price
  end
  man.kit = kit
end

-- Each man rolls his weapon points, with a die more for a favourite, and spends them. One entered with a kit keeps it.
function hook.equip()
  for _, man in ipairs(those(game.card, function(man) return not man.beast and #man.kit == 0 end)) do
    local points, extra = roll(man, "weapon_points", tables.scales[game.scale].weapon_points), 0
    if man.favourite then
      extra = roll(man, "favourite_points", tables.dice.favourite.weapon_points)
    end
    buy_kit(man, points + extra)
    say("equips", { who = man, count = points + extra, extra = extra, kit = man.kit })
  end
end
