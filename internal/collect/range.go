// Package collect gathers from git and GitHub the inputs of a release.
package collect

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Range is all that commit To reaches and commit From does not.
type Range struct {
	// From is empty for a first release.
	From, To string
	// Previous names From. Version names the release, and is empty if nothing does.
	Previous, Version string
	// Inferred is set if the user did not give the start.
	Inferred bool
	// Doubt says why the range may not be what the user meant.
	Doubt     string
	tagPrefix string
}

func (r Range) String() string {
	return cmp.Or(r.Previous, "the first commit") + ".." + cmp.Or(r.Version, fmt.Sprintf("%.12s", r.To))
}

// ResolveRange reads "FROM..TO", "FROM..", "TO" or nothing, and infers the
// rest from the tags. release, if given, names the version being built.
func ResolveRange(repo *git.Repo, argument, release, tagPrefix string) (Range, error) {
	from, to, hasDots := strings.Cut(argument, "..")
	if !hasDots {
		from, to = "", argument
	} else if strings.HasPrefix(to, ".") {
		return Range{}, fmt.Errorf("%q has three dots; write FROM..TO", argument)
	}
	r := Range{Previous: from, Version: release, Inferred: from == "", tagPrefix: tagPrefix}
	var err error
	if r.To, err = repo.Resolve(cmp.Or(to, "HEAD")); err != nil {
		return r, err
	}
	if prefix, version := tagname.Split(strings.TrimPrefix(to, "refs/tags/")); version != nil && !strings.ContainsAny(to, "~^") {
		r.Version = cmp.Or(release, prefix+version.Original())
		r.tagPrefix = prefix
	}
	if release != "" || r.Version == "" || r.Inferred {
		if err := r.infer(repo, to); err != nil {
			return r, err
		}
	}
	if !r.Inferred {
		if r.From, err = repo.Resolve(from); err == nil && r.From != r.To && repo.IsAncestor(r.To, r.From) {
			r.Doubt = fmt.Sprintf("%s already holds all of %s, so the range is empty; are its ends swapped?", from, cmp.Or(to, "HEAD"))
		}
	} else if r.From == "" && repo.IsShallow() {
		err = fmt.Errorf("this shallow clone has no earlier release to start from; %s", git.ShallowAdvice)
	}
	return r, err
}

func (r *Range) infer(repo *git.Repo, to string) error {
	timeline, err := versions.Load(repo, r.tagPrefix, r.To)
	if err != nil {
		return err
	}
	if tag, ok := timeline.AtHead(); ok && r.Version == "" {
		r.Version = tag.Name
	}
	previous, found := timeline.Latest(repo.Branch(cmp.Or(to, "HEAD")))
	if r.Version != "" {
		if _, version := tagname.Split(r.Version); version == nil {
			r.Version += ".0" // "1.30" is the release 1.30.0
		}
		_, version := tagname.Split(r.Version)
		if version == nil {
			return fmt.Errorf("%q is not a release; write it as v1.2.0", strings.TrimSuffix(r.Version, ".0"))
		}
		previous, found = timeline.Previous(version)
		if tag, tagged := timeline.Find(version); tagged && to == "" {
			r.Version, r.To = tag.Name, tag.Commit
		} else if prefix, _ := tagname.Split(previous.Name); r.Version == version.Original() {
			r.Version = prefix + r.Version
		}
		if found && r.Inferred && version.Patch() > 0 && !repo.IsAncestor(previous.Commit, r.To) {
			r.Doubt = fmt.Sprintf("%s is a patch release, but the range ends on a branch that lacks %s; check out the release branch, or name it as TO", r.Version, previous.Name)
		}
	}
	if found && r.Inferred {
		r.Previous, r.From = previous.Name, previous.Commit
	}
	return nil
}
