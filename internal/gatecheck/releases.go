package gatecheck

import (
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/versions"
)

// releaseReader reads the gates of releases from git, each commit at most once.
type releaseReader struct {
	scheme *versions.Scheme
	source *gates.Source
	// current are the gates that decide how tags map to versions.
	current featuregates.Registry
	read    map[string]decl.Set
}

func newReleases(scheme *versions.Scheme, source *gates.Source, current featuregates.Registry) Releases {
	r := releaseReader{scheme: scheme, source: source, current: current, read: map[string]decl.Set{}}
	return Releases{First: r.first, Maintained: r.maintained, Past: r.past}
}

func (r releaseReader) at(commit string) (decl.Set, bool) {
	if set, known := r.read[commit]; known || r.source.IsOutside() {
		return set, known
	}
	snapshot, err := r.source.Earlier(commit)
	if err != nil {
		return decl.Set{}, false
	}
	r.read[commit] = snapshot.Set
	return snapshot.Set, true
}

func (r releaseReader) first(version featuregates.Version) (decl.Set, bool) {
	tag, isTagged := r.scheme.FirstReleaseOf(version, r.current)
	if !isTagged {
		return decl.Set{}, false
	}
	return r.at(tag.Commit)
}

func (r releaseReader) maintained(version featuregates.Version) []featuregates.Registry {
	var registries []featuregates.Registry
	for _, commit := range r.scheme.Maintenance(version, r.current) {
		if set, ok := r.at(commit); ok {
			registries = append(registries, set.Registry())
		}
	}
	return registries
}

// pastReleases is how far back a project's habits are looked for.
const pastReleases = 30

func (r releaseReader) past(upTo featuregates.Version, dirs []string) []gaterules.Release {
	tags, _ := r.scheme.FirstReleases() // with none, there is no past
	if len(tags) == 0 || r.source.IsOutside() {
		return nil
	}
	gateVersion := r.scheme.Numbering(tags[len(tags)-1].Line(), r.current)
	var past []gaterules.Release
	for _, tag := range slices.Backward(tags) {
		version := gateVersion(tag.Line())
		if upTo.Before(version) {
			continue
		}
		set, err := r.source.InFolders(tag.Commit, dirs)
		if err != nil || len(past) == pastReleases {
			break
		}
		past = append(past, gaterules.Release{Version: version, Gates: set})
	}
	return past
}
