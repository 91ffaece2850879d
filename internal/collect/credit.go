package collect

import (
	"go/token"
	"path"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
)

// Credit finds the pull requests behind each change, by reading the gates
// before and after each one that touched their packages.
func (g Gates) Credit(d *GateDiff, h *History) error {
	if d.ByVersion || len(d.Changes) == 0 {
		return nil
	}
	var dirs, patterns []string
	for _, declaration := range slices.Concat(d.Before.Declarations, d.After.Declarations) {
		dirs, patterns = append(dirs, path.Dir(declaration.File)), append(patterns, declaration.File)
		for _, constant := range declaration.Constants {
			patterns = append(patterns, constant.Start.Filename)
		}
	}
	patterns = slices.Compact(slices.Sorted(slices.Values(append(patterns, dirs...))))
	touching, err := h.touching(g.Repo, patterns, nil)
	if err != nil {
		return err
	}
	sets := map[string]decl.Set{"": {}}
	d.Steps = map[int][]featuregates.Change{}
	credited := map[string][]*node{}
	for _, n := range touching {
		parent := append(slices.Clip(n.Parents), "")[0]
		for _, commit := range []string{parent, n.ID} {
			if _, ok := sets[commit]; !ok {
				if sets[commit], err = g.readAgain(commit, dirs); err != nil {
					return err
				}
			}
		}
		for _, step := range decl.Diff(sets[parent], sets[n.ID]) {
			// A pull request that merges a branch only carries the changes made on it.
			if !slices.ContainsFunc(credited[step.Gate], n.brought) {
				credited[step.Gate], d.Steps[n.pr] = append(credited[step.Gate], n), append(d.Steps[n.pr], step)
			}
		}
	}
	for i := range d.Changes {
		change := &d.Changes[i]
		change.PRs = []int{}
		for _, n := range credited[change.Gate] {
			change.PRs = append(change.PRs, n.pr)
		}
		slices.Sort(change.PRs)
		change.PRs = slices.Compact(change.PRs)
	}
	return nil
}

func (g Gates) readAgain(commit string, dirs []string) (decl.Set, error) {
	if g.File == "" {
		return gosource.ReadPackages(g.Repo.Tree(commit), dirs)
	}
	set, err := readRegistry(g.Repo.Tree(commit), g.File)
	if err != nil {
		// A file that was broken for a while hides its gates, and stops nothing.
		set.Problems = []decl.Problem{{Span: decl.Span{Start: token.Position{Filename: g.File}}}}
	}
	return set, nil
}

// brought reports whether the merge brought in another commit.
func (n *node) brought(other *node) bool {
	for via := other.via; via != nil; via = via.via {
		if via == n {
			return true
		}
	}
	return false
}
