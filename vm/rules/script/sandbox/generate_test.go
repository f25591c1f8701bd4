package sandbox

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A writer makes random function bodies that are dense in what gopher-lua gets wrong. They always end,
// and they leave alone what Lua leaves open: the order of pairs, and the length of a list with holes.
// They also avoid minus zero, which the sandbox shows as 0.
type writer struct {
	*rand.Rand
	numbers, anything []string // variables in scope
	names             int
	inLoop            bool
}

const prelude = `local log, later, t, list = {}, {}, {x = 1, y = 2, no = false}, {3, 1, 2}
local function note(...)
  for i = 1, select("#", ...) do log[#log + 1] = tostring((select(i, ...))):len() < 40 and tostring((select(i, ...))) or "long" end
  return ...
end
local function two(a, b) return b, a end
local function none() end
local function tame(n) n = n % 97 if n == 0 then return 0 end return n end
function t:plus(n) return self.x + n, n end
`

func program(seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 1)), numbers: []string{"a", "b", "c"}, anything: []string{"p", "q"}}
	return prelude + "local function body(a, b, c, p, q, ...)\n" + w.block(3, 8) +
		"note(a, b, c, p, q) end\nbody(1, 2, 3, nil, 'q', 4, nil, 6)\n" +
		"for i = 1, math.min(#later, 50) do note(later[i]()) end\nnote(t.x, t.y, t.z, unpack(list, 1, 9))\n" +
		"return table.concat(log, ' ')"
}

func (w *writer) one(choices ...string) string { return choices[w.IntN(len(choices))] }

// fill picks a template, and replaces N by a number, A by anything, L by a list of values, n and v by
// variables that hold a number and anything, and B and O by a block and the body of a loop.
func (w *writer) fill(depth int, templates ...string) string {
	parts := strings.Split(w.one(templates...), "$")
	for i, part := range parts[1:] {
		parts[i+1] = w.hole(part[0], depth) + part[1:]
	}
	return strings.Join(parts, "")
}

func (w *writer) hole(kind byte, depth int) string {
	switch kind {
	case 'N':
		return w.number(depth - 1)
	case 'A':
		return w.any(depth - 1)
	case 'L':
		return w.fill(depth, "$A", "$A, $A", "two($A, $A)", "$A, two($A, $A)", "none()", "$A, none()", "...", "$A, ...",
			"(two($A, $A))", "two($A), $A", "(...)", "t:plus($N)", "unpack(list, 1, 2)", "$A, $A, $A, note($A)")
	case 'n':
		return w.one(w.numbers...)
	case 'v':
		return w.one(w.anything...)
	case 'O':
		defer func(was bool) { w.inLoop = was }(w.inLoop)
		w.inLoop = true
	}
	return w.block(depth-1, 3)
}

func (w *writer) number(depth int) string {
	if depth <= 0 {
		return w.fill(0, "$n", "$n", "$n", "0", "1", "7", "0.5", "(-3)", "t.x", "t['y']", "#list")
	}
	return w.fill(depth, "$n", "($N + $N)", "($N - $N)", "tame($n * $N)", "(0 - $N)", "tame(-$n)", "($N % 5)", "($N % -3)", "($N / 4)",
		"tame($N / (math.abs($N) + 1))", "tame($N ^ 2)", "($A and $N or $N)", "math.max($N, $N)", "tame(math.floor($N))",
		"select('#', $L)", "(t:plus($N))", "(two($A, $N))", "#($N .. 'x' .. $N)", "(('2') + $N)", "note($N) + 0")
}

func (w *writer) any(depth int) string {
	if depth <= 0 {
		return w.fill(0, "$v", "$v", "$n", "nil", "true", "false", "'s'", "2", "t.z", "t.no")
	}
	return w.fill(depth, "$v", "$N", "$A and $A", "$A or $A", "($A and $A)", "($A or $A)", "$A and $A or $A", "not $A", "not ($A)",
		"($N < $N)", "($N >= $N)", "(($A) == ($A))", "(($A) ~= ($A))", "(($N) .. ($N))", "note($A)", "(...)", "({$L})[2]",
		"({$A, k = $A})['k']", "({[$N] = $A, $L})[1]", "(function(...) return $L end)($L)", "(tostring($N) <= tostring($N))")
}

func (w *writer) block(depth, most int) string {
	numbers, anything := w.numbers, w.anything
	defer func() { w.numbers, w.anything = numbers, anything }()
	var out strings.Builder
	for range w.IntN(most + 1) {
		out.WriteString(w.statement(depth) + ";\n")
	}
	return out.String()
}

