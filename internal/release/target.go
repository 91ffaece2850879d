package release

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/checkout"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Target names the changelog that a release belongs in.
type Target struct {
	// Path is a file or a folder, as the user typed it. It may have placeholders such as {version}.
	Path string
	// Configured takes the path from the config instead.
	Configured bool
}

// IsZero reports whether there is no target.
func (t Target) IsZero() bool { return t == Target{} }

// File returns the file of a release, which need not exist. The release may lack a version if all share one file.
func (t Target) File(p *project.Project, version string) (string, error) {
	pattern := t.Path
	if t.Configured {
		pattern = cmp.Or(p.Config.Changelog.File, path.Join(p.Config.Selected.Folder, "CHANGELOG.md"))
	}
	// The folder in a tag such as api/v1.2.0 is no part of a file's name.
	name := tagname.Expand(pattern, version[strings.LastIndex(version, "/")+1:])
	dependsOnVersion := name != pattern
	if t.Configured {
		onDisk, err := fromRoot(p, name)
		if err != nil {
			return "", err
		}
		name = onDisk
	}
	chosen := file.Choose(name, version)
	if version == "" && (dependsOnVersion || chosen != name) {
		return "", ErrNoVersion
	}
	return chosen, nil
}

// fromRoot keeps the slash that ends the name of a folder.
func fromRoot(p *project.Project, name string) (string, error) {
	if p.Folder.IsBare() {
		return "", fmt.Errorf("%s needs a working tree, and %w", name, checkout.ErrBare)
	}
	onDisk, err := textfile.Inside(p.Folder.Root, path.Clean(name))
	if strings.HasSuffix(name, "/") {
		return checkout.FromHere(onDisk) + "/", err
	}
	return checkout.FromHere(onDisk), err
}

// inFile says where a release goes. Its heading there may lack the tag's prefix, if no other releases could be meant.
func inFile(p *project.Project, name, version string) file.Release {
	selected := p.Config.Selected
	relative, inside := p.Folder.WouldBeWithin(name)
	isComponents := inside && selected.Folder != "" && selected.Has(relative)
	r := file.Release{Name: version, Path: name, PrefixIsOptional: isComponents || p.Versions.IsOnlyPrefix(version)}
	prefix, _ := tagname.SplitShort(version)
	r.TagOf = func(number string) string {
		// A project may have begun without the "v", and a heading may add a ".0" that the tag lacks.
		bare := strings.TrimSuffix(prefix, "v")
		for _, tag := range []string{bare + "v" + number, bare + number, prefix + number + ".0", prefix + strings.TrimSuffix(number, ".0")} {
			if p.Repo.HasTag(tag) {
				return tag
			}
		}
		return ""
	}
	r.TimeOf = func(tag string) time.Time {
		made, _ := p.Repo.Time(taggedCommit(p, tag)) // with no date, the release is sorted beside its neighbour
		return made
	}
	r.AtTag = func(tag string) ([]byte, error) {
		tree := p.Folder.FilesAtTag(tag)
		if tree == nil || !inside {
			return nil, nil
		}
		text, err := textfile.ReadFS(tree, relative)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return text, err
	}
	return r
}

// Section returns a release for the changelog at path.
func (r Renderer) Section(p *project.Project, path string, parts Parts, release changelog.Release) file.Release {
	section := inFile(p, path, parts.Version)
	section.Previous, section.Date = parts.Previous, release.Date
	section.FollowsNeighbours = r.templateName == "" && p.Config.Changelog.Heading == ""
	section.Render = func(date time.Time) (merge.Fresh, error) {
		fresh, err := r.Fresh(parts, release, date)
		if err == nil && r.templateName == "" && p.Config.Changelog.Heading != "" && !section.IsTitled(fresh.Body()) {
			const advice = "start changelog.heading with {version}, or with a word and a space before it"
			return fresh, fmt.Errorf("%s could not be found again under the heading %q; %s", parts.Version, r.layout.Heading, advice)
		}
		return fresh, err
	}
	return section
}
