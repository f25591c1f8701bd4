-- Lists in the state are read-only, so these all return new ones.

---@generic T
---@param list T[]
---@param wanted fun(item: T): boolean
---@return T[]
function those(list, wanted)
  local found = {}
  for i = 1, #list do
    if wanted(list[i]) then
      found[#found + 1] = list[i]
    end
  end
  return found
end

---@generic T
---@param list T[]
---@param item T
---@return T[]
function with(list, item)
  local longer = { unpack(list) }
  longer[#longer + 1] = item
  return longer
end

---Whether a list holds an item.
has = tactics.offers

---The first of the items that score highest.
---@generic T
---@param list T[]
---@param score fun(item: T): number
---@return T?
function best(list, score)
  local found, highest = nil, -math.huge
  for _, item in ipairs(list) do
    local value = score(item)
    if value > highest then
      found, highest = item, value
    end
  end
  return found
end
