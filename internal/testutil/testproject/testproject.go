// Package testproject opens projects for tests that run a job with no command line.
package testproject

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gatelog/gatelog/internal/hosting"
	"github.com/gatelog/gatelog/internal/lint/catalog"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/testutil/testrepo"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Project is an open project, and all that its jobs have logged.
type Project struct {
	*project.Project
	t testing.TB

	mu     sync.Mutex
	logged []string
}

// Open opens a folder with its own config. GitHub is out of reach until the test says where it is.
func Open(t testing.TB, dir string) *Project {
	t.Helper()
	p := &Project{t: t}
	opened, err := project.Open(t.Context(), project.Options{
		Dir:       dir,
		RuleNames: catalog.Names(),
		GitHub:    hosting.Settings{APIURL: "no-server-in-this-test"},
		Log: runlog.Log{
			Info:     p.log,
			Warn:     func(warning error) { p.log("warning: " + warning.Error()) },
			Progress: func(int, int) {},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(opened.Folder.Close)
	if err := opened.LoadConfig(); err != nil {
		t.Fatal(err)
	}
	p.Project = opened
	return p
}

// Build writes a history, checks out its last commit, and opens it.
func Build(t testing.TB, history *testrepo.Builder) *Project {
	t.Helper()
	root := history.Build(t).Root
	testrepo.Git(t, root, "reset", "-q", "--hard")
	return Open(t, root)
}

func (p *Project) log(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.logged = append(p.logged, message)
}

// Logged returns every message and warning so far, one to a line.
func (p *Project) Logged() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.logged, "\n")
}

// Write puts a file into the working tree, and returns its path on disk.
func (p *Project) Write(name, text string) string {
	p.t.Helper()
	path := filepath.Join(p.Folder.Root, name)
	if err := textfile.Write(path, []byte(text)); err != nil {
		p.t.Fatal(err)
	}
	return path
}

// Read returns a file of the working tree.
func (p *Project) Read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(filepath.Join(p.Folder.Root, name))
	if err != nil {
		p.t.Fatal(err)
	}
	return string(text)
}
