// Package project opens the repository that a command works on, and puts its config into force. Only the jobs
// that commands call take a whole Project. What lies below them is handed the parts that it needs.
package project

import (
	"cmp"
	"context"
	"io"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/versions"
)

// Options are what the user chose for the whole run.
type Options struct {
	// Dir is any folder of the repository.
	Dir string
	// ConfigFile, if set, is read instead of the repository's own config.
	ConfigFile string
	// Component, if set, names the part of the repository to work on.
	Component string
	// Refs are the releases and the refs that the user named. A component's tag among them picks it.
	Refs []string
	// ChangelogFile is the one that the user named. Failing all else, it picks the component whose folder holds it.
	ChangelogFile string
	// BuildsRelease is set for a job on one release, which is some component's even if nothing names it.
	BuildsRelease bool
	// RuleNames are all that a config or a waiver may name.
	RuleNames []string
	GitHub    hosting.Settings
	// Stdin is read for a file that is named "-".
	Stdin io.Reader
	Log   runlog.Log
	// Saving is held while files are written. The program takes it before it leaves at an interrupt.
	Saving *sync.Mutex
}

// Project is a repository, or a plain folder, with its config. Close its Folder when done.
type Project struct {
	Options
	Folder *checkout.Folder
	// Repo is that of Folder.
	Repo *git.Repo
	// Config is zero until it is loaded. Configure sets it, and Versions with it.
	Config   config.Config
	Versions *versions.Scheme

	// whole is the config before it was narrowed to a component.
	whole config.Config
	// remotes asks git once where the repository is hosted.
	remotes func() []git.Address
}

// Open finds the project. It does not load the config, since a pull request is
// judged by that of another commit.
func Open(ctx context.Context, o Options) (*Project, error) {
	folder, err := checkout.Open(ctx, o.Dir, cmp.Or(o.Saving, &sync.Mutex{}), o.Log)
	if err != nil {
		return nil, err
	}
	p := &Project{Options: o, Folder: folder, Repo: folder.Repo, Versions: versions.NewScheme(folder.Repo)}
	p.remotes = func() []git.Address { return nil }
	if p.Repo != nil {
		p.remotes = sync.OnceValue(p.Repo.Addresses)
	}
	return p, nil
}

// Home returns where the project is on GitHub.
func (p *Project) Home() hosting.Home { return hosting.Home{Settings: p.GitHub, Remotes: p.remotes} }

// Quiet returns the project with a log that drops all, for a step whose messages another step repeats.
func (p *Project) Quiet() *Project {
	quiet := *p
	quiet.Log = runlog.Silent()
	return &quiet
}

// Title returns a name for the project that is the same in every clone: that of
// its repository, or else of its Go module. It is empty if there is neither.
func (p *Project) Title() string {
	name := p.Home().Name()
	if name == "" {
		goMod, _ := p.Folder.ReadFile("go.mod") // one that is not there names nothing
		name, _, _ = module.SplitPathVersion(modfile.ModulePath(goMod))
	}
	return name[strings.LastIndex(name, "/")+1:]
}

// ForPulls returns what it takes to read pull requests.
func (p *Project) ForPulls() pulls.Inputs {
	return pulls.Inputs{Folder: p.Folder, GitHub: p.Home(), Conventions: p.Config.Notes, Stdin: p.Stdin, Log: p.Log}
}

// ForMaps returns what it takes to read and write maps.
func (p *Project) ForMaps() maps.Inputs {
	return maps.Inputs{Folder: p.Folder, Setting: p.Config.Changelog.Maps, Log: p.Log}
}
