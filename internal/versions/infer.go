package versions

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// consultTags fills in the release's name and the range's ends, where the user left them out.
func (r *Range) consultTags(to string, cumulative bool) error {
	timeline, err := r.scheme.Timeline(r.To)
	if err != nil {
		return err
	}
	if r.Version == "" {
		r.Version = timeline.nameOfHead(strings.TrimPrefix(to, "refs/tags/"))
	}
	if r.Version == "" {
		r.Version = r.scheme.settings.Release
		to = cmp.Or(to, "HEAD") // the config names the work at hand, and never an earlier tag
	}
	if r.Version != "" && r.Version != tagname.Next {
		return r.findRelease(timeline, to, cumulative)
	}
	r.branch = timeline.branchOf(r.scheme.repo, cmp.Or(to, "HEAD"))
	latest, _ := timeline.Latest(r.branch)
	r.startAt(latest)
	if r.Version == "" {
		return nil
	}
	cut, err := r.scheme.findCut(timeline, r.branch)
	if err != nil {
		return err
	}
	r.Next, err = r.scheme.planNext(timeline, latest, cut, r.branch)
	if err != nil {
		return err
	}
	if r.Next.maintained.IsZero() && !cut.line.IsZero() {
		r.startAt(Tag{Tag: cut.end})
	}
	r.Version = r.Next.Choose(Changes{}).Version
	return nil
}

// nameOfHead returns the release on the commit, or "". Of several, it is the one that the user typed.
func (t *Timeline) nameOfHead(typed string) string {
	isTyped := func(tag Tag) bool { return tag.Name == typed }
	if slices.ContainsFunc(slices.Concat(t.all...), isTyped) {
		return typed
	}
	tag, _ := t.atHead()
	return tag.Name
}

// findRelease fills in the ends of the range for a release whose name is known.
func (r *Range) findRelease(timeline *Timeline, to string, cumulative bool) error {
	prefix, version, err := r.scheme.parseRelease(r.Version, timeline)
	if err != nil {
		return err
	}
	tag, isTagged := timeline.find(version)
	if isTagged && to == "" {
		r.To = tag.Commit
		timeline, err = r.scheme.Timeline(r.To)
		if err != nil {
			return err
		}
	}
	previous, hasPrevious := timeline.Previous(version, cumulative)
	r.startAt(previous)
	if !isTagged && hasPrevious && previous.Line().Before(tagname.LineOf(version)) {
		cut, err := r.scheme.findCut(timeline, timeline.branchOf(r.scheme.repo, cmp.Or(to, "HEAD")))
		if err != nil {
			return err
		}
		if !cut.line.IsZero() && cut.line.Before(tagname.LineOf(version)) {
			r.startAt(Tag{Tag: cut.end})
		}
	}
	switch {
	case isTagged && strings.TrimPrefix(to, "refs/tags/") == r.Version:
	case isTagged:
		r.Version = tag.Name
	case prefix == "" || !tagname.Fits(prefix, timeline.settings.Prefix):
		r.Version = timeline.spell(tagname.Written(version), previous, prefix)
	default:
		r.Version = prefix + tagname.Written(version)
	}
	if hasPrevious && r.Inferred && !isTagged && version.LessThan(previous.Version) {
		r.Doubt = fmt.Errorf("%s has no tag, and is lower than %s, which it would follow; check the number, or run `git fetch --tags`", r.Version, previous.Name)
	}
	isPatch := hasPrevious && previous.Line() == tagname.LineOf(version) && version.Patch() > 0
	if isPatch && r.Inferred && tag.Commit != r.To && !timeline.holds(previous) {
		r.Doubt = fmt.Errorf("%s is a patch release, but the range ends on a branch that lacks %s; "+
			"check out the release branch, or name it as TO", r.Version, previous.Name)
	}
	return nil
}

// spell gives a number the prefix of the tag before it. For a first release, letter is the "v" to use, if any.
func (t *Timeline) spell(number string, previous Tag, letter string) string {
	if previous.Version != nil {
		return strings.TrimSuffix(previous.Name, tagname.Written(previous.Version)) + number
	}
	return cmp.Or(t.settings.Prefix, letter) + number
}

// startAt starts the range at a tag, unless the user gave the start. The zero tag is the first commit.
func (r *Range) startAt(tag Tag) {
	if r.Inferred {
		r.Previous = tag.Name
		r.From = tag.Commit
	}
}

// checkStart questions a range that takes in all of history, since the tags may just be missing or have another prefix.
// That is an error, unless the user named the release, which may well be the first.
func (r *Range) checkStart() error {
	if r.From != "" {
		return nil
	}
	if r.scheme.repo.IsShallow() {
		return fmt.Errorf("this shallow clone has no earlier release to start from; %s", git.ShallowAdvice)
	}
	err := r.scheme.CheckPrefix()
	isNamed := r.Version != "" && r.Next == nil
	if isNamed || r.scheme.settings.Prefix != "" {
		r.Doubt = err
		return nil
	}
	return err
}

// parseRelease reads the name of a release. "1.30" stands for 1.30.0, unless
// the tags have two numbers too, or for 0.30.0 if it is that line's gate version.
func (s *Scheme) parseRelease(typed string, timeline *Timeline) (prefix string, version *semver.Version, err error) {
	if prefix, version := tagname.Split(typed); version != nil {
		return prefix, version, nil
	}
	prefix, version = tagname.SplitShort(typed)
	if version == nil {
		return "", nil, fmt.Errorf("%q is not a release; write it as v1.2.0, or as %s", typed, tagname.Next)
	}
	number := tagname.LineOf(version)
	if timeline.lines != nil {
		newest := timeline.lines[len(timeline.lines)-1].anchor()
		if isShort(newest) {
			return prefix, version, nil
		}
		number = s.settings.asTagged(number, newest.Line())
	}
	return prefix, semver.New(uint64(number.Major), version.Minor(), 0, version.Prerelease(), version.Metadata()), nil
}
