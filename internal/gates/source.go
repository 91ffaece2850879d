// Package gates reads a project's feature gates at any commit, compares them,
// and credits each change to its pull requests.
package gates

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrNotFolder is wrapped in the error for a path to Go source that names a file.
var ErrNotFolder = errors.New("is a file")

// Options say where the gates are. With neither field, the config does.
type Options struct {
	// Paths limit the Go source that is read.
	Paths []string
	// Registry is a YAML file to read instead of Go, or BuiltIn.
	Registry string
}

// Source reads gates from where a project keeps them.
type Source struct {
	project *project.Project
	paths   []string
	// area is the Go source whose gates count.
	area project.Area
	// file, if set, is a registry to read instead of Go. It is a path in the
	// repository, unless outside is set too.
	file string
	// outside is the text of a registry that is not in the repository, and so is the same at every commit.
	outside []byte
	// unsaved are texts that stand in for files of the working tree.
	unsaved map[string][]byte
	// namedLinks are the broken links that the user has been told of.
	namedLinks []string
	// read, unless it is nil, keeps the snapshot of each commit. The end of one range is the start of the next.
	read map[string]Snapshot
}

// Open returns the source that the options name.
func Open(p *project.Project, o Options) (*Source, error) {
	switch {
	case o.Paths != nil:
		paths, err := p.TreePaths(o.Paths)
		return &Source{project: p, paths: paths}, err
	case o.Registry == BuiltIn:
		return &Source{project: p, file: BuiltIn, outside: data.Kubernetes()}, nil
	case o.Registry != "":
		return openRegistry(p, o.Registry)
	}
	return &Source{project: p, paths: p.Config.Gates.Paths, area: p.ComponentArea(), file: p.Config.Gates.Registry}, nil
}

// OpenWithin is Open for the gates that Go source declares in an area. Paths that the user named are read whole.
func OpenWithin(p *project.Project, o Options, area project.Area) (*Source, error) {
	s, err := Open(p, o)
	if err != nil {
		return nil, err
	}
	s.read = map[string]Snapshot{}
	if o.Paths == nil {
		s.area = area
	}
	return s, nil
}

func openRegistry(p *project.Project, name string) (*Source, error) {
	if relative, inside := p.Within(name); inside && !p.IsBare() {
		return &Source{project: p, file: relative}, nil
	}
	text, err := textfile.Read(name)
	if errors.Is(err, fs.ErrNotExist) && fs.ValidPath(name) {
		// It may be a path from the repository's root, or in one of its commits.
		return &Source{project: p, file: name}, nil
	}
	return &Source{project: p, file: name, outside: text}, err
}

// IsOutside reports whether the gates are in a registry that is no part of the repository.
func (s *Source) IsOutside() bool { return s.outside != nil }

// Snapshot is the gates of one tree.
type Snapshot struct {
	decl.Set
	// Files is the tree. It is nil for a registry from outside the repository.
	Files fs.FS
	// Partial is set if the tree's Go source may declare gates that were not asked for.
	Partial bool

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

// At reads the gates at a commit, or in the working tree if commit is empty.
// A path or a registry file that is not there is an error.
func (s *Source) At(commit string) (Snapshot, error) {
	snapshot, err := s.Earlier(commit)
	if err != nil || s.IsOutside() {
		return snapshot, err
	}
	s.project.WarnOfUnmatched(s.area, "in "+treeName(commit), snapshot.Files)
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
		set, err := decl.FromYAML(s.file, s.outside)
		return Snapshot{Set: set, outside: s.outside}, err
	}
	if commit == "" && s.project.IsBare() {
		head, err := s.project.Commit("HEAD")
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
	if commit == "" && s.unsaved != nil {
		files = unsavedTree{ReadLinkFS: files.(fs.ReadLinkFS), texts: s.unsaved}
	}
	set, err := s.declarations(files, commit)
	s.warnOfLinks(set.BrokenLinks)
	snapshot := Snapshot{Set: set, Files: files, Partial: s.file != "" || len(s.paths) > 0 || !s.area.IsAll()}
	if err == nil && commit != "" && s.read != nil {
		s.read[commit] = snapshot
	}
	return snapshot, err
}

func (s *Source) tree(commit string) (fs.FS, error) {
	switch repo := s.project.Repo; {
	case repo == nil:
		return os.DirFS(s.project.Root), nil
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
	set, err := s.readGo(files, commit)
	return set.Within(s.area.Has), err
}

func (s *Source) readGo(files fs.FS, commit string) (decl.Set, error) {
	dirs := s.paths
	if folder := s.project.Config.Selected.Folder; len(dirs) == 0 && folder != "" {
		dirs = []string{folder}
	}
	if commit == "" {
		return gosource.Read(files, dirs)
	}
	repo := s.project.Repo
	return gosource.ReadWith(files, dirs, gosource.Index{
		Grep:  func(dirs, words []string) ([]string, error) { return repo.GrepGo(commit, dirs, words) },
		Links: func(dirs []string) ([]string, error) { return repo.Links(commit, dirs) },
	})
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
