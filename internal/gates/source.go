// Package gates reads a project's feature gates at any commit, compares them,
// and credits each change to its pull requests.
package gates

import (
	"cmp"
	"errors"
	"io/fs"

	"github.com/gatelog/gatelog/data"
	"github.com/gatelog/gatelog/internal/area"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// BuiltIn names the registry of Kubernetes' gates that is compiled in.
const BuiltIn = "kubernetes"

// ErrNotFolder is wrapped in the error for a path to Go source that names a file.
var ErrNotFolder = errors.New("is a file")

// Options say where the gates are. With neither paths nor a registry, the config does.
type Options struct {
	// Paths limit the Go source that is read.
	Paths []string
	// Registry is a YAML file to read instead of Go, or BuiltIn.
	Registry string
	// Draft, if set, has edits that are read as if they were saved.
	Draft *Draft
}

// Source reads gates from where a project keeps them.
type Source struct {
	// Draft stands in for the files of the working tree that it has edited.
	Draft *Draft

	project *project.Project
	reader  *gosource.Reader
	paths   []string
	// area is the Go source whose gates count.
	area area.Area
	// file, if set, is a registry to read instead of Go. It is a path in the
	// repository, unless outside is set too.
	file string
	// outside is the text of a registry that is not in the repository, and so is the same at every commit.
	outside []byte
	// namedLinks are the broken links that the user has been told of.
	namedLinks []string
	// read, unless it is nil, keeps the snapshot of each commit. The end of one range is the start of the next.
	read map[string]Snapshot
	// searches are those of commits, by name.
	searches map[string]*git.Search
}

// Open returns the source that the options name.
func Open(p *project.Project, o Options) (*Source, error) {
	s, err := locate(p, o)
	if err != nil {
		return nil, err
	}
	s.Draft = cmp.Or(o.Draft, NewDraft())
	s.searches = map[string]*git.Search{}
	s.reader, err = gosource.NewReader(p.Config.Gates.Declarations)
	return s, err
}

func locate(p *project.Project, o Options) (*Source, error) {
	switch {
	case o.Paths != nil:
		paths, err := p.Folder.TreePaths(o.Paths)
		return &Source{project: p, paths: paths}, err
	case o.Registry == BuiltIn:
		return &Source{project: p, file: BuiltIn, outside: data.Kubernetes()}, nil
	case o.Registry != "":
		return openRegistry(p, o.Registry)
	}
	return &Source{project: p, paths: p.Config.Gates.Paths, area: area.Of(p.Config.Selected), file: p.Config.Gates.Registry}, nil
}

// OpenWithin is Open for the gates that Go source declares in an area. Paths that the user named are read whole.
func OpenWithin(p *project.Project, o Options, within area.Area) (*Source, error) {
	s, err := Open(p, o)
	if err != nil {
		return nil, err
	}
	s.read = map[string]Snapshot{}
	if o.Paths == nil {
		s.area = within
	}
	return s, nil
}

func openRegistry(p *project.Project, name string) (*Source, error) {
	if relative, inside := p.Folder.Within(name); inside && !p.Folder.IsBare() {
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
