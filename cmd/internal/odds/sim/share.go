package sim

import (
	"sync"
	"sync/atomic"
)

// Share does tasks 0 to count-1 on so many goroutines. A panic comes out on the caller's, where it can be recovered.
func Share(jobs, count int, do func(job, task int)) {
	var group sync.WaitGroup
	var next atomic.Int64
	caught := make([]any, min(jobs, count))
	for job := range caught {
		group.Go(func() {
			defer func() { caught[job] = recover() }()
			for task := int(next.Add(1)); task <= count; task = int(next.Add(1)) {
				do(job, task-1)
			}
		})
	}
	group.Wait()
	for _, v := range caught {
		if v != nil {
			panic(v)
		}
	}
}
