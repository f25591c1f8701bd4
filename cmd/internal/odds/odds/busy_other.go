//go:build !unix

package odds

import "time"

var launched = time.Now()

// busy takes the program to have had a processor all along.
func busy() time.Duration { return time.Since(launched) }
