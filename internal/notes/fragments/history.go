package fragments

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/pulls"
)

// Added are the fragments that a range adds.
type Added struct {
	layouts Layouts
	files   []*file
}

// file is the life of one fragment within a range.
type file struct {
	addedBy changelog.Ref
	// name is its last name, and commit one that has its last version.
	name, commit       string
	deleted, withdrawn bool
	fragments          []changelog.Fragment
}

// Read follows the fragments through a range that ends at a commit. Most are
// gone by then, so each is read from the last commit that has it.
func Read(repo *git.Repo, c config.Config, landed *pulls.Landed, end string) (Added, error) {
	added := Added{layouts: In(repo.Tree(end), c)}
	if len(added.layouts.all) == 0 {
		return added, nil
	}
	steps, err := landed.Steps(added.layouts.folders())
	if err != nil {
		return Added{}, err
	}
	byName := map[string]*file{}
	for _, step := range steps {
		deleted := added.follow(step, byName)
		if len(deleted) == 0 {
			continue
		}
		changes, err := landed.AllFiles(step)
		if err != nil {
			return Added{}, err
		}
		isRelease := added.isRelease(step, changes)
		for _, f := range deleted {
			f.withdrawn = !isRelease
			f.commit = step.Parents[0]
		}
	}
	added.readFiles(repo, end)
	return added, added.checkMatches(steps)
}

// readFiles shares one tree among the files of a commit. Listing a folder of thousands for each of them would take long.
func (a Added) readFiles(repo *git.Repo, end string) {
	trees := map[string]*git.Tree{end: repo.Tree(end)}
	for _, f := range a.files {
		if _, err := fs.Stat(trees[end], f.name); err == nil && !f.deleted {
			f.commit = end
		}
		if trees[f.commit] == nil {
			trees[f.commit] = repo.Tree(f.commit)
		}
		f.fragments = a.layouts.read(trees[f.commit], f.name)
	}
}

// follow records what a step does to the files, and returns those that it deletes.
func (a *Added) follow(step pulls.Step, byName map[string]*file) (deleted []*file) {
	for _, change := range step.Files {
		_, isFragment := a.layouts.of(change.After)
		_, wasFragment := a.layouts.of(change.Before)
		f := byName[change.Before]
		if !wasFragment {
			f = byName[change.After]
		}
		switch {
		case f != nil && !isFragment && !f.deleted:
			f.deleted = true
			deleted = append(deleted, f)
		case !isFragment:
		// A name that a release has freed may be used again. A merged branch or a reverted revert only brings the file back.
		case !wasFragment && (f == nil || f.deleted && !f.withdrawn):
			f = &file{addedBy: step.Ref(), name: change.After, commit: step.ID}
			byName[f.name] = f
			a.files = append(a.files, f)
		case f != nil:
			delete(byName, f.name)
			*f = file{addedBy: f.addedBy, name: change.After, commit: step.ID}
			byName[f.name] = f
		}
	}
	return deleted
}

var (
	changelogName  = regexp.MustCompile(`(?i)^(?:change-?log|changes|news|history|release[-_ ]?notes?|v?\d+\.\d+)[^/]*$`)
	releaseSubject = regexp.MustCompile(`(?i)\b(?:releas\w+|changelog|notes|prepare)\W*(?:(?:for|of|the|version) )*[\w/-]*\d\.\d|\d\.\d\S* (?:release|changelog)\b`)
	revertSubject  = regexp.MustCompile(`(?i)\brevert`)
)

// isRelease reports whether a step that deletes fragments publishes them. It
// does if it writes a changelog, says so, or clears away several.
func (a *Added) isRelease(step pulls.Step, changes []pulls.FileChange) bool {
	const several = 3
	deleted, addsAny := 0, false
	for _, change := range changes {
		_, isFragment := a.layouts.of(change.After)
		if !isFragment && changelogName.MatchString(path.Base(change.After)) && isProse(change.After) {
			return true
		}
		_, wasFragment := a.layouts.of(change.Before)
		addsAny = addsAny || isFragment && !wasFragment
		if wasFragment && !isFragment {
			deleted++
		}
	}
	saysSo := releaseSubject.MatchString(step.Subject()) && !addsAny
	return !revertSubject.MatchString(step.Subject()) && (deleted >= several || saysSo)
}

func isProse(file string) bool {
	return slices.Contains([]string{"", ".md", ".txt", ".rst", ".adoc"}, path.Ext(file))
}

// Count returns how many files are named as fragments are.
func (a Added) Count() int {
	count := 0
	for _, f := range a.files {
		if layout, _ := a.layouts.of(f.name); layout.fits(f.name) {
			count++
		}
	}
	return count
}

// checkMatches refuses a layout of the project's own that takes none of the files which the range adds below its folder.
func (a Added) checkMatches(steps []pulls.Step) error {
	for _, layout := range a.layouts.all {
		isTaken := func(f *file) bool { return layout.holds(f.name) }
		if slices.ContainsFunc(a.files, isTaken) {
			continue
		}
		missed := layout.firstAddedBelow(steps)
		if missed == "" {
			continue
		}
		if _, isBuiltIn := config.Default().Fragments[layout.name]; !isBuiltIn {
			return fmt.Errorf("fragments.%s matches nothing, although %s was added; give it a pattern for that path below its folder, or ignore the file", layout.name, missed)
		}
	}
	return nil
}

// firstAddedBelow returns a new file below the layout's folder that may be meant as a fragment, or "".
func (l Layout) firstAddedBelow(steps []pulls.Step) string {
	for _, step := range steps {
		for _, change := range step.Files {
			_, isBelow := l.below(change.After)
			name := path.Base(change.After)
			isOther := isNeverFragment(name) || changelogName.MatchString(name) || matchesAny(l.Ignore, name)
			if isBelow && change.Before == "" && !isOther {
				return change.After
			}
		}
	}
	return ""
}
