package pulls

import (
	"fmt"

	"github.com/gatelog/gatelog/changelog"
)

// CheckAccounts holds a release to the promise that nothing is dropped in silence. Each
// commit must be in a note, in an omission, or inside a pull request that is in one.
func (l *Landed) CheckAccounts(release changelog.Release) error {
	isListed := map[changelog.Ref]bool{}
	add := func(ref changelog.Ref, commit string) {
		isListed[ref] = true
		isListed[changelog.Ref{Commit: commit}] = true
	}
	for _, note := range release.Notes {
		add(note.Ref(), note.Commit)
	}
	for _, omission := range release.Omitted {
		add(omission.Ref(), omission.Commit)
	}
	for _, c := range l.commits {
		if !isListed[c.Ref()] {
			return fmt.Errorf("commit %.12s, %q, is in no note and in no omission; that is a fault of gatelog, so please report it", c.ID, c.Subject())
		}
	}
	return nil
}
