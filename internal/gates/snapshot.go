package gates

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/mentions"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Snapshot is the gates of one tree.
type Snapshot struct {
	decl.Set
	// Files is the tree. It is nil for a registry from outside the repository.
	Files fs.FS
	// Partial is set if the tree's Go source may declare gates that were not asked for.
	Partial bool
	// Reader is what read it, and can read more of its Go source.
	Reader *gosource.Reader

	repo    *git.Repo
	commit  string
	outside []byte
}

// Text returns the text of a file that a declaration stands in, or nil if it cannot be read.
func (s Snapshot) Text(name string) []byte {
	if s.Files == nil {
		return s.outside
	}
	text, _ := textfile.ReadFS(s.Files, name) // a finding stands without its line
	return text
}

// DiffersFrom reports whether a commit has another text for a file that declares gates.
func (s Snapshot) DiffersFrom(commit string) bool {
	committed := Snapshot{Files: s.repo.Tree(commit)}
	files := map[string]bool{}
	for _, d := range s.Declarations {
		files[d.File] = true
	}
	for file := range files {
		if !bytes.Equal(textfile.LF(s.Text(file)), textfile.LF(committed.Text(file))) {
			return true
		}
	}
	return false
}

// AllOfGo reads the gates of all the tree's Go source, whichever were asked for.
func (s Snapshot) AllOfGo() (decl.Set, error) {
	return s.Reader.Read(s.Files, nil, gosource.PlainIndex(s.Files))
}

// Mentions finds where the tree speaks of gates.
func (s Snapshot) Mentions(request mentions.Request) (*mentions.Index, error) {
	if s.commit != "" {
		_ = s.repo.PrefetchText(s.commit) // the index names what is still lacking
	}
	return mentions.Read(s.Files, s.Reader, request)
}

// At reads the gates at a commit, or in the working tree if commit is empty.
// A path or a registry file that is not there is an error.
func (s *Source) At(commit string) (Snapshot, error) {
	snapshot, err := s.Earlier(commit)
	if err != nil || s.IsOutside() {
		return snapshot, err
	}
	s.area.WarnOfUnmatched(s.project.Log, "in "+treeName(commit), snapshot.Files)
	wanted := s.paths
	if s.file != "" {
		wanted = []string{s.file}
	}
	for _, name := range wanted {
		info, err := fs.Stat(snapshot.Files, name)
		if err != nil {
			return snapshot, fmt.Errorf("%s is not in %s; give its path from the root of the repository", name, treeName(commit))
		}
		if s.file == "" && !info.IsDir() {
			return snapshot, fmt.Errorf("%s %w", name, ErrNotFolder)
		}
	}
	return snapshot, nil
}

func treeName(commit string) string {
	if commit == "" {
		return "the working tree"
	}
	return fmt.Sprintf("commit %.12s", commit)
}

// Earlier is At for a commit that may be older than the paths or the file.
func (s *Source) Earlier(commit string) (Snapshot, error) {
	if s.IsOutside() {
		text := s.outside
		if edited, isEdited := s.Draft.edited[s.file]; isEdited {
			text = edited
		}
		set, err := decl.FromYAML(s.file, text)
		return Snapshot{Set: set, outside: text}, err
	}
	if commit == "" && s.project.Folder.IsBare() {
		head, err := s.project.Folder.Commit("HEAD")
		if err != nil {
			return Snapshot{}, err
		}
		commit = head
	}
	if known, ok := s.read[commit]; ok {
		return known, nil
	}
	files, err := s.tree(commit)
	if err != nil {
		return Snapshot{}, err
	}
	if commit == "" && len(s.Draft.edited) > 0 {
		files = unsavedTree{ReadLinkFS: files.(fs.ReadLinkFS), texts: maps.Clone(s.Draft.edited)}
	}
	set, err := s.declarations(files, commit)
	s.warnOfLinks(set.BrokenLinks)
	snapshot := Snapshot{Set: set, Files: files, Reader: s.reader, repo: s.project.Repo, commit: commit, Partial: s.file != "" || len(s.paths) > 0 || !s.area.IsAll()}
	if err == nil && commit != "" && s.read != nil {
		s.read[commit] = snapshot
	}
	return snapshot, err
}

