package collect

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
)

// History is a range, commit by commit.
type History struct {
	Merges []changelog.Merge
	// Pulls is every pull request that was read, by number: those merged, the
	// originals of backports, and those that a subject named in vain.
	Pulls []changelog.PullRequest
	// Omitted has the commits of no pull request, and all that could not be read.
	Omitted []changelog.Omission
	// Doubts are what a user should look at before trusting the result.
	Doubts []string
	nodes  []*node
}

// maxBackportDepth bounds a chain of backports of backports.
const maxBackportDepth = 5

func (s *search) history(ctx context.Context) (*History, error) {
	landings := s.landings()
	h := &History{nodes: s.nodes, Merges: make([]changelog.Merge, 0, len(landings)), Pulls: make([]changelog.PullRequest, 0, len(s.pulls))}
	reverts := s.reverts()
	for _, number := range slices.SortedFunc(maps.Keys(landings), func(a, b int) int {
		return cmp.Or(landings[a].position-landings[b].position, a-b)
	}) {
		if n := landings[number]; s.unreadable[number] != nil {
			h.Omitted = append(h.Omitted, n.omission(number, changelog.ReasonUnreadable, s.unreadable[number].Error()))
		} else {
			h.Merges = append(h.Merges, changelog.Merge{PullRequest: s.pulls[number], Commit: n.ID, Reverts: reverts[number]})
		}
	}
	if err := s.fetchOriginals(ctx, h); err != nil {
		return nil, err
	}
	s.accountForRest(h)
	for _, number := range slices.Sorted(maps.Keys(s.pulls)) {
		h.Pulls = append(h.Pulls, s.pulls[number])
	}
	return h, nil
}

func (n *node) omission(pr int, reason changelog.Reason, detail string) changelog.Omission {
	return changelog.Omission{PR: pr, Commit: n.ID, Title: n.Subject(), Reason: reason, Detail: detail}
}

// landings returns the commit with which each pull request was complete.
func (s *search) landings() map[int]*node {
	landings := map[int]*node{}
	for _, n := range s.nodes {
		if n.pr != 0 {
			landings[n.pr] = n
		}
	}
	for number, pr := range s.pulls {
		if n := s.byID[pr.MergeCommit]; n != nil {
			landings[number] = n
		}
	}
	return landings
}

// fetchOriginals reads what the backports name. A backport whose original
// cannot be read is itself unreadable, since its entry may come from there.
func (s *search) fetchOriginals(ctx context.Context, h *History) error {
	needs := map[int][]int{} // by merge, the originals still to follow
	for _, merge := range h.Merges {
		if origins := merge.BackportOf(); origins != nil {
			needs[merge.Number] = origins
		}
	}
	broken := map[int]error{}
	for depth := 0; len(needs) > 0 && depth < maxBackportDepth; depth++ {
		wanted := slices.Concat(slices.Collect(maps.Values(needs))...)
		slices.Sort(wanted)
		if err := s.fetch(ctx, slices.DeleteFunc(slices.Compact(wanted), func(n int) bool { return s.pulls[n].Number != 0 || s.unreadable[n] != nil })); err != nil {
			return err
		}
		further := map[int][]int{}
		for number, origins := range needs {
			for _, origin := range origins {
				if err := s.unreadable[origin]; err != nil && !errors.Is(err, errNoSuchPull) {
					broken[number] = fmt.Errorf("its original #%d: %w", origin, err)
				} else if next := s.pulls[origin].BackportOf(); next != nil {
					further[number] = append(further[number], next...)
				}
			}
		}
		needs = further
	}
	h.Merges = slices.DeleteFunc(h.Merges, func(m changelog.Merge) bool {
		if err := broken[m.Number]; err != nil {
			h.Omitted = append(h.Omitted, s.byID[m.Commit].omission(m.Number, changelog.ReasonUnreadable, err.Error()))
		}
		return broken[m.Number] != nil
	})
	return nil
}

func (s *search) accountForRest(h *History) {
	var unconfirmed []string
	for _, n := range s.nodes {
		switch {
		case n.failure != nil && n.pr == 0:
			h.Omitted = append(h.Omitted, n.omission(0, changelog.ReasonUnreadable, n.failure.Error()))
		case n.owner() != 0:
		case n.number != 0:
			unconfirmed = append(unconfirmed, fmt.Sprintf("#%d", n.number))
			h.Omitted = append(h.Omitted, n.omission(0, changelog.ReasonNoPR, fmt.Sprintf("no pull request #%d is known to have merged as this commit", n.number)))
		default:
			h.Omitted = append(h.Omitted, n.omission(0, changelog.ReasonNoPR, "no pull request is known for this commit"))
		}
	}
	if unconfirmed != nil {
		s.doubts = append(s.doubts, fmt.Sprintf("commit subjects name %s, but no such pull request merged as that commit; if these are not issues, check --repo or --prs", sample(unconfirmed)))
	}
	h.Doubts = s.doubts
}

func sample(items []string) string {
	const most = 10
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

// Incomplete returns an error that names all that could not be read, or nil.
func (h *History) Incomplete() error {
	byCause, count := map[string][]string{}, 0
	for _, omission := range h.Omitted {
		if omission.Reason != changelog.ReasonUnreadable {
			continue
		}
		name := fmt.Sprintf("#%d", omission.PR)
		if omission.PR == 0 {
			name = fmt.Sprintf("commit %.12s", omission.Commit)
		}
		byCause[omission.Detail], count = append(byCause[omission.Detail], name), count+1
	}
	if count == 0 {
		return nil
	}
	var causes []string
	for _, cause := range slices.Sorted(maps.Keys(byCause)) {
		causes = append(causes, fmt.Sprintf("\n  %s: %s", sample(byCause[cause]), cause))
	}
	return fmt.Errorf("%d of the range's pull requests could not be read:%s\nRun again to fetch only those, or pass --allow-incomplete to go on without them",
		count, strings.Join(causes[:min(len(causes), 10)], ""))
}

// Commits counts the range's commits, and those of them that belong to a pull request.
func (h *History) Commits() (all, inPullRequests int) {
	for _, n := range h.nodes {
		if n.owner() != 0 {
			inPullRequests++
		}
	}
	return len(h.nodes), inPullRequests
}

// Rebased returns, by pull request, the commits that it landed besides its merge commit.
func (h *History) Rebased() map[int][]string {
	mergeCommits := map[int]string{}
	for _, merge := range h.Merges {
		mergeCommits[merge.Number] = merge.MergeCommit
	}
	rebased := map[int][]string{}
	for _, n := range h.nodes {
		if n.pr != 0 && n.asked && n.ID != mergeCommits[n.pr] {
			rebased[n.pr] = append(rebased[n.pr], n.ID)
		}
	}
	return rebased
}

// touching returns the commits that landed a pull request's changes to some paths.
func (h *History) touching(repo *git.Repo, include, exclude []string) ([]*node, error) {
	landed := slices.DeleteFunc(slices.Clone(h.nodes), func(n *node) bool { return n.pr == 0 })
	commits := make([]git.Commit, len(landed))
	for i, n := range landed {
		commits[i] = n.Commit
	}
	touches, err := repo.Touching(commits, include, exclude)
	return slices.DeleteFunc(landed, func(n *node) bool { return !touches[n.ID] }), err
}
