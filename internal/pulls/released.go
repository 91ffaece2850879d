package pulls

import (
	"context"
	"maps"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/versions"
)

// dropReleased is for a start on a branch of its own. What was picked onto that branch before its
// release was announced then, and so was all of a release whose tag a rebase left behind.
func (f *Finder) dropReleased(ctx context.Context, l *Landed, span versions.Range) error {
	isOnLine := slices.ContainsFunc(l.commits, func(c *Commit) bool { return slices.Contains(c.Parents, span.From) })
	if span.From == "" || len(l.commits) == 0 || isOnLine {
		return nil
	}
	log, err := f.in.Folder.Repo.Aside(span.To, span.From)
	if err != nil {
		return err
	}
	fromMessages := &Finder{in: f.in}
	released, err := fromMessages.landedIn(ctx, log)
	if err != nil {
		return err
	}
	// Only originals in the range matter here.
	if err := fromMessages.traceAll(ctx, released, &otherBranches{graph: l.graph, pulls: f.readMessages(l.graph)}); err != nil {
		return err
	}
	copied := l.copiedTo(released)
	// A start that the user gave is taken at its word, except for commits that are the same on both sides.
	if !span.Inferred {
		maps.DeleteFunc(copied, func(ref changelog.Ref, _ bool) bool { return !l.isOneCommitIn(released, ref) })
	}
	l.omit(copied, "the release at the start of the range has it already")
	return nil
}

// isOneCommitIn reports whether a change is a commit of no pull request, or a squash whose number one in another range has too.
func (l *Landed) isOneCommitIn(other *Landed, ref changelog.Ref) bool {
	isSquash := func(c *Commit) bool { return c.PR == ref.PR && len(c.Parents) < 2 }
	return ref.PR == 0 || slices.ContainsFunc(l.commits, isSquash) && slices.ContainsFunc(other.commits, isSquash)
}

// copiedTo returns the pull requests and the commits that have landed in another range too, and were not undone there.
func (l *Landed) copiedTo(other *Landed) map[changelog.Ref]bool {
	undone := map[changelog.Ref]bool{}
	for _, refs := range other.reverts {
		for _, ref := range refs {
			undone[ref] = true
		}
	}
	copied := map[changelog.Ref]bool{}
	for _, merge := range other.Merges {
		if undone[merge.Ref()] || undone[changelog.Ref{PR: merge.CarriedBy}] {
			continue
		}
		for _, number := range merge.BackportOf() {
			copied[changelog.Ref{PR: number}] = true
		}
		// A pick keeps its number, but so may a second part of the work.
		if own, found := l.store.pulls[merge.Number]; found && (!l.OnlyMessages || isSameTitle(own.Title, merge.Title)) {
			copied[merge.Ref()] = true
		}
	}
	for ref, isWhole := range l.wholeIn(other, undone) {
		copied[ref] = copied[ref] || isWhole
	}
	return copied
}

// wholeIn returns the pull requests and the commits all of whose commits another range has a copy of.
func (l *Landed) wholeIn(other *Landed, undone map[changelog.Ref]bool) map[changelog.Ref]bool {
	isCopied := map[string]bool{} // by ID, and by identity
	for _, c := range other.commits {
		if undone[c.Ref()] {
			continue
		}
		isCopied[identityOf(c.Commit)] = true
		for _, id := range submatches(pickedFrom, c.Message) {
			isCopied[id] = true
		}
	}
	whole := map[changelog.Ref]bool{}
	missing := l.commitsByRef()
	for _, c := range l.commits {
		if len(c.Parents) < 2 && (isCopied[c.ID] || isCopied[identityOf(c.Commit)]) {
			missing[c.Ref()]--
			whole[c.Ref()] = missing[c.Ref()] == 0
		}
	}
	return whole
}

// omit takes some pull requests and commits out of the range's changes, as duplicates.
func (l *Landed) omit(refs map[changelog.Ref]bool, detail string) {
	for _, merge := range l.Merges {
		if refs[merge.Ref()] {
			l.Omitted = append(l.Omitted, changelog.Omission{PR: merge.Number, Commit: merge.Commit, Title: merge.Title, Reason: changelog.ReasonDuplicate, Detail: detail})
		}
	}
	l.Merges = slices.DeleteFunc(l.Merges, func(m changelog.Merge) bool { return refs[m.Ref()] })
	for i, omission := range l.Omitted {
		if omission.PR == 0 && refs[omission.Ref()] {
			l.Omitted[i].Reason, l.Omitted[i].Detail = changelog.ReasonDuplicate, detail
		}
	}
}
