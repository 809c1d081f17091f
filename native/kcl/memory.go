package main

import (
	"fmt"
	"os"
	"time"
)

// watchMemory ends the process if it grows by more than the limit before stop is called. The engine allocates outside
// Go's heap, and no limit that an operating system offers counts only the pages in use on all of them.
func watchMemory(limit uint64) (stop func()) {
	ceiling := residentBytes() + limit
	done := make(chan struct{})
	go func() {
		ticker := time.NewTicker(10 * time.Millisecond)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				if residentBytes() > ceiling {
					fmt.Fprintln(os.Stderr, "out of memory")
					os.Exit(3)
				}
			}
		}
	}()
	return func() { close(done) }
}
