package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// project is the repository that a command works on.
type project struct {
	*app
	ctx context.Context
	// repo is nil outside a repository, where noRepo says why.
	repo   *git.Repo
	noRepo error
	root   string
	config config.Config
	// remote returns the host and "owner/name" of the remotes, or nothing. It asks git at most once.
	remote func() (host, name string)
}

// inProject adapts a command's run function to cobra.
func (a *app) inProject(run func(p *project, args []string) error) func(*cobra.Command, []string) error {
	return a.inUnconfiguredProject(func(p *project, args []string) error {
		files, err := p.files()
		if err != nil {
			return err
		}
		if p.config, err = p.readConfig(files); err != nil {
			return err
		}
		return run(p, args)
	})
}

func (a *app) inUnconfiguredProject(run func(p *project, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		p := &project{app: a, ctx: cmd.Context(), root: a.dir, remote: func() (host, name string) { return "", "" }}
		p.repo, p.noRepo = git.Open(p.ctx, a.dir)
		if p.repo != nil {
			defer p.repo.Close()
			p.root, p.remote = p.repo.Root, sync.OnceValues(p.repo.Project)
		} else if info, err := os.Stat(a.dir); err != nil || !info.IsDir() {
			return fmt.Errorf("%s is not a folder; -C takes that of the repository", a.dir)
		}
		return run(p, args)
	}
}

// files is where the project's own settings and templates are read from.
func (p *project) files() (fs.FS, error) {
	if p.repo != nil && p.repo.Bare {
		head, err := p.repo.Resolve("HEAD")
		return p.repo.Tree(head), err
	}
	// A link in the repository must not lead a read out of it.
	root, err := os.OpenRoot(p.root)
	if err != nil {
		return nil, err
	}
	return root.FS(), nil
}

func (p *project) readConfig(files fs.FS) (config.Config, error) {
	var text []byte
	var err error
	if p.configFile != "" {
		text, err = textfile.Read(p.configFile)
	} else if text, err = textfile.ReadFS(files, config.FileName); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		return config.Config{}, err
	}
	return config.Parse(cmp.Or(p.configFile, config.FileName), text, ruleNames())
}

// commit resolves a --ref. Empty stays empty, and means the working tree.
func (p *project) commit(ref string) (string, error) {
	if ref == "" {
		return "", nil
	} else if p.repo == nil {
		return "", p.noRepo
	}
	return p.repo.Resolve(ref)
}

// within returns the path from the project's root to a file on disk, if it lies inside.
func (p *project) within(name string) (string, bool) {
	resolved := func(name string) string {
		name, _ = filepath.Abs(name) // empty on failure, like the next
		name, _ = filepath.EvalSymlinks(name)
		return name
	}
	target := resolved(name)
	relative, err := filepath.Rel(resolved(p.root), target)
	return filepath.ToSlash(relative), err == nil && target != "" && filepath.IsLocal(relative)
}

// treePaths turns paths as the user typed them into paths from the root. One
// that exists in the current folder means that, as it does for git.
func (p *project) treePaths(names []string) ([]string, error) {
	var paths []string
	for _, name := range names {
		relative, ok := p.within(name)
		if !ok {
			relative = path.Clean(strings.TrimSuffix(filepath.ToSlash(name), "/..."))
		}
		if !fs.ValidPath(relative) {
			return nil, fmt.Errorf("%s is outside the repository; give a path from its root", name)
		}
		paths = append(paths, relative)
	}
	return paths, nil
}

// repository returns "owner/name", or "" if nothing tells.
func (p *project) repository(flag string) string {
	name := cmp.Or(flag, p.getenv("GITHUB_REPOSITORY"))
	if name == "" {
		_, name = p.remote()
	}
	return name
}

// repositoryURL returns the repository's web address, or "" if nothing tells.
func (p *project) repositoryURL(flag string) string {
	name := p.repository(flag)
	if name == "" {
		return ""
	}
	server := p.getenv("GITHUB_SERVER_URL")
	if server == "" {
		host, _ := p.remote()
		// Anything else is an alias in the user's ssh config, or another way into github.com.
		if !strings.Contains(host, ".") || strings.Contains(host, "github.com") {
			host = "github.com"
		}
		server = "https://" + host
	}
	return strings.TrimRight(server, "/") + "/" + name
}
