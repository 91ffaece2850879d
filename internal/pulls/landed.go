package pulls

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/notes/titles"
	"github.com/gatelog/gatelog/internal/pulls/prfile"
)

// ErrUnconfirmed is wrapped in the warning about numbers in commit subjects that lead to no pull request.
var ErrUnconfirmed = errors.New("no such pull request merged as that commit")

// Landed accounts for every commit of a range.
type Landed struct {
	// Merges are in the order in which they landed.
	Merges []changelog.Merge
	// Pulls is every pull request that was read, by number: those merged, the
	// originals of backports, and those that a subject named in vain.
	Pulls []changelog.PullRequest
	// Omitted has the commits of no pull request, and all that could not be read.
	Omitted []changelog.Omission
	// Doubts are what a user should look at before trusting the result.
	Doubts []error

	// StrayReverts are the pull requests that commits of none undo.
	StrayReverts []int
	// OnlyMessages is set if all that is known of the pull requests is what their commits say.
	OnlyMessages bool

	repo *git.Repo
	graph
	store   *store
	reverts map[changelog.Ref][]changelog.Ref
	unread  IncompleteError
	// isCarried holds the changes that batches have brought. pickedCommits are those of no pull request, by the batch's commit.
	isCarried     map[changelog.Ref]bool
	pickedCommits map[string][]changelog.Merge
	// originals are the commits with which those changes first landed, where the clone has them.
	originals map[changelog.Ref]*Commit
}

// Landed finds the pull requests in all that commit to reaches and commit from does not.
func (f *Finder) Landed(ctx context.Context, from, to string) (*Landed, error) {
	if fetcher, isGitHub := f.source.(*github.Fetcher); isGitHub && from != to {
		fetcher.Prepare(ctx)
	}
	log, err := f.in.Folder.Repo.Log(from, to)
	if err != nil {
		return nil, err
	}
	return f.landedIn(ctx, log)
}

func (f *Finder) landedIn(ctx context.Context, log []git.Commit) (*Landed, error) {
	commits := newGraph(log)
	source := f.source
	if source == nil {
		source = f.readMessages(commits)
	}
	s := search{graph: commits, store: newStore(source), everyCommit: f.options.EveryCommit}
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	landed := &Landed{repo: f.in.Folder.Repo, graph: commits, store: s.store, OnlyMessages: f.source == nil}
	landed.isCarried, landed.pickedCommits = map[changelog.Ref]bool{}, map[string][]changelog.Merge{}
	landed.originals = map[changelog.Ref]*Commit{}
	landed.addMerges(&s)
	if err := landed.addOriginals(ctx, &s); err != nil {
		return nil, err
	}
	landed.addStrayCommits()
	if len(landed.unread) > 0 && !f.options.AllowIncomplete {
		return nil, landed.unread
	}
	landed.Pulls = s.all()
	f.addAddresses(landed.Merges)
	return landed, nil
}

func (l *Landed) addMerges(s *search) {
	l.reverts = s.reverts(func(pr int) string { return s.pulls[pr].Body })
	for _, c := range s.commits {
		if c.owner() == 0 {
			l.StrayReverts = append(l.StrayReverts, withReverts(changelog.Merge{}, l.reverts[c.Ref()]).Reverts...)
		}
	}
	landings := s.landings()
	footers := s.innerFooters()
	inOrder := func(a, b int) int { return cmp.Or(landings[a].position-landings[b].position, a-b) }
	l.Merges = make([]changelog.Merge, 0, len(landings))
	for _, number := range slices.SortedFunc(maps.Keys(landings), inOrder) {
		commit := landings[number]
		if err := s.unreadable[number]; err != nil {
			l.addUnreadable(commit, number, err)
			continue
		}
		merge := changelog.Merge{PullRequest: s.pulls[number], Commit: commit.ID, Message: commit.Message + footers[number]}
		merge.Time, merge.AuthorName = commit.Time, l.writtenIn(commit).MappedName
		l.Merges = append(l.Merges, withReverts(merge, l.reverts[merge.Ref()]))
	}
}

// writtenIn returns the commit whose author wrote what another landed. That of a merge only pressed the button.
func (g graph) writtenIn(landing *Commit) *Commit {
	if len(landing.Parents) < 2 {
		return landing
	}
	return cmp.Or(g.byID[landing.Parents[1]], landing)
}

