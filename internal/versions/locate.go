package versions

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Locate returns the gate versions that a change is building and comes after. The
// release that the user named counts first, then the config's, then the file VERSION, then the tags.
func (s *Scheme) Locate(change Change, release string, gates featuregates.Registry) (Position, error) {
	named, _ := tagname.ParseLine(cmp.Or(release, s.settings.Release)) // zero for none, and for the next
	byTags, err := s.Named(release).positionByTags(change, !named.IsZero(), gates)
	if err != nil {
		return Position{}, err
	}
	position := byTags.forGates(gates, s.settings)
	if !named.IsZero() {
		return position.forRelease(s.GateVersion(named, gates)), nil
	}
	if s.settings.GateMajor == nil && position.Building != byTags.building.Literally() && buildsOnOtherKubernetes(change.GoMod, byTags.building) {
		position = Position{}
	}
	// A VERSION that lags behind the tags is stale, unless the gates are numbered unlike the tags, as after a change of scheme.
	comparableTags := byTags
	if position.Building.IsZero() {
		comparableTags = tagPosition{}
	}
	inFile := tagPosition{building: comparableTags.lineIn(change.VersionFile)}.forGates(gates, s.settings).Building
	switch {
	case !inFile.IsZero():
		return position.forRelease(inFile), nil
	case position.Building.IsZero():
		position.Advice = s.advice(byTags)
	case position.Released.IsZero():
		position.Released = position.Building.AddMinor(-1)
	}
	position.IsGuess = byTags.skipsMinors()
	return position, nil
}

// positionByTags returns the zero position where the tags are missing, or are not needed.
func (s *Scheme) positionByTags(change Change, isNamed bool, gates featuregates.Registry) (tagPosition, error) {
	switch {
	case change.Head == "", len(gates.Gates) == 0, isNamed && change.Head == change.Base:
		return tagPosition{}, nil
	case change.AskRemote && !isNamed:
		names, _ := s.repo.RemoteTags() // with none, the rules that need a version say so
		return s.settings.positionByNames(names, change.Branch, gates), nil
	case s.repo.IsShallow():
		return tagPosition{}, nil
	}
	timeline, err := s.Timeline(change.Head)
	if err != nil {
		return tagPosition{}, err
	}
	branch := change.Branch
	if branch == "" {
		branch = timeline.branchOf(s.repo, change.Head)
	}
	p := timeline.position(change.Base, branch, change.isUncommitted())
	cut, err := s.findCut(timeline, branch)
	if !cut.line.IsZero() && p.building == cut.line {
		p.building = cut.following()
	}
	return p, err
}

// lineIn returns the line in development that a file VERSION names, or zero if the file is not to be believed.
// "1.5.0-dev" counts unless the tags are past it. A plain "1.5.0" may be the last release, or some tool's
// version, so it counts only if it is one minor version ahead of what the tags suggest.
func (p tagPosition) lineIn(versionFile string) tagname.Line {
	prefix, version := tagname.SplitShort(strings.TrimSpace(versionFile))
	if version == nil || !tagname.Fits(prefix, "") {
		return tagname.Line{}
	}
	line := tagname.LineOf(version)
	isNext := !p.building.IsZero() && line == tagname.NewLine(p.building.Major, p.building.Minor+1)
	if isNext || version.Prerelease() != "" && !line.Before(p.building) {
		return line
	}
	return tagname.Line{}
}

// componentBase captures the minor version at which a module requires that library.
var componentBase = regexp.MustCompile(`\bk8s\.io/component-base v0\.([1-9]\d*)\.`)

// buildsOnOtherKubernetes reports whether a module at v0.N requires a Kubernetes other than 1.N. Such a project
// numbers its gates by the Kubernetes that it requires, and its tags are close to those only by chance.
func buildsOnOtherKubernetes(goMod []byte, building tagname.Line) bool {
	match := componentBase.FindStringSubmatch(string(goMod))
	return match != nil && match[1] != fmt.Sprint(building.Minor) && match[1] != fmt.Sprint(building.Minor-1)
}

// skipsMinors reports whether more than one of the last releases was not the next in line.
func (p tagPosition) skipsMinors() bool {
	const recent = 6
	lines := p.known[max(0, len(p.known)-recent):]
	skips := 0
	for i := 1; i < len(lines); i++ {
		isNext := lines[i] == tagname.NewLine(lines[i-1].Major, lines[i-1].Minor+1)
		if !isNext && lines[i] != tagname.NewLine(lines[i-1].Major+1, 0) {
			skips++
		}
	}
	return skips > 1 || skips == 1 && len(lines) == 2
}

// advice says what would tell the version in development.
func (s *Scheme) advice(byTags tagPosition) string {
	switch otherPrefixes := s.CheckPrefix(); {
	case s.repo == nil:
		return "pass --release"
	case !byTags.building.IsZero():
		return fmt.Sprintf("the gates are not numbered like the tags, which are at %s, so pass --release, or set tags.gateMajor", byTags.building.Literally())
	case otherPrefixes != nil:
		return fmt.Sprintf("%v; set tags.prefix, or pass --release", otherPrefixes)
	case s.repo.IsShallow():
		return "this clone is shallow, so pass --release, or fetch the history and the tags"
	}
	return "no tag has a version, so pass --release, or fetch the tags if there are any"
}
