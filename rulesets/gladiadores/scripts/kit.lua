-- Weapon points, and what they buy.

-- The record of each weapon, protection, natural weapon and prosthesis, by name.
gear = { hook = tables.weapons[tables.prostheses.hook.like], peg = tables.prostheses.peg }
for _, shelf in ipairs { tables.weapons, tables.protections, tables.natural_weapons } do
  for name, item in pairs(shelf) do
    gear[name] = item
  end
end

-- All that weapon points can buy, and for each the price and what it gives, as a buyer is shown them.
local wares, tags = {}, {}
for _, shelf in ipairs { tables.weapons, tables.protections } do
  for name, item in pairs(shelf) do
    local gives = item.damage
    if item.absorbs then
      gives = "−" .. item.absorbs
    elseif shelf == tables.protections then
      gives = "+" .. item.guard .. "%"
    end
    wares[#wares + 1], tags[name] = name, item.price .. " (" .. gives .. ")"
  end
end

-- The weapons that stand out, which the buyer is told of too.
local long, two_handed, slow = {}, {}, {}
for name, weapon in pairs(tables.weapons) do
  if weapon.reach > 1 then
    table.insert(long, name)
  end
  if weapon.hands > 1 then
    table.insert(two_handed, name)
  end
  if weapon.cost > gear.hook.cost then
    table.insert(slow, name)
  end
end

-- He buys one thing at a time, until his points are spent or he wants no more.
---@param man Piece
---@param points integer
function hook.buy_kit(man, points)
  local kit, choices = {}, wares
  while points > 0 do
    choices = rule.affordable(man, { wares = choices, kit = kit, points = points })
    local prices = {}
    for i = 1, #choices do
      prices[choices[i]] = tags[choices[i]]
    end
    local name = choose(man, "buy_kit", with(choices, "done"), {
      count = points, prices = prices, kit = kit, long = long, two_handed = two_handed, slow = slow,
    })
    if name == "done" then
      break
    end
    kit, points = with(kit, name), points - gear[name].price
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
    hook.buy_kit(man, points + extra)
    say("equips", { who = man, count = points + extra, extra = extra, kit = man.kit })
  end
end
