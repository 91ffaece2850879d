package github

import (
	"context"
	"time"
)

// changeLog reads the repository's pull requests, most recently updated first,
// only as far back as it has to. One page usually vouches for the whole cache.
type changeLog struct {
	api     api
	started bool
	// current is the time up to which anything fetched in this run has every change.
	current time.Time
	updated map[int]time.Time
	// reached is how far back updated goes, and next the cursor to go further.
	reached time.Time
	next    string
	ended   bool
}

// readBack tries, within so many more pages, to learn of every change after since.
func (l *changeLog) readBack(ctx context.Context, since time.Time, pages int) error {
	for ; !l.started || pages > 0 && l.next != "" && !l.covers(since); pages-- {
		size := 100
		if !l.started {
			size = 20
		}
		updates, next, err := l.api.updates(ctx, l.next, size)
		if isFatal(err) {
			return err
		}
		if !l.started && len(updates) > 0 {
			l.current = settled(updates[0].UpdatedAt)
		}
		// After any other error nothing more is covered, so the rest is fetched again.
		l.started, l.next, l.ended = true, next, err == nil && next == ""
		for _, u := range updates {
			if u.UpdatedAt.After(l.updated[u.Number]) {
				l.updated[u.Number] = u.UpdatedAt
			}
			l.reached = u.UpdatedAt
		}
	}
	return nil
}

// settled steps back from a recent update, since times are in whole seconds
// and another edit in the same second, or one not yet listed, could hide behind it.
func settled(newest time.Time) time.Time {
	if time.Since(newest) < time.Hour {
		return newest.Add(-2 * time.Minute)
	}
	return newest
}

func (l *changeLog) covers(since time.Time) bool {
	return l.ended || !l.reached.IsZero() && !l.reached.After(since)
}

// unchanged reports whether a pull request is known not to have changed after since.
func (l *changeLog) unchanged(number int, since time.Time) bool {
	return !since.IsZero() && l.covers(since) && !l.updated[number].After(since)
}
