package github

import (
	"context"
	"time"

	"github.com/gatelog/gatelog/changelog"
)

// update is when a pull request last changed, by GitHub's clock.
type update struct {
	Number    int
	UpdatedAt time.Time
	// whole is nil where the list has no more than that.
	whole *changelog.PullRequest
}

// Every run waits for the first page of updates, so that is a short one.
const firstPageSize, laterPageSize = 5, 100

// updatePage is one page of updates with the next one's cursor, or else an error.
type updatePage struct {
	updates []update
	next    string
	err     error
}

// changeLog tells which cached pull requests have changed. It lists the
// repository's pull requests, most recently updated first, and goes only as
// far back as it has to. A page or two is usually enough for the whole cache.
type changeLog struct {
	api api
	// keep is given each page, once current is set.
	keep func([]update)
	// early, unless it is nil, brings the first page, which was asked for before it was needed.
	early   chan updatePage
	started bool
	// current is the time up to which anything fetched in this run has every change.
	current time.Time
	// updated holds, by number, when each listed pull request last changed.
	updated map[int]time.Time
	// reached is how far back updated goes.
	reached time.Time
	// next is the cursor of the next page. It is empty at the end, and after an error.
	next string
	// ended is set once every pull request has been listed.
	ended bool
}

// start reads the first page, unless that has been done, and so sets current.
func (l *changeLog) start(ctx context.Context) error {
	if l.started {
		return nil
	}
	return l.readPage(ctx)
}

// readBack tries to learn of every change after since, by reading at most so many pages.
func (l *changeLog) readBack(ctx context.Context, since time.Time, pages int) error {
	for range pages {
		if l.started && (l.next == "" || l.covers(since)) {
			break
		}
		if err := l.readPage(ctx); err != nil {
			return err
		}
	}
	return nil
}

// readPage returns only fatal errors. After any other the log goes no further
// back, so what it does not cover is fetched again.
func (l *changeLog) readPage(ctx context.Context) error {
	page := l.nextPage(ctx)
	if isFatal(page.err) {
		return page.err
	}
	if !l.started && len(page.updates) > 0 {
		l.current = settled(page.updates[0].UpdatedAt)
	}
	l.started = true
	l.next = page.next
	l.ended = page.err == nil && page.next == ""
	for _, u := range page.updates {
		if u.UpdatedAt.After(l.updated[u.Number]) {
			l.updated[u.Number] = u.UpdatedAt
		}
		l.reached = u.UpdatedAt
	}
	l.keep(page.updates)
	return nil
}

func (l *changeLog) nextPage(ctx context.Context) updatePage {
	if l.started {
		return l.ask(ctx, l.next, laterPageSize)
	}
	if l.early == nil {
		return l.ask(ctx, "", firstPageSize)
	}
	page := <-l.early
	l.early = nil
	return page
}

// askEarly asks for the first page in the background, unless that has been done.
func (l *changeLog) askEarly(ctx context.Context) {
	if l.started || l.early != nil {
		return
	}
	early := make(chan updatePage, 1)
	go func() { early <- l.ask(ctx, "", firstPageSize) }()
	l.early = early
}

func (l *changeLog) ask(ctx context.Context, cursor string, size int) updatePage {
	updates, next, err := l.api.updates(ctx, cursor, size)
	return updatePage{updates: updates, next: next, err: err}
}

// settled returns a time up to which the list is sure to be complete. A recent
// update is not such a time: another edit may share its second, or not be listed yet.
func settled(newest time.Time) time.Time {
	if time.Since(newest) < time.Hour {
		return newest.Add(-2 * time.Minute)
	}
	return newest
}

// covers reports whether the log holds every change after since.
func (l *changeLog) covers(since time.Time) bool {
	if l.ended {
		return true
	}
	return !l.reached.IsZero() && !l.reached.After(since)
}

// unchanged reports whether a pull request is known not to have changed after since.
func (l *changeLog) unchanged(number int, since time.Time) bool {
	return !since.IsZero() && l.covers(since) && !l.updated[number].After(since)
}
