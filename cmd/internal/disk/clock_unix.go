//go:build unix

package disk

import (
	"syscall"
	"time"
)

// ProcessorTime returns how long the program has had a processor.
func ProcessorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
