-- Hex tactics for bots, for any game that asks for a move one hex at a time, with or without facing.
-- Those that take a question's choices return one of them, or nil if none helps.
tactics = {}

---Whether something is among the choices.
---@param choices any[]
---@param wanted any
---@return boolean
function tactics.offers(choices, wanted)
  for i = 1, #choices do
    if choices[i] == wanted then
      return true
    end
  end
  return false
end

---The nearest opponent in play; of two as near, the one who entered first.
---@param me Piece
---@return Piece?
function tactics.nearest_foe(me)
  return hex.nearest(me, foes(me))
end

---The turn, "left" or "right", that brings a target nearer to straight ahead.
---@param me Piece
---@param target Hex|Piece
---@param choices any[]
---@return string?
function tactics.face(me, target, choices)
  local turn = "right"
  if not tactics.offers(choices, turn) then
    return nil
  end
  local side = hex.side(me, target)
  if side == 0 then
    return nil
  elseif side > 3 then
    turn = "left"
  end
  return turn
end

---The step towards a goal, round anyone or anything in the way; or else the turn that leads to that step.
---@param me Piece
---@param goal Hex|Piece
---@param choices any[]
---@return Hex|string|nil
function tactics.head_for(me, goal, choices)
  local step = hex.closer(me, goal, choices)
  if step then
    return step
  end
  step = hex.path(me, goal)[1]
  if not step then
    return nil
  elseif tactics.offers(choices, step) then
    return step
  end
  return tactics.face(me, step, choices)
end

---The step or turn that brings a fighter next to a foe, and then face to face. Without a foe, it takes the nearest.
---@param me Piece
---@param choices any[]
---@param foe Piece?
---@return Hex|string|nil
function tactics.close_in(me, choices, foe)
  foe = foe or tactics.nearest_foe(me)
  if not foe then
    return nil
  elseif hex.distance(me, foe) == 1 then
    return tactics.face(me, foe, choices)
  end
  return tactics.head_for(me, foe, choices)
end

---The step that leads furthest from a threat.
---@param me Piece
---@param threat Hex|Piece
---@param choices any[]
---@return Hex?
function tactics.back_off(me, threat, choices)
  local best, most = nil, hex.distance(me, threat)
  for _, step in ipairs(hex.neighbours(me)) do
    if hex.distance(step, threat) > most and tactics.offers(choices, step) then
      best, most = step, hex.distance(step, threat)
    end
  end
  return best
end
