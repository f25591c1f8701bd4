//go:build !unix

package disk

import "time"

var launched = time.Now()

// ProcessorTime takes the program to have had a processor all along.
func ProcessorTime() time.Duration { return time.Since(launched) }
