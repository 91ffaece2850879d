package github

import "sync"

// workers is a tenth of the requests that GitHub allows in flight.
const workers = 10

// throttle bounds the requests in flight, and halves that bound whenever GitHub shows strain.
type throttle struct {
	changed           *sync.Cond
	inFlight, allowed int
}

func newThrottle() *throttle {
	return &throttle{changed: sync.NewCond(&sync.Mutex{}), allowed: workers}
}

// enter waits for room, and returns the function that gives it back.
// It needs no context: an interrupt cancels the requests in flight, and that makes room.
func (t *throttle) enter() (leave func(isStrained bool)) {
	t.changed.L.Lock()
	defer t.changed.L.Unlock()
	for t.inFlight >= t.allowed {
		t.changed.Wait()
	}
	t.inFlight++
	allowedThen := t.allowed
	return func(isStrained bool) {
		t.changed.L.Lock()
		defer t.changed.L.Unlock()
		t.inFlight--
		// Requests that were sent together fail together, and count once.
		if isStrained {
			t.allowed = min(t.allowed, max(1, allowedThen/2))
		}
		t.changed.Broadcast()
	}
}
