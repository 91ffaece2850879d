package cli

import (
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress shows a fetch as a bar on a terminal, and elsewhere as a plain line
// for each quarter.
type progress struct {
	*app
	mu       sync.Mutex
	bar      *progressbar.ProgressBar
	quarters int
}

func (p *progress) update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !isTerminal(p.stderr) || p.getenv("CI") != "" {
		if quarters := 4 * done / total; quarters > p.quarters {
			p.quarters = quarters % 4
			p.say("fetched %d of %d", done, total)
		}
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.stderr), progressbar.OptionSetDescription("Pull requests"),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(50*time.Millisecond))
	}
	_ = p.bar.Set(done) // a bar that cannot draw must not stop the job
	if p.barShown.Store(done < total); done == total {
		p.bar = nil
	}
}

// notify may be called while update is, from another request.
func (p *progress) notify(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.say("%s", message)
}
