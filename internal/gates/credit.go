package gates

import (
	"go/token"
	"path"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/pulls"
)

// Credit finds the pull requests behind each change, by reading the gates
// before and after each one that touched their packages.
func (s *Source) Credit(d *Diff, landed *pulls.Landed) error {
	if d.ByVersion || len(d.Changes) == 0 {
		return nil
	}
	dirs, files := d.places()
	touching, err := landed.Touching(slices.Concat(dirs, files), nil)
	if err != nil {
		return err
	}
	reader := stepReader{source: s, dirs: slices.Concat(dirs, d.Before.TypeDirs, d.After.TypeDirs), sets: map[string]decl.Set{}}
	d.Steps = map[int][]featuregates.Change{}
	credited := map[string][]*pulls.Commit{} // by gate
	for _, commit := range touching {
		if commit.PR == 0 {
			continue
		}
		steps, err := reader.changesIn(commit)
		if err != nil {
			return err
		}
		for _, step := range steps {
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

// places returns the folders that declare gates at either end, and the files of the declarations and their constants.
func (d *Diff) places() (dirs, files []string) {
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

// stepReader reads the gates of a few known folders, once for each commit.
type stepReader struct {
	source *Source
	dirs   []string
	sets   map[string]decl.Set
}

func (r stepReader) changesIn(commit *pulls.Commit) ([]featuregates.Change, error) {
	before, err := r.at(commit.FirstParent())
	if err != nil {
		return nil, err
	}
	after, err := r.at(commit.ID)
	if err != nil {
		return nil, err
	}
	changes, _ := decl.Diff(before, after)
	return changes, nil
}

// at returns no gates for the empty commit, which is the parent of a root.
func (r stepReader) at(commit string) (decl.Set, error) {
	if set, known := r.sets[commit]; known || commit == "" {
		return set, nil
	}
	set, err := r.source.InFolders(commit, r.dirs)
	r.sets[commit] = set
	return set, err
}

// InFolders reads the gates of a few known folders at a commit, which takes no search.
func (s *Source) InFolders(commit string, dirs []string) (decl.Set, error) {
	tree := s.project.Repo.Tree(commit)
	if s.file == "" {
		return s.reader.ReadPackages(tree, dirs)
	}
	set, err := readRegistry(tree, s.file)
	if err != nil {
		// A file that was broken for a while hides its gates, and stops nothing.
		set.Problems = []decl.Problem{{Span: decl.Span{Start: token.Position{Filename: s.file}}, IsWholeFile: true}}
	}
	return set, nil
}
