//go:build unix

package odds

import (
	"syscall"
	"time"
)

// busy returns how long the program has had a processor, so that a crowded computer does not make a game too large.
func busy() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
