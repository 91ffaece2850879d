package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets the heap grow by half between collections, or by 16 MB while it is small.
// A large heap is mostly pull request bodies, which cost nothing to scan, so collecting it
// sooner than Go would cuts the peak by a quarter. A small one would be collected all the time.
func paceCollector() {
	const leastGrowth, smallestHeap = 16 << 20, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * leastGrowth / max(live[0].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(max(50, int(percent)))
	// Nothing refers to the new object, so this runs again after the next collection.
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}