func (s *Source) tree(commit string) (fs.FS, error) {
	switch repo := s.project.Repo; {
	case repo == nil:
		return os.DirFS(s.project.Folder.Root), nil
	case commit == "":
		return repo.WorkTree()
	default:
		return repo.Tree(commit), nil
	}
}

func (s *Source) declarations(files fs.FS, commit string) (decl.Set, error) {
	if s.file != "" {
		return readRegistry(files, s.file)
	}
	set, err := s.reader.Read(files, s.dirs(), s.index(files, commit))
	set = set.Within(s.area.Has)
	for _, problem := range set.Problems {
		if problem.IsLost && s.mayHoldGates(problem.Start.Filename, set) {
			const advice = "run `git fsck`; a partial clone must be able to reach its remote"
			return decl.Set{}, fmt.Errorf("git cannot read %s in %s, and it may hold gates; %s", problem.Start.Filename, treeName(commit), advice)
		}
	}
	return set, err
}

var namedForGates = regexp.MustCompile(`(?i)feature|gate`)

// mayHoldGates judges a file that git lacks. A partial clone may lack any, while a mirror leaves out only large, generated ones.
func (s *Source) mayHoldGates(lost string, found decl.Set) bool {
	isBeside := func(d decl.Declaration) bool { return path.Dir(d.File) == path.Dir(lost) }
	return s.project.Repo.IsPartial() || len(found.Declarations) == 0 || namedForGates.MatchString(lost) || slices.ContainsFunc(found.Declarations, isBeside)
}

// dirs returns the folders that are searched. None is the whole tree.
func (s *Source) dirs() []string {
	if folder := s.project.Config.Selected.Folder; len(s.paths) == 0 && folder != "" {
		return append([]string{folder}, s.extraDirs()...)
	}
	return s.paths
}

// extraDirs returns the component's extra paths, if the area has them.
func (s *Source) extraDirs() []string {
	return slices.DeleteFunc(slices.Clone(s.project.Config.Selected.ExtraPaths), func(name string) bool { return !s.area.Has(name) })
}

func (s *Source) index(files fs.FS, commit string) gosource.Index {
	if commit == "" {
		return gosource.PlainIndex(files)
	}
	return func(dirs []string, search gosource.Search) (found, links []string, err error) {
		return s.searchOfCommits(search).In(commit, dirs)
	}
}

// searchOfCommits returns the same one each time, since it remembers what it has read.
func (s *Source) searchOfCommits(search gosource.Search) *git.Search {
	if known := s.searches[search.Name]; known != nil {
		return known
	}
	s.searches[search.Name] = s.project.Repo.NewSearch(git.GoFilter{
		SkipsFolder: gosource.IsSkipped,
		ReadsFile:   gosource.IsSourceName,
		Wants:       search.Wants,
	})
	return s.searches[search.Name]
}

// warnOfLinks names each link once, however many trees have it.
func (s *Source) warnOfLinks(links []string) {
	for _, link := range links {
		if !slices.Contains(s.namedLinks, link) {
			s.namedLinks = append(s.namedLinks, link)
			s.project.Log.Warnf("%s %w within the repository, so any gates behind it are not read", link, textfile.ErrBrokenLink)
		}
	}
}

// readRegistry returns no gates for a file that is not there.
func readRegistry(files fs.FS, name string) (decl.Set, error) {
	text, err := textfile.ReadFS(files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return decl.Set{}, nil
	}
	if err != nil {
		return decl.Set{}, err
	}
	return decl.FromYAML(name, text)
}
