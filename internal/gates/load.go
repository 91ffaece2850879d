package gates

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Faults that errors and warnings wrap.
var (
	ErrUnversioned = errors.New("these gates carry no versions")
	ErrNotCovered  = errors.New("the registry covers")
)

// Request names the gates to load.
type Request struct {
	Options
	// Ref is empty for the working tree.
	Ref string
	// At, if set, asks for the state that is in force at a version, as the gates or the tags number it.
	At tagname.Line
	// Dated gives unversioned gates the versions of their stage lines. That is for people to read, and not for a program to run with.
	Dated bool
}

// Loaded is gates as a command shows them.
type Loaded struct {
	featuregates.Registry
	// Lost are the declarations whose gates are missing, because they could not be read.
	Lost []decl.Problem
	// Files is the tree that they were read from, or nil for a registry from outside the repository.
	Files fs.FS

	snapshot Snapshot
	request  Request
}

func readSnapshot(p *project.Project, r Request) (Snapshot, error) {
	source, err := Open(p, r.Options)
	if err != nil {
		return Snapshot{}, err
	}
	commit, err := p.Folder.Commit(r.Ref)
	if err != nil {
		return Snapshot{}, err
	}
	snapshot, err := source.At(commit)
	if err != nil {
		return Snapshot{}, err
	}
	WarnUnreadable(p.Log, snapshot.Set)
	source.ReportNone(snapshot)
	return snapshot, nil
}

// Load reads gates, and warns of the declarations that it cannot read.
func Load(p *project.Project, r Request) (Loaded, error) {
	snapshot, err := readSnapshot(p, r)
	if err != nil {
		return Loaded{}, err
	}
	return view(p, snapshot, r)
}

// Undated returns the same gates without the versions of their stage lines, and reads nothing again.
func (l Loaded) Undated(p *project.Project) (Loaded, error) {
	l.request.Dated = false
	return view(p.Quiet(), l.snapshot, l.request)
}

func view(p *project.Project, snapshot Snapshot, r Request) (Loaded, error) {
	loaded := Loaded{Registry: snapshot.Registry(), Files: snapshot.Files, snapshot: snapshot, request: r}
	if r.Dated {
		for i, d := range snapshot.Primary() {
			loaded.Gates[i].Specs = d.Dated()
		}
	}
	for _, problem := range snapshot.Problems {
		if _, listed := loaded.Lookup(problem.Gate); !listed {
			loaded.Lost = append(loaded.Lost, problem)
		}
	}
	if r.At.IsZero() {
		return loaded, nil
	}
	if len(loaded.Gates) > 0 && !AnyVersioned(loaded.Registry) {
		p.Log.Warn(ErrUnversioned)
	}
	at := p.Versions.Typed(r.At, loaded.Registry)
	if err := CheckCovers(loaded.Registry, at); err != nil {
		return Loaded{}, err
	}
	loaded.Registry = loaded.At(at)
	return loaded, nil
}

// WarnUnreadable warns of each declaration that could not be read.
func WarnUnreadable(log runlog.Log, set decl.Set) {
	for _, problem := range set.Problems {
		log.Warnf("%w [unreadable-declaration]", problem)
	}
}

// AnyVersioned reports whether any gate's entries carry versions.
func AnyVersioned(registry featuregates.Registry) bool {
	return slices.ContainsFunc(registry.Gates, featuregates.Gate.Versioned)
}

// CheckCovers refuses a version outside the releases that a registry was compiled from.
func CheckCovers(registry featuregates.Registry, version featuregates.Version) error {
	if len(registry.Releases) == 0 {
		return nil
	}
	first := registry.Releases[0]
	last := registry.Releases[len(registry.Releases)-1]
	if version.Before(first) || last.Before(version) {
		return fmt.Errorf("%w %s to %s, not %s", ErrNotCovered, first, last, version)
	}
	return nil
}
