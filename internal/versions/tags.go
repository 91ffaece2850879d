package versions

import (
	"regexp"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Tag is a tag that has a version.
type Tag struct {
	git.Tag
	Version *semver.Version
	// isMarker is set if it only opens development, and is no release.
	isMarker bool
}

// Line returns 1.2 for v1.2.3.
func (t Tag) Line() tagname.Line { return tagname.LineOf(t.Version) }

func (t Tag) isFinal() bool { return t.Version.Prerelease() == "" }

func isShort(tag Tag) bool { return tagname.IsShort(tag.Name) }

func byVersion(a, b Tag) int { return tagname.Compare(a.Version, b.Version) }

// line is the tags of one minor version, in order.
type line []Tag

func (l line) number() tagname.Line { return l[0].Line() }

// anchor is the line's first release, or failing that its last pre-release.
func (l line) anchor() Tag {
	if i := slices.IndexFunc(l, Tag.isFinal); i >= 0 {
		return l[i]
	}
	return l[len(l)-1]
}

func (l line) isReleased() bool { return l.anchor().isFinal() }

// groupLines sorts the tags that have a prefix by version, and groups them by minor version.
func groupLines(tags []git.Tag, prefix string) []line {
	releases := withoutAliases(withVersions(tags, prefix))
	slices.SortStableFunc(releases, byVersion)
	var lines []line
	for i, tag := range releases {
		if i == 0 || tag.Line() != releases[i-1].Line() {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], tag)
	}
	return lines
}

func withVersions(tags []git.Tag, prefix string) []Tag {
	var found []Tag
	for _, tag := range tags {
		if own, version := tagname.SplitShort(tag.Name); version != nil && tagname.Fits(own, prefix) {
			found = append(found, Tag{Tag: tag, Version: version})
		}
	}
	return found
}

// withoutAliases drops the tags with two numbers, since "v1.2" often just follows
// the last patch. They stay where that is how the project writes v1.2.0.
func withoutAliases(tags []Tag) []Tag {
	full := slices.DeleteFunc(slices.Clone(tags), isShort)
	own := slices.DeleteFunc(slices.Clone(tags), func(tag Tag) bool {
		isSame := func(other Tag) bool {
			return other.Line() == tag.Line() && (other.Commit == tag.Commit || other.Version.Equal(tag.Version))
		}
		return !isShort(tag) || slices.ContainsFunc(full, isSame)
	})
	firsts := slices.DeleteFunc(slices.Clone(full), func(tag Tag) bool { return tag.Version.Patch() > 0 })
	if len(own) <= len(firsts) {
		return full
	}
	return slices.Concat(full, own)
}

func last(tags []Tag, matches func(Tag) bool) (Tag, bool) {
	for _, tag := range slices.Backward(tags) {
		if matches(tag) {
			return tag, true
		}
	}
	return Tag{}, false
}

// orderByAncestry moves each tag before those of its line that descend from it, whatever their text says.
func (t *Timeline) orderByAncestry() {
	for i, l := range t.all {
		var ordered line
		for _, tag := range l {
			at := slices.IndexFunc(ordered, func(other Tag) bool { return t.graph.Precedes(tag.Commit, other.Commit) })
			if at < 0 {
				at = len(ordered)
			}
			ordered = slices.Insert(ordered, at, tag)
		}
		t.all[i] = ordered
	}
}

var (
	development = regexp.MustCompile(`(?i)^dev(?:el)?$`)
	firstAlpha  = regexp.MustCompile(`(?i)^alpha[.-]?0$`)
)

// findMarkers finds the tags that only open development: each "-devel", and
// each "alpha.0" that was made before the previous minor version came out.
func (t *Timeline) findMarkers() {
	var previous line
	for _, l := range t.all {
		for i, tag := range l {
			isEarlyAlpha := firstAlpha.MatchString(tag.Version.Prerelease()) && previous != nil && t.isOlder(tag, previous.anchor())
			l[i].isMarker = isEarlyAlpha || development.MatchString(tag.Version.Prerelease())
		}
		if l.isReleased() {
			previous = l
		}
	}
}

// isOlder reports whether a was made before b. The clock counts only where neither descends from the other.
func (t *Timeline) isOlder(a, b Tag) bool {
	if t.graph.Precedes(a.Commit, b.Commit) {
		return true
	}
	return !t.graph.Precedes(b.Commit, a.Commit) && t.graph.Time(a.Commit) < t.graph.Time(b.Commit)
}
