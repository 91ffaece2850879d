package collect

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
)

// Source supplies pull requests. What it neither finds nor fails on does not
// exist. It returns an error only when the job cannot go on.
type Source interface {
	ByNumber(ctx context.Context, numbers []int) (found map[int]changelog.PullRequest, failed map[int]error, err error)
	ByCommit(ctx context.Context, commits []string) (found map[string][]changelog.PullRequest, failed map[string]error, err error)
}

// Finder works out which pull request each commit of a range belongs to.
type Finder struct {
	// Source is nil to rely on commit messages alone.
	Source Source
	// EveryCommit also looks up the commits inside merged pull requests, where
	// another pull request may have landed without a commit of its own.
	EveryCommit bool
}

// node is a commit, and what is known of it so far.
type node struct {
	git.Commit
	hint
	position int
	// via is the merge that brought it in from a side branch.
	via *node
	// pr is the pull request that it landed, as opposed to one that merely holds it.
	pr      int
	asked   bool
	failure error
}

// owner returns the pull request that the commit belongs to, or zero.
func (n *node) owner() int {
	for ; n != nil; n = n.via {
		if n.pr != 0 {
			return n.pr
		}
	}
	return 0
}

// search is one run of a Finder.
type search struct {
	Finder
	nodes []*node // parents first
	byID  map[string]*node
	pulls map[int]changelog.PullRequest
	// unreadable are pull requests that should exist and could not be had.
	unreadable map[int]error
	doubts     []string
}

var errNoSuchPull = errors.New("there is no such pull request; check --repo, or that the file holds it")

// Find takes commits with parents before children, the tip last.
func (f Finder) Find(ctx context.Context, commits []git.Commit) (*History, error) {
	if f.Source == nil {
		f.Source = readMessages(commits)
	}
	s := search{Finder: f, byID: map[string]*node{}, pulls: map[int]changelog.PullRequest{}, unreadable: map[int]error{}}
	numbers := map[int]bool{}
	for i, commit := range commits {
		n := &node{Commit: commit, hint: readHint(commit.Subject()), position: i}
		s.nodes, s.byID[n.ID] = append(s.nodes, n), n
		if n.number != 0 {
			numbers[n.number] = true
		}
	}
	if len(commits) > 0 {
		s.trace(s.nodes[len(s.nodes)-1], nil, map[*node]bool{})
	}
	if err := s.fetch(ctx, slices.Sorted(maps.Keys(numbers))); err != nil {
		return nil, err
	}
	s.confirmHints()
	for batch := s.unexplained(); len(batch) > 0; batch = s.unexplained() {
		if err := s.lookUp(ctx, batch); err != nil {
			return nil, err
		}
	}
	return s.history(ctx)
}

// trace follows first parents from tip, then each side branch, oldest first,
// so that a commit is credited to the first merge that brought it in.
func (s *search) trace(tip, via *node, seen map[*node]bool) {
	var chain []*node
	for n := tip; n != nil && !seen[n]; {
		seen[n], n.via, chain = true, via, append(chain, n)
		if len(n.Parents) == 0 {
			break
		}
		n = s.byID[n.Parents[0]]
	}
	for _, n := range slices.Backward(chain) {
		for _, parent := range n.Parents[min(1, len(n.Parents)):] {
			s.trace(s.byID[parent], n, seen)
		}
	}
}

func (s *search) fetch(ctx context.Context, numbers []int) error {
	found, failed, err := s.Source.ByNumber(ctx, numbers)
	maps.Copy(s.pulls, found)
	maps.Copy(s.unreadable, failed)
	return err
}

func (s *search) confirmHints() {
	for _, pr := range slices.Sorted(maps.Keys(s.pulls)) {
		if n := s.byID[s.pulls[pr].MergeCommit]; n != nil && (n.pr == 0 || n.number == pr) {
			n.pr = pr
		}
	}
	for _, n := range slices.Backward(s.nodes) {
		pr, found := s.pulls[n.number]
		// Inside a pull request, a subject with a number is most often a cherry-pick.
		standsAlone := n.via.owner() == 0 || s.isSync(n.via.owner())
		switch {
		case n.pr != 0 || pr.Unmerged:
		case s.unreadable[n.number] != nil,
			found && pr.MergeCommit == "" && (standsAlone || n.explicit),
			found && standsAlone && slices.Contains(submatches(copiedFrom, n.Message), pr.MergeCommit):
			n.pr = n.number
		}
	}
}

var longLivedBranch = regexp.MustCompile(`^(?:main|master|trunk|dev|develop|next|release[-/].*)$|(?:^|[-/_])sync(?:$|[-/_])|^merge[-/_]`)

// isSync reports whether a pull request looks like one that merges a branch on
// which other pull requests landed.
func (s *search) isSync(number int) bool {
	pr := s.pulls[number]
	return pr.Branch != pr.BaseBranch && longLivedBranch.MatchString(pr.Branch)
}

// unexplained returns the commits to look up next. A side branch waits for the
// answer on its merge, which usually explains all of it.
func (s *search) unexplained() []*node {
	var batch []*node
	waiting := map[*node]bool{}
	for _, n := range slices.Backward(s.nodes) {
		if waiting[n.via] && !s.EveryCommit {
			waiting[n] = true
			continue
		}
		// GitHub commits a rebase merge itself, which gives one away inside any other pull request.
		hidden := s.isSync(n.via.owner()) || n.CommitterEmail == "noreply@github.com" && len(n.Parents) == 1
		if !n.asked && (s.EveryCommit || n.pr == 0 && (n.via.owner() == 0 || hidden)) {
			waiting[n], batch = true, append(batch, n)
		}
	}
	return batch
}

func (s *search) lookUp(ctx context.Context, batch []*node) error {
	ids := make([]string, len(batch))
	for i, n := range batch {
		ids[i] = n.ID
	}
	found, failed, err := s.Source.ByCommit(ctx, ids)
	if err != nil {
		return err
	}
	for _, n := range batch {
		n.asked, n.failure = true, failed[n.ID]
		s.adopt(n, found[n.ID])
		if _, exists := s.pulls[n.number]; n.owner() == 0 && n.explicit && !exists && n.failure == nil {
			n.pr, s.unreadable[n.number] = n.number, errNoSuchPull
		}
	}
	return nil
}

// adopt gives a commit to the candidate that landed first with or after it.
func (s *search) adopt(n *node, candidates []changelog.PullRequest) {
	best, bestPosition := 0, len(s.nodes)+1
	for _, pr := range candidates {
		position := len(s.nodes)
		if landing := s.byID[pr.MergeCommit]; landing != nil {
			position = landing.position
		} else if pr.MergeCommit != "" {
			continue // it merged outside the range
		}
		s.pulls[pr.Number] = pr
		if position >= n.position && (position < bestPosition || position == bestPosition && pr.Number < best) {
			best, bestPosition = pr.Number, position
		}
	}
	if n.pr == 0 && best != n.via.owner() {
		n.pr = best
	}
}
