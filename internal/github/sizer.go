package github

import (
	"errors"
	"sync"
)

// mostUnproven is how many requests of a size that has not passed yet may be in flight.
// Each that times out spends ten of the sixty seconds that GitHub allows in a minute.
const mostUnproven = 3

// sizer finds how many keys one kind of request can ask for, and remembers that for the run.
type sizer struct {
	changed *sync.Cond
	size    int
	// proven is the largest batch that has passed. If one no larger times out, its size is not to blame.
	proven int
	// unproven counts the requests in flight that were larger than that when they were sent.
	unproven int
}

func newSizer(size int) *sizer { return &sizer{changed: sync.NewCond(&sync.Mutex{}), size: size} }

func (s *sizer) current() int {
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	return s.size
}

// admit waits until a request may be sent, and returns for how many of the wanted keys. Call finish with what came of it.
func (s *sizer) admit(wanted int) (size int, finish func(error)) {
	s.changed.L.Lock()
	defer s.changed.L.Unlock()
	for min(wanted, s.size) > s.proven && s.unproven >= mostUnproven {
		s.changed.Wait()
	}
	size = min(wanted, s.size)
	isUnproven := size > s.proven
	if isUnproven {
		s.unproven++
	}
	return size, func(err error) {
		s.changed.L.Lock()
		defer s.changed.L.Unlock()
		if isUnproven {
			s.unproven--
		}
		switch {
		case err == nil:
			s.proven = max(s.proven, size)
			s.size = max(s.size, size)
		case errors.Is(err, errTooHeavy) && size > s.proven:
			s.size = min(s.size, max(half(size), s.proven))
		}
		s.changed.Broadcast()
	}
}

func half(size int) int { return (size + 1) / 2 }
