package pulls

import (
	"slices"
	"time"

	"github.com/gatelog/gatelog/changelog"
)

// otherBranches is what the commits of other branches say of their pull requests.
type otherBranches struct {
	graph
	pulls messages
	// since is the time from which on they were read.
	since time.Time
	// byTitle holds the commits that name a pull request, by titleKey. It is made on first use.
	byTitle map[string][]*Commit
}

// longestWait is how much older than its backport an original is looked for.
const longestWait = 180 * 24 * time.Hour

func (f *Finder) readOtherBranches(l *Landed) error {
	since := l.byID[l.Merges[0].Commit].Time.Add(-longestWait)
	if f.others != nil && !since.Before(f.others.since) {
		return nil
	}
	if f.others != nil {
		since = time.Time{} // a job on many releases would otherwise read the newest each time
	}
	log, err := f.in.Folder.Repo.Since(since)
	if err != nil {
		return err
	}
	commits := newGraph(log)
	f.others = &otherBranches{graph: commits, pulls: f.readMessages(commits), since: since}
	return nil
}

// originalOf returns the one earlier pull request that has a backport's title, and is no backport itself.
func (e *otherBranches) originalOf(backport changelog.Merge, commit *Commit) []int {
	if !hasBackportMark(backport.Title) {
		return nil
	}
	var numbers []int
	for _, c := range e.titled(backport.Title) {
		pr := e.pulls[c.hint.number]
		wait := commit.Time.Sub(c.Time)
		isOriginal := pr.Number != backport.Number && !hasBackportMark(pr.Title) && pr.BackportOf() == nil
		if isOriginal && wait >= 0 && wait <= longestWait && !slices.Contains(numbers, pr.Number) {
			numbers = append(numbers, pr.Number)
		}
	}
	if len(numbers) != 1 {
		return nil
	}
	return numbers
}

func (e *otherBranches) titled(title string) []*Commit {
	if e.byTitle == nil {
		e.byTitle = map[string][]*Commit{}
		for _, c := range e.commits {
			if pr, found := e.pulls[c.hint.number]; found {
				key := titleKey(pr.Title)
				e.byTitle[key] = append(e.byTitle[key], c)
			}
		}
	}
	return e.byTitle[titleKey(title)]
}
