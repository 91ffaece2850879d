// Package versions works out from tags which releases there are, which range
// of commits each covers, and which version is in development.
package versions

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// ErrOtherPrefixes is wrapped in the error for a repository whose release tags all have other prefixes.
var ErrOtherPrefixes = errors.New("the tags with a version start with")

// Settings say how a project, or one of its components, numbers its releases.
type Settings struct {
	// Prefix stands before the version in a tag. A "v" may follow it.
	Prefix string
	// GateMajor, if set, replaces a tag's major version in the versions of gates.
	GateMajor *uint
	// Release is the version in development, if the config names it.
	Release string
	// UrgentRaisesMajor makes the next version a major one if a note is urgent.
	UrgentRaisesMajor bool
}

// Scheme answers every question about releases in one run. It reads the tags once, when first asked.
type Scheme struct {
	settings Settings
	// repo is nil in a plain folder.
	repo *git.Repo
	tags *tagList
}

// NewScheme returns the usual scheme for a repository, which may be nil.
func NewScheme(repo *git.Repo) *Scheme {
	if repo == nil {
		return &Scheme{tags: newTagList(func() ([]git.Tag, error) { return nil, git.ErrNoRepository })}
	}
	return &Scheme{repo: repo, tags: newTagList(repo.Tags)}
}

// With returns the scheme of the same repository under other settings.
func (s *Scheme) With(settings Settings) *Scheme {
	return &Scheme{settings: settings, repo: s.repo, tags: s.tags}
}

// Named returns the scheme of a release that the user named, or else of the
// config's. A prefix of its own counts, and a bare "v" is none.
func (s *Scheme) Named(release string) *Scheme {
	prefix, _ := tagname.SplitShort(cmp.Or(release, s.settings.Release))
	if tagname.Fits(prefix, "") {
		return s
	}
	return s.withPrefix(prefix)
}

// withPrefix returns the scheme that a tag with this prefix belongs to.
func (s *Scheme) withPrefix(prefix string) *Scheme {
	if tagname.Fits(prefix, s.settings.Prefix) {
		return s
	}
	other := *s
	other.settings.Prefix = strings.TrimSuffix(prefix, "v")
	return &other
}

// Timeline returns the releases as they are seen from a commit.
func (s *Scheme) Timeline(head string) (*Timeline, error) {
	known, err := s.ordered(head)
	if err != nil {
		return nil, err
	}
	t := &Timeline{all: known.all, plausible: known.plausible, head: head, settings: s.settings, families: s.tags.families()}
	if t.all == nil {
		return t, nil
	}
	t.graph, err = s.repo.Graph(head) // the repository has kept the commits of the tags
	if err != nil {
		return nil, err
	}
	t.lines = t.withoutStrays()
	return t, nil
}

// ordered returns the part of a timeline that is the same from every commit, and works it out only once.
// It has git read the history of head with that of the tags, which saves a second walk.
func (s *Scheme) ordered(head string) (*Timeline, error) {
	if known, ok := s.tags.ordered[s.settings.Prefix]; ok {
		return known, nil
	}
	tags, err := s.tags.all()
	if err != nil {
		return nil, err
	}
	t := &Timeline{all: groupLines(tags, s.settings.Prefix)}
	if t.all == nil {
		return t, nil
	}
	tips := []string{head}
	for _, tag := range slices.Concat(t.all...) {
		tips = append(tips, tag.Commit)
	}
	t.graph, err = s.repo.Graph(tips...)
	if err != nil {
		return nil, err
	}
	t.orderByAncestry()
	t.findMarkers()
	t.plausible = t.withoutTypos()
	s.tags.ordered[s.settings.Prefix] = t
	return t, nil
}

func (s *Scheme) timelineOfHead() (*Timeline, error) {
	if s.repo == nil {
		return nil, git.ErrNoRepository
	}
	head, err := s.repo.Resolve("HEAD")
	if err != nil {
		return nil, err
	}
	return s.Timeline(head)
}

// CheckPrefix returns an error if there are tags with versions, and none of them has the scheme's prefix.
func (s *Scheme) CheckPrefix() error {
	tags, err := s.tags.all()
	if err != nil || groupLines(tags, s.settings.Prefix) != nil {
		return nil // whoever needs the tags reports that they cannot be read
	}
	var seen []string
	for _, family := range s.tags.families() {
		seen = append(seen, fmt.Sprintf("%q", family.Prefix))
	}
	if seen == nil {
		return nil
	}
	const most = 8
	if len(seen) > most {
		seen = append(seen[:most], fmt.Sprintf("%d more", len(seen)-most))
	}
	example := cmp.Or(s.settings.Prefix, "v") + "1.2.0"
	return fmt.Errorf("no tag is named like %s: %w %s", example, ErrOtherPrefixes, strings.Join(seen, ", "))
}

// IsOnlyPrefix reports whether every tag with a version has the prefix of a release.
func (s *Scheme) IsOnlyPrefix(release string) bool {
	prefix, _ := tagname.SplitShort(release)
	all, err := s.Families()
	return err == nil && !slices.ContainsFunc(all, func(f Family) bool { return f.Prefix != prefix })
}

// Family is the tags that have one prefix before their versions.
type Family struct {
	Prefix string
	// Tags are in the order of their versions.
	Tags []Tag
}

// Families returns all tags that have a version, by prefix. The largest family comes first.
func (s *Scheme) Families() ([]Family, error) {
	_, err := s.tags.all()
	return slices.Clone(s.tags.families()), err
}

func families(tags []git.Tag) []Family {
	byPrefix := map[string][]Tag{}
	for _, tag := range tags {
		if prefix, version := tagname.Split(tag.Name); version != nil {
			byPrefix[prefix] = append(byPrefix[prefix], Tag{Tag: tag, Version: version})
		}
	}
	var all []Family
	for _, prefix := range slices.Sorted(maps.Keys(byPrefix)) {
		slices.SortStableFunc(byPrefix[prefix], byVersion)
		all = append(all, Family{Prefix: prefix, Tags: byPrefix[prefix]})
	}
	slices.SortStableFunc(all, func(a, b Family) int { return len(b.Tags) - len(a.Tags) })
	return all
}
