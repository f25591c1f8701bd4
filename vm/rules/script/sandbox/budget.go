package sandbox

import (
	"context"
	"math"
	"time"
)

// Limits on a call. All but maxTime give the same verdict on every machine.
const (
	maxSteps       = 1_000_000 // instructions, and library work counted as instructions
	maxBytes       = 128 << 20 // allocated, by the estimates below
	maxTime        = 3 * time.Second
	maxCallDepth   = 2000 // Lua functions inside one another
	maxNestedCalls = 64   // Box.Call inside Box.Call
	maxStackValues = 1 << 17
	maxValues      = 8000    // passed or returned at once, as in Lua 5.1
	maxTextBytes   = 1 << 20 // in one string
	maxSparseIndex = 1 << 20 // gopher-lua allocates every slot below a whole-number key
)

// What things cost.
const (
	tableBytes    = 256
	keyBytes      = 384
	itemBytes     = 32
	closureBytes  = 64
	upvalueBytes  = 56
	bytesPerStep  = 256 // copied
	parsedPerStep = 16  // bytes searched or parsed
	itemsPerStep  = 4   // moved

	bytesPerEffort = 16 // allocated
)

const (
	stepsPerLook = 256 // between looks at the clock, so that a short call never looks
	// longestLook is the most that one stretch counts for: a machine that slept is not a runaway.
	longestLook = 200 * time.Millisecond
)

const tooDeep = "functions call one another too deeply; look for one that calls itself without end"

// A meter counts what calls use. It poses as a context, since gopher-lua asks Done before each instruction.
type meter struct {
	context.Context
	box *Box

	steps int64 // since the outermost call began
	alarm int64 // the lesser of limit and look
	limit int64
	look  int64

	bytes int
	kept  int // by the files loaded so far
	clock clock
}

type clock struct {
	used time.Duration
	last time.Time
}

const never = math.MaxInt64 / 2

func idleMeter(b *Box) meter {
	return meter{Context: context.Background(), box: b, alarm: never, limit: never}
}

// begin opens a budget, and returns the steps that were left in the one before.
func (m *meter) begin(outermost bool) (left int64) {
	left = m.limit - m.steps
	if outermost {
		m.steps, m.look, m.bytes, m.clock = 0, stepsPerLook, 0, clock{}
		if m.box.loading {
			m.bytes = m.kept
		}
	}
	m.resume(maxSteps)
	return left
}

func (m *meter) resume(left int64) {
	m.limit = m.steps + left
	m.alarm = min(m.limit, m.look)
}

func (m *meter) Done() <-chan struct{} {
	if m.steps++; m.steps > m.alarm {
		m.check()
	}
	return nil
}

func (m *meter) check() {
	if m.box.depth == 0 {
		return
	}
	if m.steps > m.limit {
		m.box.failf("the script is still running after %d steps; look for a loop that never ends", maxSteps)
	}
	if m.clock.tick(); m.clock.used > maxTime {
		m.box.failf("the script is still running after %v; look for a loop that never ends", maxTime)
	}
	m.look = m.steps + stepsPerLook
	m.alarm = min(m.limit, m.look)
}

func (c *clock) tick() {
	now := time.Now()
	if !c.last.IsZero() {
		c.used += min(now.Sub(c.last), longestLook)
	}
	c.last = now
}

// Charge counts work that a Go function does for Lua as so many instructions.
// Like Fail, it does not return if the budget is spent.
func (b *Box) Charge(steps int) {
	if b.meter.steps += int64(steps); b.meter.steps > b.meter.alarm {
		b.meter.check()
	}
}

// Allocate counts memory that a Go function is about to take for Lua, as Charge counts work.
func (b *Box) Allocate(bytes int) {
	if b.meter.bytes += bytes; b.meter.bytes > maxBytes && b.depth > 0 {
		b.failf("the script has used over %d MB of memory; look for a list or text that grows without end", maxBytes>>20)
	}
}

// allocateText accounts for a string before it is made.
func (b *Box) allocateText(length int) {
	b.checkText(length)
	b.Allocate(length)
	b.Charge(length / bytesPerStep)
}

func (b *Box) checkText(length int) {
	if length > maxTextBytes {
		b.failf("this text would be over %d bytes long; look for text that grows without end", maxTextBytes)
	}
}

// allocateValues accounts for values about to be passed at once, which a table may then keep.
func (b *Box) allocateValues(count int) {
	if count > maxValues {
		b.failf("over %d values are passed at once; pass the list itself", maxValues)
	}
	b.Allocate(count * itemBytes)
	b.Charge(count / itemsPerStep)
}

// Steps returns what the last outermost Call spent, the Calls inside it included.
func (b *Box) Steps() int { return int(b.meter.steps) }

// Bytes returns the memory that it took.
func (b *Box) Bytes() int { return b.meter.bytes }

// Effort is Steps, with the memory that was taken counted as the steps that it costs to take and to collect.
func (b *Box) Effort() int { return b.Steps() + b.meter.bytes/bytesPerEffort }
