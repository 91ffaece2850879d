package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/history"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrUnversioned means that the gates say nothing of what changes between versions.
var ErrUnversioned = errors.New("these gates carry no versions")

// Addition is a release that the registry lacks, and the file that lists its gates.
type Addition struct {
	Version featuregates.Version
	File    string
}

// TooNewError is a version of Kubernetes that the built-in registry does not have yet.
type TooNewError struct{ Version, Last featuregates.Version }

func (e TooNewError) Error() string {
	return fmt.Sprintf("the built-in registry ends at %s, and does not have %s", e.Last, e.Version)
}

// knowledge is a registry, with the releases that were added to it.
type knowledge struct {
	featuregates.Registry
	isBuiltIn bool
	// last is the last release before any were added. assumed are the gates that the added lists say nothing of.
	last    featuregates.Version
	assumed []string
}

func loadRegistry(p *project.Project, request gates.Request, additions []Addition) (knowledge, error) {
	if request.Paths == nil && request.Ref == "" {
		request.Registry = cmp.Or(request.Registry, gates.BuiltIn)
	}
	loaded, err := gates.Load(p, request)
	if err != nil {
		return knowledge{}, err
	}
	k := knowledge{Registry: loaded.Registry, isBuiltIn: request.Registry == gates.BuiltIn}
	if !gates.AnyVersioned(k.Registry) || additions != nil && len(k.Releases) == 0 {
		return knowledge{}, ErrUnversioned
	}
	if len(k.Releases) > 0 {
		k.last = k.Releases[len(k.Releases)-1]
	}
	for _, addition := range slices.SortedFunc(slices.Values(additions), func(a, b Addition) int { return a.Version.Compare(b.Version) }) {
		if err := k.add(p, addition); err != nil {
			return knowledge{}, err
		}
	}
	return k, nil
}

func (k *knowledge) add(p *project.Project, a Addition) error {
	// A script that adds a release must still work once gatelog has it built in.
	if !k.Releases[len(k.Releases)-1].Before(a.Version) {
		p.Log.Infof("the registry already reaches %s, so %s is not read", a.Version, a.File)
		return nil
	}
	text, err := textfile.Read(a.File)
	if err != nil {
		return err
	}
	list, err := featuregates.Parse(a.File, text)
	if err != nil {
		return err
	}
	var newest featuregates.Version
	for _, gate := range list.Gates {
		newest = later(newest, gate.Specs[len(gate.Specs)-1].Version)
	}
	if newest.IsZero() {
		return fmt.Errorf("%s lists no gates with versions; give the versioned_feature_list.yaml of %s", a.File, a.Version)
	}
	if newest != a.Version {
		p.Log.Warnf("the newest entry in %s is for %s; check that it is the list of %s", a.File, newest, a.Version)
	}
	k.Registry, k.assumed = history.Extend(k.Registry, a.Version, list)
	return nil
}

// checkTarget refuses a version whose gates are not known. Between two lists, the removals could not be dated.
func (k knowledge) checkTarget(version featuregates.Version) error {
	if k.isBuiltIn && k.last.Before(version) && !slices.Contains(k.Releases, version) {
		return TooNewError{Version: version, Last: k.last}
	}
	return gates.CheckCovers(k.Registry, version)
}