// innerFooters returns the "BREAKING CHANGE:" footers of the commits that each pull request was merged with.
func (g graph) innerFooters() map[int]string {
	footers := map[int]string{}
	for _, c := range g.commits {
		// A commit with a number of its own has landed before.
		if c.via == nil || c.hint.number != 0 || !strings.Contains(c.Message, "BREAKING") {
			continue
		}
		for _, footer := range titles.Footers(c.Message) {
			footers[c.via.PR] += "\n\nBREAKING CHANGE: " + footer
		}
	}
	return footers
}

// landings returns the commit with which each pull request was complete.
func (s *search) landings() map[int]*Commit {
	landings := map[int]*Commit{}
	for _, c := range s.commits {
		if c.PR != 0 {
			landings[c.PR] = c
		}
	}
	for number, pr := range s.pulls {
		if c := s.byID[pr.MergeCommit]; c != nil {
			landings[number] = c
		}
	}
	return landings
}

// addOriginals reads what the backports name. A backport whose original cannot
// be read is itself unreadable, since its note may come from there.
func (l *Landed) addOriginals(ctx context.Context, s *search) error {
	broken, err := s.fetchOriginals(ctx, l.Merged())
	if err != nil {
		return err
	}
	for _, merge := range l.Merges {
		if err := broken[merge.Number]; err != nil {
			l.addUnreadable(s.byID[merge.Commit], merge.Number, err)
		}
	}
	l.Merges = slices.DeleteFunc(l.Merges, func(m changelog.Merge) bool { return broken[m.Number] != nil })
	return nil
}

// addStrayCommits accounts for the commits that belong to no pull request.
func (l *Landed) addStrayCommits() {
	var unconfirmed []string
	for _, c := range l.commits {
		switch {
		case c.failure != nil && c.PR == 0:
			l.addUnreadable(c, 0, c.failure)
		case c.owner() != 0:
		case c.hint.number != 0:
			unconfirmed = append(unconfirmed, fmt.Sprintf("#%d", c.hint.number))
			detail := fmt.Sprintf("no pull request #%d is known to have merged as this commit", c.hint.number)
			l.Omitted = append(l.Omitted, c.omission(0, changelog.ReasonNoPR, detail))
		default:
			l.Omitted = append(l.Omitted, c.omission(0, changelog.ReasonNoPR, "no pull request is known for this commit"))
		}
	}
	if unconfirmed != nil {
		l.Doubts = append(l.Doubts, fmt.Errorf("commit subjects name %s, but %w", firstFew(unconfirmed), ErrUnconfirmed))
	}
}

func (l *Landed) addUnreadable(c *Commit, pr int, cause error) {
	l.Omitted = append(l.Omitted, c.omission(pr, changelog.ReasonUnreadable, cause.Error()))
	l.unread = append(l.unread, unread{pr: pr, commit: c.ID, cause: cause})
}

// Merged returns the pull requests of Merges.
func (l *Landed) Merged() []changelog.PullRequest {
	pulls := make([]changelog.PullRequest, len(l.Merges))
	for i, merge := range l.Merges {
		pulls[i] = merge.PullRequest
	}
	return pulls
}

// CountPulls counts those that commits of the range landed, whatever became of them.
func (l *Landed) CountPulls() int {
	numbers := map[int]bool{}
	for _, c := range l.commits {
		numbers[c.PR] = true
	}
	delete(numbers, 0)
	return len(numbers)
}

// Marshal returns the pull requests as a file that gives the same result with no network.
func (l *Landed) Marshal() ([]byte, error) {
	mergeCommits := map[int]string{}
	for _, merge := range l.Merges {
		mergeCommits[merge.Number] = merge.MergeCommit
	}
	// Only the source can tell which pull request the other commits of a rebase belong to.
	rebased := map[int][]string{}
	for _, c := range l.commits {
		if c.PR != 0 && c.asked && c.ID != mergeCommits[c.PR] {
			rebased[c.PR] = append(rebased[c.PR], c.ID)
		}
	}
	return prfile.Marshal(l.Pulls, rebased)
}
