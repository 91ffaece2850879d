package gates

import (
	"cmp"
	"go/token"
	"runtime"
	"sync"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/pulls"
)

// maxStepReaders bounds the memory and the git processes of a machine with many cores.
const maxStepReaders = 4

// steps returns what each of some commits did to the gates of a few known folders.
// Each reader takes a run of them, since it has less to parse for a neighbour of the last.
func (s *Source) steps(commits []*pulls.Commit, dirs []string) ([][]featuregates.Change, error) {
	readers := min(runtime.GOMAXPROCS(0), maxStepReaders, len(commits))
	steps := make([][]featuregates.Change, len(commits))
	errs := make([]error, readers)
	var running sync.WaitGroup
	for n := range readers {
		reader := &folderReader{repo: s.project.Repo.Twin(), source: s.reader.Twin(), registry: s.file, dirs: dirs}
		start := n * len(commits) / readers
		end := (n + 1) * len(commits) / readers
		running.Go(func() {
			defer reader.repo.Close()
			for i := start; i < end && errs[n] == nil; i++ {
				steps[i], errs[n] = reader.changesIn(commits[i])
			}
		})
	}
	running.Wait()
	return steps, cmp.Or(errs...)
}

// InFolders reads the gates of a few known folders at a commit, which takes no search.
func (s *Source) InFolders(commit string, dirs []string) (decl.Set, error) {
	reader := folderReader{repo: s.project.Repo, source: s.reader, registry: s.file, dirs: dirs}
	return reader.at(commit)
}

// folderReader reads the gates of some folders, or else of a registry file.
type folderReader struct {
	repo     *git.Repo
	source   *gosource.Reader
	registry string
	dirs     []string
	// lastTree is nil until one has been read, and lastSet is its gates.
	lastTree *git.Tree
	lastSet  decl.Set
}

func (r *folderReader) changesIn(commit *pulls.Commit) ([]featuregates.Change, error) {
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
func (r *folderReader) at(commit string) (decl.Set, error) {
	if commit == "" {
		return decl.Set{}, nil
	}
	tree := r.repo.Tree(commit)
	// A commit's parent mostly has the gates of the commit that was read last.
	if r.lastTree != nil && r.lastTree.ReadsLike(tree) {
		return r.lastSet, nil
	}
	set, err := r.read(tree)
	r.lastTree = tree
	r.lastSet = set
	return set, err
}

func (r *folderReader) read(tree *git.Tree) (decl.Set, error) {
	if r.registry == "" {
		return r.source.ReadPackages(tree, r.dirs)
	}
	set, err := readRegistry(tree, r.registry)
	if err != nil {
		// A file that was broken for a while hides its gates, and stops nothing.
		set.Problems = []decl.Problem{{Span: decl.Span{Start: token.Position{Filename: r.registry}}, IsWholeFile: true}}
	}
	return set, nil
}
