package pulls

import (
	"maps"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/git"
)

// Touching returns the commits that landed a pull request's changes, or changes of their
// own, below one of the included paths (anywhere, if there are none) and outside the excluded.
func (l *Landed) Touching(include, exclude []string) ([]*Commit, error) {
	landings := l.landings()
	touches, err := l.repo.Touching(plain(landings), include, exclude)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(landings, func(c *Commit) bool { return !touches[c.ID] }), nil
}

// PicksOutside returns the picks of batches whose originals the clone has, and that change nothing in an area.
func (l *Landed) PicksOutside(include, exclude []string) (map[changelog.Ref]bool, error) {
	if len(l.originals) == 0 {
		return nil, nil
	}
	touches, err := l.repo.Touching(plain(slices.Collect(maps.Values(l.originals))), include, exclude)
	outside := map[changelog.Ref]bool{}
	for ref, original := range l.originals {
		outside[ref] = !touches[original.ID]
	}
	return outside, err
}

func (l *Landed) landings() []*Commit {
	return slices.DeleteFunc(slices.Clone(l.commits), func(c *Commit) bool { return c.PR == 0 && !c.isDirect() })
}

func plain(commits []*Commit) []git.Commit {
	var all []git.Commit
	for _, c := range commits {
		all = append(all, c.Commit)
	}
	return all
}

// FileChange is what a commit did to a file.
type FileChange = git.FileChange

// Step is a commit that landed changes, and the files among them that were asked about.
type Step struct {
	*Commit
	Files []FileChange
}

// Steps returns, in order, what was done to the files below some folders.
func (l *Landed) Steps(folders []string) ([]Step, error) {
	landings := l.landings()
	changes, err := l.repo.Changes(plain(landings), folders)
	var steps []Step
	for _, c := range landings {
		if files := changes[c.ID]; files != nil {
			steps = append(steps, Step{Commit: c, Files: files})
		}
	}
	return steps, err
}

// AllFiles returns all that a step did, also outside the folders that were asked about.
func (l *Landed) AllFiles(step Step) ([]FileChange, error) {
	changes, err := l.repo.Changes([]git.Commit{step.Commit.Commit}, nil)
	return changes[step.ID], err
}

// OnlyChanging returns the commits of those merges that change files below some paths, and no others.
func (l *Landed) OnlyChanging(merges []changelog.Merge, paths []string) (map[string]bool, error) {
	var commits []git.Commit
	for _, merge := range merges {
		if c := l.byID[merge.Commit]; c != nil && merge.CarriedBy == 0 {
			commits = append(commits, c.Commit)
		}
	}
	if len(commits) == 0 || len(paths) == 0 {
		return nil, nil
	}
	changes, err := l.repo.Changes(commits, paths)
	commits = slices.DeleteFunc(commits, func(c git.Commit) bool { return changes[c.ID] == nil })
	if err != nil || len(commits) == 0 {
		return nil, err
	}
	changesMore, err := l.repo.Touching(commits, nil, paths)
	only := map[string]bool{}
	for _, c := range commits {
		only[c.ID] = !changesMore[c.ID]
	}
	return only, err
}
