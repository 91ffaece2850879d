package pulls

import (
	"context"
	"slices"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/versions"
)

// Changes is Landed for a changelog. It also finds what each backport brings where only
// git history tells, and leaves out the changes that the start of the range has already.
func (f *Finder) Changes(ctx context.Context, span versions.Range) (*Landed, error) {
	landed, err := f.Landed(ctx, span.From, span.To)
	if err != nil {
		return nil, err
	}
	if err := f.traceBackports(ctx, landed); err != nil {
		return nil, err
	}
	return landed, f.dropReleased(ctx, landed, span)
}

// elsewhere is what the commits of all branches say of their pull requests.
type elsewhere struct {
	graph
	pulls messages
	// byTitle holds the commits that name a pull request and are no backports, by titleKey.
	byTitle map[string][]*Commit
}

// longestWait is how much older than its backport an original is looked for.
const longestWait = 365 * 24 * time.Hour

func (f *Finder) readElsewhere(oldestBackport time.Time) (elsewhere, error) {
	log, err := f.project.Repo.Since(oldestBackport.Add(-longestWait))
	if err != nil {
		return elsewhere{}, err
	}
	e := elsewhere{graph: newGraph(log), byTitle: map[string][]*Commit{}}
	e.pulls = f.readMessages(e.graph)
	for _, c := range e.commits {
		if pr, found := e.pulls[c.hint.number]; found && !isMarked(pr.Title) && pr.BackportOf() == nil {
			e.byTitle[titleKey(pr.Title)] = append(e.byTitle[titleKey(pr.Title)], c)
		}
	}
	return e, nil
}

func (f *Finder) traceBackports(ctx context.Context, l *Landed) error {
	// Commit messages name an original that is on another branch, and do not tell of it.
	unread := func(m changelog.Merge) []int {
		return slices.DeleteFunc(m.BackportOf(), func(number int) bool { return !l.OnlyMessages || l.store.pulls[number].Number != 0 })
	}
	first := slices.IndexFunc(l.Merges, func(m changelog.Merge) bool { return f.mayBeBackport(m) || len(unread(m)) > 0 })
	if first < 0 {
		return nil
	}
	others, err := f.readElsewhere(l.byID[l.Merges[first].Commit].Time)
	if err != nil {
		return err
	}
	var merges []changelog.Merge
	var wanted []int
	for _, merge := range l.Merges {
		wanted = append(wanted, unread(merge)...)
		var picks []changelog.Merge
		if f.mayBeBackport(merge) {
			merge, picks = f.trace(l, merge, others)
		}
		merges = slices.Concat(merges, []changelog.Merge{merge}, picks)
		wanted = slices.Concat(wanted, merge.PickedFrom, merge.Carries, doubleNumber(merge))
	}
	l.Merges = merges
	return f.addTraced(ctx, l, others, wanted)
}

// addTraced prefers what the source says of a pull request to what its commit does.
func (f *Finder) addTraced(ctx context.Context, l *Landed, others elsewhere, numbers []int) error {
	if err := l.store.fetch(ctx, numbers); err != nil {
		return err
	}
	for _, number := range numbers {
		fromCommit, isInHistory := others.pulls[number]
		if _, isKnown := l.store.pulls[number]; !isKnown && isInHistory {
			l.store.pulls[number] = fromCommit
		}
	}
	for i, merge := range l.Merges {
		if pr, isKnown := l.store.pulls[merge.Number]; isKnown && merge.CarriedBy != 0 {
			l.Merges[i].PullRequest = pr
		}
		for _, number := range doubleNumber(merge) {
			if isSameTitle(l.store.pulls[number].Title, withoutNumber(merge.Title)) {
				l.Merges[i].PickedFrom = []int{number}
			}
		}
	}
	l.Pulls = l.store.all()
	f.addAddresses(l.Merges)
	return nil
}
