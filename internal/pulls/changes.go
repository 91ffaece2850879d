package pulls

import (
	"context"
	"slices"
	"strings"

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
	if err := f.recheckForks(landed); err != nil {
		return nil, err
	}
	return landed, f.dropReleased(ctx, landed, span)
}

func (f *Finder) traceBackports(ctx context.Context, l *Landed) error {
	others := &otherBranches{}
	if slices.ContainsFunc(l.Merges, func(m changelog.Merge) bool { return f.needsOtherBranches(l, m) }) || l.endsWithDoubleNumbers() {
		if err := f.readOtherBranches(l); err != nil {
			return err
		}
		others = f.others
	}
	return f.traceAll(ctx, l, others)
}

// needsOtherBranches reports whether a pull request points to a change that may be on another branch.
func (f *Finder) needsOtherBranches(l *Landed, m changelog.Merge) bool {
	if f.mayBeBackport(m) {
		hasPicks := strings.Contains(m.Message, "(cherry picked") || new(otherBranches).readSquash(m).picks != nil
		return hasPicks || hasBackportMark(m.Title)
	}
	return len(l.unreadOriginals(m)) > 0
}

// endsWithDoubleNumbers reports whether one of the last merges may name its original so. Picks come after
// a branch is cut, so a second number that is only in the middle of a long range is an issue's.
func (l *Landed) endsWithDoubleNumbers() bool {
	const last = 50
	hasOne := func(m changelog.Merge) bool { return doubleNumber(m) != nil }
	return l.OnlyMessages && slices.ContainsFunc(l.Merges[max(0, len(l.Merges)-last):], hasOne)
}

// unreadOriginals returns those that a backport names, and of which the messages of the range do not tell.
func (l *Landed) unreadOriginals(m changelog.Merge) []int {
	if !l.OnlyMessages {
		return nil
	}
	return slices.DeleteFunc(m.BackportOf(), func(number int) bool { return l.store.pulls[number].Number != 0 })
}

func (f *Finder) traceAll(ctx context.Context, l *Landed, others *otherBranches) error {
	var merges []changelog.Merge
	var wanted []int
	for _, merge := range l.Merges {
		wanted = append(wanted, l.unreadOriginals(merge)...)
		if !f.mayBeBackport(merge) {
			merges = append(merges, merge)
			continue
		}
		merge, picks := f.traceOne(l, merge, others)
		merges = append(append(merges, merge), picks...)
		wanted = append(wanted, slices.Concat(merge.PickedFrom, merge.Carries, doubleNumber(merge))...)
	}
	l.Merges = merges
	if len(wanted) == 0 && len(l.isCarried) == 0 {
		return nil
	}
	return f.addTraced(ctx, l, others, wanted)
}

// addTraced prefers what the source says of a pull request to what its commit does.
func (f *Finder) addTraced(ctx context.Context, l *Landed, others *otherBranches, numbers []int) error {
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
	for _, c := range others.commits {
		ref := changelog.Ref{PR: c.hint.number}
		if c.hint.number == 0 {
			ref.Commit = c.ID
		}
		if l.isCarried[ref] && l.originals[ref] == nil {
			l.originals[ref] = c
		}
	}
	l.Pulls = l.store.all()
	f.addAddresses(l.Merges)
	return nil
}
