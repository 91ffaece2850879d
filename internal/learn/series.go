package learn

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// series is one changelog: a file, or files that are named alike after versions.
type series struct {
	// name is the path, with {number} or {minor} instead of a version.
	name string
	// releases are those that have a tag, newest first.
	releases []published
	// owner is the repository, or the component whose folder holds it.
	owner *project.Project
}

// published is a release as the changelog has it.
type published struct {
	file.Model
	path, tag string
	// head is what its file has above the first release.
	head   string
	made   time.Time
	blocks []*block
}

// findSeries returns the changelogs of a repository and its components, the likeliest first.
func findSeries(parts []*project.Project, files fs.FS) ([]series, error) {
	var all []series
	words := readVocabulary()
	for _, part := range parts {
		own, err := seriesOf(part, files, words)
		if err != nil {
			return nil, err
		}
		all = append(all, own...)
	}
	slices.SortStableFunc(all, func(a, b series) int { return b.lastMade().Compare(a.lastMade()) })
	if len(all) > 0 {
		yearBefore := all[0].lastMade().AddDate(-1, 0, 0)
		slices.SortStableFunc(all, func(a, b series) int { return a.rank(words, yearBefore) - b.rank(words, yearBefore) })
	}
	return all, nil
}

func seriesOf(p *project.Project, files fs.FS, words vocabulary) ([]series, error) {
	families, err := p.Versions.Families()
	if err != nil {
		return nil, err
	}
	tags := newTagIndex(families, p.Config.Tags.Prefix)
	byName := map[string][]published{}
	for _, name := range candidates(files, cmp.Or(p.Config.Selected.Folder, "."), words) {
		text, err := textfile.ReadFS(files, name)
		if err != nil {
			continue // a broken link or a file that is no text is no changelog
		}
		text = textfile.LF(text)
		pattern := file.Pattern(name)
		releases, head := byName[pattern], file.Head(text)
		for _, model := range file.Models(name, text) {
			if tag, found := tags.find(model.Names); found {
				made, _ := p.Repo.Time(tag.Commit) // one with no date counts as the oldest
				releases = append(releases, published{Model: model, path: name, tag: tag.Name, head: head, made: made})
			}
		}
		byName[pattern] = releases
	}
	var all []series
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		s := newSeries(name, byName[name], words)
		s.owner = p
		all = append(all, s)
	}
	return all, nil
}

// candidates returns the Markdown files below a folder whose names, or whose folders' names, are those of changelogs.
func candidates(files fs.FS, root string, words vocabulary) []string {
	var names []string
	for _, folder := range words.Folders {
		entries, _ := fs.ReadDir(files, path.Join(root, folder)) // most are not there
		for _, entry := range entries {
			if !words.namesChangelog(entry.Name()) {
				continue
			}
			name := path.Join(root, folder, entry.Name())
			names = append(names, name)
			inside, _ := fs.ReadDir(files, name) // a file has none
			for _, child := range inside {
				names = append(names, path.Join(name, child.Name()))
			}
		}
	}
	// In a setting, braces would be placeholders.
	return slices.DeleteFunc(names, func(name string) bool { return path.Ext(name) != ".md" || strings.ContainsAny(name, "{}") })
}

func newSeries(name string, releases []published, words vocabulary) series {
	const enough = 30 // to tell which headings come again and again
	slices.SortStableFunc(releases, func(a, b published) int { return b.made.Compare(a.made) })
	releases = slices.CompactFunc(releases, func(a, b published) bool { return a.tag == b.tag })
	releases = releases[:min(enough, len(releases))]
	uses := map[string]int{}
	for i, release := range releases {
		releases[i].blocks = readBlocks(release.Body, words)
		for _, b := range releases[i].blocks {
			uses[b.title]++
		}
	}
	for _, release := range releases {
		for _, b := range release.blocks {
			b.isUsual = uses[b.title] > 1
		}
	}
	return series{name: name, releases: releases}
}

// rank is highest for a changelog that was given up before some time, and lowest for the repository's main one.
func (s series) rank(words vocabulary, since time.Time) int {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(s.name), ".md"))
	switch {
	case len(s.releases) == 0 || s.lastMade().Before(since):
		return 3
	case !slices.Contains(words.Names, stem) && !strings.Contains(stem, "{"):
		return 2 // such as CHANGELOG-API.md, which is for a part of the readers
	case s.owner.Config.Selected.Name != "" && s.owner.Config.Tags.Prefix != "v":
		return 1
	}
	return 0
}

func (s series) lastMade() time.Time {
	if len(s.releases) == 0 {
		return time.Time{}
	}
	return s.releases[0].made
}

// setting returns changelog.file, which each component takes from its own folder. Their files have other names, which a folder leaves open.
func (s series) setting(p *project.Project) string {
	name := strings.TrimPrefix(s.name, p.Config.Selected.Folder+"/")
	if len(p.Config.Components) > 0 && path.Dir(name) != "." && strings.Contains(name, "{") {
		return path.Dir(name) + "/"
	}
	return name
}

func (s series) tagPrefix(p *project.Project) string {
	prefix, _ := tagname.SplitShort(s.releases[0].tag)
	if tagname.Fits(prefix, p.Config.Tags.Prefix) || p.Config.OwnerOfTag(s.releases[0].tag) != "" {
		return ""
	}
	return prefix
}

// tagIndex finds a tag by the name that a heading or a file gives its release.
type tagIndex struct {
	byName map[string]versions.Tag
	// own is the prefix that a bare number stands for.
	own string
}

func newTagIndex(families []versions.Family, own string) tagIndex {
	index := tagIndex{byName: map[string]versions.Tag{}, own: own}
	for _, family := range families {
		for _, tag := range family.Tags {
			index.byName[strings.TrimSuffix(family.Prefix, "v")+tag.Version.String()] = tag
		}
	}
	return index
}

func (t tagIndex) find(names []string) (versions.Tag, bool) {
	for _, name := range names {
		prefix, version := tagname.SplitShort(name)
		if version == nil {
			continue
		}
		prefix = strings.TrimRight(prefix, "vV")
		for _, meant := range []string{cmp.Or(prefix, strings.TrimSuffix(t.own, "v")), prefix} {
			if tag, found := t.byName[meant+version.String()]; found {
				return tag, true
			}
		}
	}
	return versions.Tag{}, false
}
