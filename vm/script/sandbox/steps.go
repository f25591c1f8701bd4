package sandbox

// Steps returns what the last outermost Call spent, the Calls inside it included.
func (b *Box) Steps() int { return int(b.meter.steps) }
