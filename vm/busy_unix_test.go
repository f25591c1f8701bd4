//go:build unix

package vm_test

import "syscall"

// busy returns the processor time used so far, which other programs do not disturb.
func busy() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return usage.Utime.Nano() + usage.Stime.Nano()
}
