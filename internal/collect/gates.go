package collect

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Gates says where a project's gates are, and reads them at any commit.
type Gates struct {
	// Repo is nil outside a repository, where only Dir can be read.
	Repo *git.Repo
	Dir  string
	// Paths limits the Go source that is read.
	Paths []string
	// File, if set, is a registry to read instead of Go. It is a path in the
	// repository, unless Text is set too.
	File string
	// Text is a registry from outside the repository, the same at every commit.
	Text []byte
}

// Snapshot is the gates of one tree.
type Snapshot struct {
	decl.Set
	// Files is the tree. It is nil for a registry from outside the repository.
	Files fs.FS
	text  []byte
}

// Source returns the text of a file that a declaration stands in.
func (s Snapshot) Source(name string) ([]byte, error) {
	if s.Files == nil {
		return s.text, nil
	}
	return textfile.ReadFS(s.Files, name)
}

// At reads the gates at a commit, or in the working tree if commit is empty.
// A path or a registry file that is not there is an error.
func (g Gates) At(commit string) (Snapshot, error) {
	snapshot, err := g.Earlier(commit)
	if err != nil || snapshot.Files == nil {
		return snapshot, err
	}
	wanted := g.Paths
	if g.File != "" {
		wanted = []string{g.File}
	}
	for _, name := range wanted {
		info, err := fs.Stat(snapshot.Files, name)
		if err != nil {
			where := "the working tree"
			if commit != "" {
				where = fmt.Sprintf("commit %.12s", commit)
			}
			return snapshot, fmt.Errorf("%s is not in %s; give its path from the root of the repository", name, where)
		} else if g.File == "" && !info.IsDir() {
			return snapshot, fmt.Errorf("%s is a file; --path takes its folder", name)
		}
	}
	return snapshot, nil
}

// Earlier is At for a commit that may be older than the paths or the file.
func (g Gates) Earlier(commit string) (Snapshot, error) {
	if g.Text != nil {
		set, err := decl.FromYAML(g.File, g.Text)
		return Snapshot{Set: set, text: g.Text}, err
	}
	var s Snapshot
	var err error
	if commit == "" && g.Repo != nil && g.Repo.Bare {
		if commit, err = g.Repo.Resolve("HEAD"); err != nil {
			return s, err
		}
	}
	switch s.Files, err = g.tree(commit); {
	case err != nil:
	case g.File != "":
		s.Set, err = readRegistry(s.Files, g.File)
	case commit == "":
		s.Set, err = gosource.Read(s.Files, g.Paths)
	default:
		s.Set, err = gosource.ReadWith(s.Files, g.Paths, func(words []string) ([]string, error) { return g.Repo.GrepGo(commit, g.Paths, words) })
	}
	return s, err
}

func readRegistry(files fs.FS, name string) (decl.Set, error) {
	text, err := textfile.ReadFS(files, name)
	if errors.Is(err, fs.ErrNotExist) {
		return decl.Set{}, nil
	} else if err != nil {
		return decl.Set{}, err
	}
	return decl.FromYAML(name, text)
}

func (g Gates) tree(commit string) (fs.FS, error) {
	switch {
	case g.Repo == nil:
		return os.DirFS(g.Dir), nil
	case commit == "":
		return g.Repo.WorkTree()
	case g.File != "":
		return g.Repo.Tree(commit), nil
	}
	return g.Repo.Tree(commit), g.Repo.PrefetchGo(commit, g.Paths)
}
