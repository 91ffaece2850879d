package gates

import (
	"path"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/pulls"
)

// Credit finds the pull requests behind each change, by reading the gates
// before and after each one that touched their packages.
func (s *Source) Credit(d *Diff, landed *pulls.Landed) error {
	if d.ByVersion || len(d.Changes) == 0 {
		return nil
	}
	dirs, files := d.declaredIn()
	touching, err := landed.Touching(slices.Concat(dirs, files), nil)
	if err != nil {
		return err
	}
	touching = slices.DeleteFunc(touching, func(commit *pulls.Commit) bool { return commit.PR == 0 })
	steps, err := s.steps(touching, slices.Concat(dirs, d.Before.TypeDirs, d.After.TypeDirs))
	if err != nil {
		return err
	}
	d.Steps = map[int][]featuregates.Change{}
	credited := map[string][]*pulls.Commit{} // by gate
	for i, commit := range touching {
		for _, step := range steps[i] {
			// A pull request that merges a branch only carries the changes made on it.
			if slices.ContainsFunc(credited[step.Gate], commit.Brought) {
				continue
			}
			credited[step.Gate] = append(credited[step.Gate], commit)
			d.Steps[commit.PR] = append(d.Steps[commit.PR], step)
		}
	}
	for i, change := range d.Changes {
		d.Changes[i].PRs = pullNumbers(credited[change.Gate])
	}
	return nil
}

// CreditAll gives every change to one pull request. Number zero stands for one that is not open yet.
func (d *Diff) CreditAll(number int) {
	d.Steps = map[int][]featuregates.Change{}
	for i, change := range d.Changes {
		d.Steps[number] = append(d.Steps[number], change.Change)
		if number != 0 {
			d.Changes[i].PRs = []int{number}
		}
	}
}

// declaredIn returns the folders that declare gates at either end, and the files of the declarations and their constants.
func (d *Diff) declaredIn() (dirs, files []string) {
	for _, declaration := range slices.Concat(d.Before.Declarations, d.After.Declarations) {
		dirs = append(dirs, path.Dir(declaration.File))
		files = append(files, declaration.File)
		for _, constant := range declaration.Constants {
			files = append(files, constant.Start.Filename)
		}
	}
	slices.Sort(dirs)
	slices.Sort(files)
	return slices.Compact(dirs), slices.Compact(files)
}

func pullNumbers(commits []*pulls.Commit) []int {
	numbers := []int{}
	for _, commit := range commits {
		numbers = append(numbers, commit.PR)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
