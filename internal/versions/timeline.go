// Package versions works out from tags which releases there are, which range
// of commits each covers, and which version is in development.
package versions

import (
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Tag is a release tag.
type Tag struct {
	git.Tag
	Version *semver.Version
}

// Minor returns the tag's line: 1.2 for v1.2.3.
func (t Tag) Minor() featuregates.Version {
	return featuregates.MajorMinor(uint(t.Version.Major()), uint(t.Version.Minor()))
}

func (t Tag) isFinal() bool { return t.Version.Prerelease() == "" }

// line is the tags of one minor version, in order.
type line []Tag

// anchor is the line's first release, or failing that its last pre-release.
func (l line) anchor() Tag {
	if i := slices.IndexFunc(l, Tag.isFinal); i >= 0 {
		return l[i]
	}
	return l[len(l)-1]
}

func groupLines(tags []git.Tag, prefix string) []line {
	var releases []Tag
	for _, tag := range tags {
		own, version := tagname.Split(tag.Name)
		if version != nil && (own == prefix || prefix == "" && own == "v") {
			releases = append(releases, Tag{Tag: tag, Version: version})
		}
	}
	slices.SortStableFunc(releases, func(a, b Tag) int { return a.Version.Compare(b.Version) })
	var lines []line
	for i, tag := range releases {
		if i == 0 || tag.Minor() != releases[i-1].Minor() {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], tag)
	}
	return lines
}

// Timeline is a repository's releases, seen from one commit.
type Timeline struct {
	// all has every release tag, and lines has those that are not strays.
	all, lines []line
	head       string
	graph      *git.Graph
	ancestries map[string]git.Ancestry
}

// Load reads the tags that start with prefix ("v" or nothing, if it is empty).
func Load(repo *git.Repo, prefix, head string) (*Timeline, error) {
	tags, err := repo.Tags()
	if err != nil {
		return nil, err
	}
	t := &Timeline{all: groupLines(tags, prefix), head: head, ancestries: map[string]git.Ancestry{}}
	if t.all == nil {
		return t, nil
	}
	tips := []string{head}
	for _, l := range t.all {
		tips = append(tips, l.anchor().Commit)
	}
	t.graph, err = repo.Graph(tips)
	if err != nil {
		return nil, err
	}
	t.lines = t.withoutStrays()
	return t, nil
}

func (t *Timeline) ancestry(commit string) git.Ancestry {
	if _, ok := t.ancestries[commit]; !ok {
		t.ancestries[commit] = t.graph.Ancestry(commit)
	}
	return t.ancestries[commit]
}

// withoutStrays keeps the longest run of lines in which a higher version is
// also a later one. An old tag that merely sorts high falls outside it.
func (t *Timeline) withoutStrays() []line {
	follows := func(high, low Tag) bool {
		if t.ancestry(high.Commit).Has(low.Commit) {
			return true
		}
		return !t.ancestry(low.Commit).Has(high.Commit) && t.graph.Time(high.Commit) >= t.graph.Time(low.Commit)
	}
	// runs[i] is the longest run that ends with line i.
	runs := make([][]line, len(t.all))
	var longest []line
	for i, l := range t.all {
		for _, run := range runs[:i] {
			if len(run) > len(runs[i]) && follows(l.anchor(), run[len(run)-1].anchor()) {
				runs[i] = run
			}
		}
		runs[i] = append(slices.Clip(runs[i]), l)
		if len(runs[i]) > len(longest) {
			longest = runs[i]
		}
	}
	return withoutLeap(longest)
}

// withoutLeap drops a last, lone tag that is too far ahead of the rest to be their successor.
func withoutLeap(lines []line) []line {
	const longestStep = 20 // minor versions
	n := len(lines)
	if n < 2 || len(lines[n-1]) > 1 {
		return lines
	}
	newest := lines[n-1][0].Minor()
	before := lines[n-2][0].Minor()
	skipsMajor := newest.Major() > before.Major()+1
	skipsMinors := newest.Major() == before.Major() && newest.Minor() > before.Minor()+longestStep
	if skipsMajor || skipsMinors {
		return withoutLeap(lines[:n-1])
	}
	return lines
}

// AtHead returns the highest release tag on the commit itself.
func (t *Timeline) AtHead() (Tag, bool) {
	return last(slices.Concat(t.lines...), func(tag Tag) bool { return tag.Commit == t.head })
}

func last(tags []Tag, matches func(Tag) bool) (Tag, bool) {
	for _, tag := range slices.Backward(tags) {
		if matches(tag) {
			return tag, true
		}
	}
	return Tag{}, false
}

// Find returns the tag of a version.
func (t *Timeline) Find(version *semver.Version) (Tag, bool) {
	return last(slices.Concat(t.all...), func(tag Tag) bool { return tag.Version.Equal(version) })
}

// Minors returns the first release of each minor version, oldest first.
func (t *Timeline) Minors() []Tag {
	var minors []Tag
	for _, l := range t.lines {
		if l.anchor().isFinal() {
			minors = append(minors, l.anchor())
		}
	}
	return minors
}

// PatchesAfter returns the later patch releases in the line of version.
func (t *Timeline) PatchesAfter(version *semver.Version) []Tag {
	return slices.DeleteFunc(slices.Concat(t.all...), func(tag Tag) bool {
		return !tag.isFinal() || tag.Minor() != (Tag{Version: version}).Minor() || !tag.Version.GreaterThan(version)
	})
}

// Previous returns where the changelog of version starts: for a pre-release
// at the one before, for a patch at the patch before, and otherwise at the
// first release of the minor version before.
func (t *Timeline) Previous(version *semver.Version) (Tag, bool) {
	next := Tag{Version: version}
	precedesInLine := func(tag Tag) bool {
		if tag.Minor() != next.Minor() || !tag.Version.LessThan(version) {
			return false
		}
		leadsToSameRelease := !next.isFinal() && tag.Version.Patch() == version.Patch()
		return tag.isFinal() || leadsToSameRelease
	}
	if tag, ok := last(slices.Concat(t.all...), precedesInLine); ok {
		return tag, true
	}
	return last(t.Minors(), func(tag Tag) bool { return tag.Minor().Before(next.Minor()) })
}

// Latest returns where the changelog of an untagged commit starts: at the
// last release that it contains, or that branched off from it.
func (t *Timeline) Latest(branch string) (Tag, bool) {
	limit := t.Position(t.head, branch, false).Released
	isContained := func(tag Tag) bool {
		return tag.isFinal() && tag.Minor() == limit && t.ancestry(t.head).Has(tag.Commit)
	}
	if tag, ok := last(slices.Concat(t.lines...), isContained); ok {
		return tag, true
	}
	return last(t.Minors(), func(tag Tag) bool { return tag.Minor() == limit })
}
