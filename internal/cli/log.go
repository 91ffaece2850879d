package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/gatelog/gatelog/internal/text/inert"
)

// progress is the state of a fetch, which requests that run side by side report.
type progress struct {
	mu sync.Mutex
	// bar is set while it holds the last line of the terminal.
	bar *progressbar.ProgressBar
	// quarters counts those that have been announced, where there is no bar.
	quarters int
}

// info writes one message to standard error.
func (a *app) info(message string) {
	a.fetching.mu.Lock()
	defer a.fetching.mu.Unlock()
	if a.fetching.bar != nil {
		fmt.Fprint(a.stderr, "\r\x1b[K")
	}
	if a.onRunner() {
		message = inert.Unmatched(message)
	}
	fmt.Fprintln(a.stderr, inert.Log("gatelog: "+message))
}

func (a *app) onRunner() bool { return a.getenv("GITHUB_ACTIONS") == "true" }

func (a *app) infof(format string, args ...any) { a.info(fmt.Sprintf(format, args...)) }

func (a *app) warn(warning error) { a.info("warning: " + explain(warning)) }

// progress shows a fetch as a bar on a terminal, and elsewhere as a plain line for each quarter.
func (a *app) progress(done, total int) {
	if isTerminal(a.stderr) && a.getenv("CI") == "" {
		a.fetching.draw(a.stderr, done, total)
		return
	}
	if a.fetching.reachesQuarter(done, total) {
		a.infof("fetched %d of %d", done, total)
	}
}

func (p *progress) reachesQuarter(done, total int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	quarters := 4 * done / total
	if quarters <= p.quarters {
		return false
	}
	p.quarters = quarters % 4 // after the last, the next fetch starts again
	return true
}

func (p *progress) draw(terminal io.Writer, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(terminal),
			progressbar.OptionSetDescription("Pull requests"),
			progressbar.OptionShowCount(),
			progressbar.OptionClearOnFinish(),
			progressbar.OptionThrottle(50*time.Millisecond))
	}
	_ = p.bar.Set(done) // a bar that cannot draw must not stop the job
	if done == total {
		p.bar = nil
	}
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
