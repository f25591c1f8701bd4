package sandbox

// Steps returns what the last outermost Call spent, the Calls inside it included.
func (b *Box) Steps() int { return int(b.meter.steps) }

// Effort is Steps, with the memory that was taken counted as the steps that it costs to take and to collect.
func (b *Box) Effort() int { return b.Steps() + b.meter.bytes/bytesPerEffort }
