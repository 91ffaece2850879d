package versions

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Range is all that commit To reaches and commit From does not.
type Range struct {
	// From is empty for a first release.
	From, To string
	// Previous names From. Version names the release, and is empty if nothing does.
	Previous, Version string

	tagPrefix string
	// inferred is set if the user did not give the start.
	inferred bool
	// doubt says why the range may not be what the user meant.
	doubt error
}

func (r Range) String() string {
	return cmp.Or(r.Previous, "the first commit") + ".." + cmp.Or(r.Version, fmt.Sprintf("%.12s", r.To))
}

// ResolveRange reads "FROM..TO", "FROM..", "TO" or nothing, and infers the
// rest from the tags. release, if given, names the version being built.
func ResolveRange(p *project.Project, argument, release string) (Range, error) {
	if err := p.NeedRepo(); err != nil {
		return Range{}, err
	}
	r, err := resolveRange(p.Repo, argument, release, p.Config.Tags.Prefix)
	if err != nil {
		return Range{}, err
	}
	if r.Version == "" && p.Config.Release != "" {
		r, err = resolveRange(p.Repo, cmp.Or(argument, "HEAD"), p.Config.Release, p.Config.Tags.Prefix)
		if err != nil {
			return Range{}, err
		}
	}
	if r.inferred {
		start := cmp.Or(r.Previous, "the first commit, as there is no earlier release")
		p.Log.Infof("the range starts at %s; give FROM..TO for another", start)
	}
	if r.doubt != nil {
		p.Log.Warn(r.doubt)
	}
	return r, nil
}

func resolveRange(repo *git.Repo, argument, release, tagPrefix string) (Range, error) {
	from, to, err := splitRange(argument)
	if err != nil {
		return Range{}, err
	}
	end, err := repo.Resolve(cmp.Or(to, "HEAD"))
	if err != nil {
		return Range{}, err
	}
	r := Range{To: end, Previous: from, Version: release, tagPrefix: tagPrefix, inferred: from == ""}
	prefix, version := tagname.Split(strings.TrimPrefix(to, "refs/tags/"))
	if version != nil && !strings.ContainsAny(to, "~^") {
		r.Version = cmp.Or(release, prefix+version.Original())
		r.tagPrefix = prefix
	}
	if release != "" || r.Version == "" || r.inferred {
		if err := r.consultTags(repo, to); err != nil {
			return Range{}, err
		}
	}
	if r.inferred {
		if r.From == "" && repo.IsShallow() {
			return Range{}, fmt.Errorf("this shallow clone has no earlier release to start from; %s", git.ShallowAdvice)
		}
		return r, nil
	}
	r.From, err = repo.Resolve(from)
	if err != nil {
		return Range{}, err
	}
	if r.From != r.To && repo.IsAncestor(r.To, r.From) {
		r.doubt = fmt.Errorf("%s already holds all of %s, so the range is empty; are its ends swapped?", from, cmp.Or(to, "HEAD"))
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

// consultTags fills in the release's name and the range's ends, where the user left them out.
func (r *Range) consultTags(repo *git.Repo, to string) error {
	timeline, err := Load(repo, r.tagPrefix, r.To)
	if err != nil {
		return err
	}
	if tag, ok := timeline.AtHead(); ok && r.Version == "" {
		r.Version = tag.Name
	}
	if r.Version == "" {
		latest, _ := timeline.Latest(repo.Branch(cmp.Or(to, "HEAD")))
		r.startAt(latest)
		return nil
	}
	name, version, err := parseRelease(r.Version)
	if err != nil {
		return err
	}
	previous, hasPrevious := timeline.Previous(version)
	tag, isTagged := timeline.Find(version)
	switch {
	case isTagged && to == "":
		r.Version = tag.Name
		r.To = tag.Commit
	case name == version.Original():
		// A bare version is spelt as the tags before it are.
		prefix, _ := tagname.Split(previous.Name)
		r.Version = prefix + name
	default:
		r.Version = name
	}
	r.startAt(previous)
	if hasPrevious && r.inferred && version.Patch() > 0 && !repo.IsAncestor(previous.Commit, r.To) {
		r.doubt = fmt.Errorf("%s is a patch release, but the range ends on a branch that lacks %s; "+
			"check out the release branch, or name it as TO", r.Version, previous.Name)
	}
	return nil
}

// startAt starts the range at a tag, unless the user gave the start. The zero tag is the first commit.
func (r *Range) startAt(tag Tag) {
	if r.inferred {
		r.Previous = tag.Name
		r.From = tag.Commit
	}
}

// parseRelease reads the name of a release, where "1.30" stands for 1.30.0.
func parseRelease(typed string) (name string, version *semver.Version, err error) {
	for _, name := range []string{typed, typed + ".0"} {
		if _, version := tagname.Split(name); version != nil {
			return name, version, nil
		}
	}
	return "", nil, fmt.Errorf("%q is not a release; write it as v1.2.0", typed)
}

// PatchesSinceStart returns the patch releases that followed the start of the
// range on an older branch, oldest first.
func (r Range) PatchesSinceStart(repo *git.Repo) ([]Tag, error) {
	_, previous := tagname.Split(r.Previous)
	if previous == nil {
		return nil, nil
	}
	building, _ := tagname.Minor(r.Version) // zero if the release has no name
	if building == (Tag{Version: previous}).Minor() {
		return nil, nil
	}
	timeline, err := Load(repo, r.tagPrefix, r.To)
	if err != nil {
		return nil, err
	}
	return timeline.PatchesAfter(previous), nil
}
