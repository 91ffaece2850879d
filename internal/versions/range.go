package versions

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Query is what the user said of a range.
type Query struct {
	// Range is "FROM..TO", "FROM..", "TO" or empty.
	Range string
	// Release names the version being built, or is "next".
	Release string
	// Cumulative starts a pre-release where its final release will start.
	Cumulative bool
}

// Range is all that commit To reaches and commit From does not.
type Range struct {
	// From is empty for a first release.
	From, To string
	// Previous names From. Version names the release, and is empty if nothing does.
	Previous, Version string
	// Inferred is set if the user did not give the start.
	Inferred bool
	// Doubt says why the range may not be what the user meant.
	Doubt error
	// Next is set if the changes are to choose the version. Until they have, Version is the lowest that it can be.
	Next *Next

	scheme *Scheme
	// branch is where the range ends, if that is known.
	branch string
}

func (r Range) String() string {
	return cmp.Or(r.Previous, "the first commit") + ".." + cmp.Or(r.Version, fmt.Sprintf("%.12s", r.To))
}

// Resolve finds the ends of a range and its version. What the user left out comes from the tags and the config.
func (s *Scheme) Resolve(q Query) (Range, error) {
	from, to, err := splitRange(q.Range)
	if err != nil {
		return Range{}, err
	}
	end, err := s.repo.Resolve(cmp.Or(to, "HEAD"))
	if err != nil {
		return Range{}, err
	}
	r := Range{To: end, Previous: from, Version: q.Release, Inferred: from == "", scheme: s.ofRange(from, to, q.Release)}
	if prefix, version := splitTag(to); version != nil && r.Version == "" {
		r.Version = prefix + tagname.Written(version)
	}
	if q.Release != "" || r.Version == "" || r.Inferred {
		if err := r.consultTags(to, q.Cumulative); err != nil {
			return Range{}, err
		}
	}
	if r.Inferred {
		err = r.checkStart()
		return r, err
	}
	r.From, err = s.repo.Resolve(from)
	if err != nil {
		return Range{}, err
	}
	if r.From != r.To && s.repo.IsAncestor(r.To, r.From) {
		r.Doubt = fmt.Errorf("%s already holds all of %s, so the range is empty; are its ends swapped?", from, cmp.Or(to, "HEAD"))
	}
	return r, nil
}

func splitRange(argument string) (from, to string, err error) {
	from, to, hasDots := strings.Cut(argument, "..")
	if !hasDots {
		return "", argument, nil
	}
	if strings.HasPrefix(to, ".") {
		return "", "", fmt.Errorf("%q has three dots; write FROM..TO", argument)
	}
	return from, to, nil
}

// splitTag returns a nil version for a ref that does not name a release.
func splitTag(ref string) (prefix string, version *semver.Version) {
	if strings.ContainsAny(ref, "~^") {
		return "", nil
	}
	return tagname.Split(strings.TrimPrefix(ref, "refs/tags/"))
}

// ofRange returns the scheme of the release, or else of a tag at either end.
func (s *Scheme) ofRange(from, to, release string) *Scheme {
	if prefix, _ := tagname.SplitShort(release); !tagname.Fits(prefix, "") {
		return s.withPrefix(prefix)
	}
	for _, end := range []string{to, from} {
		name := strings.TrimPrefix(end, "refs/tags/")
		prefix, version := tagname.SplitShort(name)
		if version != nil && s.repo.HasTag(name) {
			return s.withPrefix(prefix)
		}
	}
	return s.Named(release)
}

// PatchesSinceStart returns the patch releases that followed the start of the
// range on an older branch, oldest first.
func (r Range) PatchesSinceStart() ([]Tag, error) {
	_, previous := tagname.Split(r.Previous)
	if previous == nil {
		return nil, nil
	}
	building, _ := tagname.ParseLine(r.Version) // zero if the release has no name
	if building == tagname.LineOf(previous) {
		return nil, nil
	}
	timeline, err := r.scheme.Timeline(r.To)
	if err != nil {
		return nil, err
	}
	_, later := timeline.around(previous)
	return slices.DeleteFunc(later, func(tag Tag) bool { return !tag.isFinal() }), nil
}

// Building returns the gate version of the release, or zero if it is not known.
func (r Range) Building(gates featuregates.Registry) (featuregates.Version, error) {
	if number, err := tagname.ParseLine(r.Version); err == nil {
		return r.scheme.GateVersion(number, gates), nil
	}
	position, err := r.scheme.Locate(Change{Head: r.To, Base: r.To, Branch: r.branch}, "", gates)
	return position.Building, err
}