func (w *writer) statement(depth int) string {
	switch kind := w.IntN(10); {
	case kind < 2:
		return w.declaration()
	case kind < 6 || depth <= 0:
		return w.fill(3, "$n = tame($N)", "$n, $n = $n, $n", "$n, $n, $n = tame($N), tame($N), $n", "$v = $A", "$v = $A", "$v, $v = $L",
			"$v, t.z, $v = $L", "$n, t.x, t.y = t.y, $n, t.x", "t.z = $A", "note($L)", "$v = $L", "$v = two($L)",
			"later[#later + 1] = function() $n = tame($n + 1) return $n, $v end", "table.insert(list, 1, tame($N))",
			"table.sort(list)", "list[#list] = nil list[#list + 1] = tame($N)", "note(table.remove(list)) table.insert(list, 5)",
			"table.sort(list, function(x, y) return x > y end)", "note(#{1, 2, x = two(1, 2)})")
	case kind < 7 && w.inLoop:
		return w.fill(depth, "if $A then break end", "if $A then $B break end", "do $B break end")
	}
	return w.fill(depth, "if $A then $B end", "if $A then $B elseif $A then $B else $B end", "if false then $B end", "do $B end",
		"for i = 1, 2 do $O note(i) end", "for i = 3, 1, -2 do later[#later + 1] = function() return i end $O end",
		"for _, e in ipairs{1, 2} do $O note(e) end", "for k in next, {7, 8} do $O end", "for k, e, f, g in pairs{5} do $O note(k, e, f, g) end",
		"do local i = 0 while i < 2 and ($A) do i = i + 1 $O end end", "while true do $O break end",
		"do local i = 0 repeat i = i + 1 local done = i > 1 $O until done or $A end", "repeat $O until true")
}

// declaration sometimes shadows a name.
func (w *writer) declaration() string {
	w.names++
	if w.IntN(2) == 0 {
		name := w.one(fmt.Sprint("n", w.names), w.one(w.numbers...))
		defer func() { w.numbers = append(slices.Clip(w.numbers), name) }()
		return "local " + name + w.fill(3, " = tame($N)", " = $n")
	}
	first, second := fmt.Sprint("v", w.names), w.one(w.anything...)
	defer func() { w.anything = append(slices.Clip(w.anything), first) }()
	return "local " + first + w.fill(3, "", " = $A", " = $L", ", "+second+" = $L")
}

// libraryCall makes a body that returns the results of one call, with awkward arguments.
func libraryCall(seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 2))}
	parts := strings.Split(w.one("($s):sub($i, $i)", "($s):sub($i)", "($s):byte($i, $i)", "($s):byte($i)", "($s):find($s, $i, true)", "($s):rep($i)",
		"($s):upper()", "($s):lower()", "($s):reverse()", "#$s", "$s < $s", "$s >= $s", "tonumber($s)", "$s + 1", "$x .. $s", "tostring($x)",
		"$x % $x", "$x / $x", "$x ^ $i", "math.abs($x) ^ 0.5", "math.fmod($x, $x)", "math.modf($x)", "math.ceil($x)", "math.min($x, $x, $i)",
		"select($i, 1, 2, 3)", "unpack(list, $i, $i)", "table.concat(list, $s, $i, $i)", "table.remove(list, $i)", "table.insert(list, $i, 9)",
		"table.maxn{[$x] = 1}", "string.char($i + 65)", "tonumber('1' .. math.abs($i), 8)", "string.format('$fd|$fi', $x % 1000 + 1, -4)", "string.format('$fx', $i)",
		"string.format('$ff', $x)", "string.format('$fg', $x)", "string.format('$fe', $x)", "string.format('$fs%q', $s, $s)"), "$")
	for i, part := range parts[1:] {
		parts[i+1] = map[byte]string{
			's': w.one(`""`, `"a"`, `"Ab cab"`, `"é"`, `" 12 "`, `"0x1F"`, `"1e2"`, `".5"`, `"5."`, `"-3"`, `"- 3"`, `"1e"`, `"0012"`, `'q"\\'`),
			'i': w.one("0", "1", "2", "3", "4", "7", "30", "(-1)", "(-2)", "(-9)"),
			'x': w.one("(1)", "(-7)", "(0.1)", "(2.5)", "(-1.75)", "(1/3)", "(1e15)", "(123456789012345)", "(1e-5)", "(1e100)", "(100000)", "(2^53)"),
			'f': "%" + w.one("", "", "-", "+", "0", " ", "-0", "#") + w.one("", "3", "12") + w.one("", "", ".0", ".2", ".14"),
		}[part[0]] + part[1:]
	}
	return `local list = {1, 2, 3}
local function show(...)
  local out = {}
  for i = 1, select("#", ...) do local v = select(i, ...) out[i] = v == 0 and "0" or tostring(v) end
  return table.concat(out, " ")
end
return show(` + strings.Join(parts, "") + `) .. " / " .. show(unpack(list, -2, 8))`
}
