//go:build !unix

package vm_test

import "time"

func busy() int64 { return time.Now().UnixNano() }
