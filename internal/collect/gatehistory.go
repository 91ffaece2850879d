package collect

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/history"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions"
)

// Point is a release whose gates are to be read.
type Point struct {
	Name, Commit string
	Version      featuregates.Version
	// FromTag is set if Version is a tag's, and may not be the gates' own.
	FromTag bool
}

// ReleasePoints returns the first release of each minor version.
func ReleasePoints(repo *git.Repo, tagPrefix string) ([]Point, error) {
	head, err := repo.Resolve("HEAD")
	if err != nil {
		return nil, err
	}
	timeline, err := versions.Load(repo, tagPrefix, head)
	if err != nil {
		return nil, err
	}
	var points []Point
	for _, tag := range timeline.Minors() {
		points = append(points, Point{Name: tag.Name, Commit: tag.Commit, Version: tag.Minor(), FromTag: true})
	}
	return points, nil
}

// ReadHistory adds the gates at each point to snapshots.
func (g Gates) ReadHistory(points []Point, gateMajor *uint, snapshots history.Snapshots, warn func(string)) error {
	slices.SortStableFunc(points, func(a, b Point) int { return a.Version.Compare(b.Version) })
	sets := make([]decl.Set, len(points))
	for i, point := range points {
		snapshot, err := g.Earlier(point.Commit)
		if err != nil {
			return fmt.Errorf("at %s: %w", point.Name, err)
		}
		sets[i] = snapshot.Set
	}
	if !slices.ContainsFunc(sets, func(s decl.Set) bool { return len(s.Declarations) > 0 }) {
		return errors.New("none of the releases has a feature gate; check --path")
	}
	// The newest release decides how tags map to gate versions, since older ones may be unversioned.
	newest := points[len(points)-1].Version
	mapped := versions.GateVersion(newest, sets[len(sets)-1].Registry(), gateMajor)
	var previous []featuregates.Gate
	for i, point := range points {
		if point.FromTag && point.Version.Major() == newest.Major() {
			point.Version = featuregates.MajorMinor(mapped.Major(), point.Version.Minor())
		}
		for _, problem := range sets[i].Problems {
			warn(fmt.Sprintf("at %s: %v", point.Name, problem))
		}
		registry := sets[i].Registry()
		for _, gate := range previous {
			if _, read := registry.Lookup(gate.Name); !read && sets[i].Unreadable(gate) {
				registry.Gates = append(registry.Gates, gate) // unreadable is not removed
			}
		}
		snapshots.Add(point.Version, registry.Gates)
		previous = registry.Gates
	}
	return nil
}

// AtReleases returns a function that gives the gates of a minor release. It
// reads a release the first time that it is asked, and reports false if it cannot.
func (g Gates) AtReleases(tagPrefix string) func(featuregates.Version) (featuregates.Registry, bool) {
	points := sync.OnceValue(func() []Point {
		if g.Repo == nil || g.Text != nil {
			return nil
		}
		points, _ := ReleasePoints(g.Repo, tagPrefix) // with none, nothing is known
		return points
	})
	read := map[featuregates.Version]featuregates.Registry{}
	return func(release featuregates.Version) (featuregates.Registry, bool) {
		i := slices.IndexFunc(points(), func(p Point) bool { return p.Version == release })
		if _, done := read[release]; i >= 0 && !done {
			if snapshot, err := g.Earlier(points()[i].Commit); err == nil {
				read[release] = snapshot.Registry()
			}
		}
		registry, known := read[release]
		return registry, known
	}
}
