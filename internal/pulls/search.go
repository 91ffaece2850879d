package pulls

import (
	"context"
	"maps"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/github"
)

// search works out which pull request each commit of a range belongs to.
type search struct {
	graph
	*store
	everyCommit bool
}

// run first tries the numbers in the commits' subjects, which is cheap, and
// then looks up the commits that those leave unexplained.
func (s *search) run(ctx context.Context) error {
	var hinted []int
	for _, c := range s.commits {
		if c.hint.number != 0 {
			hinted = append(hinted, c.hint.number)
		}
	}
	if err := s.fetch(ctx, hinted); err != nil {
		return err
	}
	s.matchMergeCommits()
	for _, c := range slices.Backward(s.commits) {
		if c.PR == 0 && s.trustsHint(c) {
			c.PR = c.hint.number
		}
	}
	for batch := s.unexplained(); len(batch) > 0; batch = s.unexplained() {
		if err := s.lookUp(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// matchMergeCommits gives each pull request its merge commit. If several share
// one, the subject decides.
func (s *search) matchMergeCommits() {
	for _, number := range slices.Sorted(maps.Keys(s.pulls)) {
		c := s.byID[s.pulls[number].MergeCommit]
		if c != nil && (c.PR == 0 || c.hint.number == number) {
			c.PR = number
		}
	}
}

// trustsHint reports whether a commit landed the pull request that its subject
// names, where no merge commit confirms that.
func (s *search) trustsHint(c *Commit) bool {
	if s.unreadable[c.hint.number] != nil {
		return true // so that the pull request is reported as unreadable
	}
	pr, found := s.pulls[c.hint.number]
	if !found || pr.Unmerged {
		return false
	}
	// Inside a pull request, a subject with a number is most often a cherry-pick.
	standsAlone := c.via.owner() == 0 || s.isSync(c.via.owner())
	if pr.MergeCommit == "" {
		return standsAlone || c.hint.explicit
	}
	return standsAlone && isCopyOf(c.Message, pr.MergeCommit)
}

// releaseOrSyncBranch matches "release-1.2", "sync-upstream" and "merge-main".
var releaseOrSyncBranch = regexp.MustCompile(`^release[-/]|(?:^|[-/_])sync(?:$|[-/_])|^merge[-/_]`)

// isSync reports whether a pull request looks like one that merges a branch on
// which other pull requests landed.
func (s *search) isSync(number int) bool {
	pr := s.pulls[number]
	return pr.Branch != pr.BaseBranch && (git.IsTrunk(pr.Branch) || releaseOrSyncBranch.MatchString(pr.Branch))
}

// unexplained returns the commits to look up next. A side branch waits for the
// answer on its merge, which usually explains all of it.
func (s *search) unexplained() []*Commit {
	var batch []*Commit
	waiting := map[*Commit]bool{}
	for _, c := range slices.Backward(s.commits) {
		if waiting[c.via] && !s.everyCommit {
			waiting[c] = true
			continue
		}
		if !c.asked && (s.everyCommit || s.mayHaveLanded(c)) {
			waiting[c] = true
			batch = append(batch, c)
		}
	}
	return batch
}

// gitHubsAddress is the committer's of what is merged or edited on the website.
const gitHubsAddress = "noreply@github.com"

// mayHaveLanded reports whether a commit may have landed a pull request that is not known yet.
func (s *search) mayHaveLanded(c *Commit) bool {
	if c.PR != 0 {
		return false
	}
	// GitHub commits a rebase merge itself, which gives one away inside any other pull request.
	rebasedByGitHub := c.CommitterEmail == gitHubsAddress && len(c.Parents) == 1
	return c.via.owner() == 0 || s.isSync(c.via.owner()) || rebasedByGitHub
}

func (s *search) lookUp(ctx context.Context, batch []*Commit) error {
	ids := make([]string, len(batch))
	for i, c := range batch {
		ids[i] = c.ID
	}
	found, failed, err := s.source.ByCommit(ctx, ids)
	if err != nil {
		return err
	}
	for _, c := range batch {
		c.asked = true
		c.failure = failed[c.ID]
		s.adopt(c, found[c.ID])
		// "Merge pull request #N" cannot mean an issue, so the source is at fault if it lacks N.
		_, exists := s.pulls[c.hint.number]
		if c.hint.explicit && !exists && c.owner() == 0 && c.failure == nil {
			c.PR = c.hint.number
			s.unreadable[c.PR] = github.ErrNoSuchPull
		}
	}
	return nil
}

// adopt gives a commit to the first of the candidates to land with it or after it.
func (s *search) adopt(c *Commit, candidates []changelog.PullRequest) {
	best, bestPosition := 0, len(s.commits)+1
	for _, pr := range candidates {
		landing := s.byID[pr.MergeCommit]
		if landing == nil && pr.MergeCommit != "" {
			continue // it merged outside the range
		}
		s.pulls[pr.Number] = pr
		position := len(s.commits) // with no merge commit known, it counts as the last to land
		if landing != nil {
			position = landing.position
		}
		isEarlier := position < bestPosition || position == bestPosition && pr.Number < best
		if position >= c.position && isEarlier {
			best, bestPosition = pr.Number, position
		}
	}
	if c.PR == 0 && best != c.via.owner() {
		c.PR = best
	}
}
