package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// files works out all that is to be written, and writes none of it.
func (o *changelogOptions) files(p *project, release changelog.Release, markdown renderer) ([]textfile.Change, error) {
	var files []textfile.Change
	if o.file != "" {
		section, err := markdown(release)
		if err != nil {
			return nil, err
		}
		file, err := textfile.Amend(o.changelogFile(release.Version), func(old []byte) ([]byte, error) { return file.Insert(old, section, release.Version) })
		if files = append(files, file); err != nil || o.output.file == "" {
			return files, err
		}
	}
	file, err := textfile.Amend(o.output.path(), func(old []byte) (text []byte, err error) {
		switch o.output.format {
		case "json":
			text, err = render.JSON(release)
		case "relnotes":
			text, err = render.RelNotes(release, o.layout(p))
		case "html":
			text, err = render.HTML(release, o.layout(p))
		default:
			text, err = markdown(release)
		}
		if o.check { // git may have given the checkout other line endings
			text = textfile.EndLinesLike(old, text)
		}
		return text, err
	})
	return append(files, file), err
}

func (o *changelogOptions) changelogFile(version string) string {
	if info, err := os.Stat(o.file); err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(o.file), "/") {
		return filepath.Join(o.file, config.Expand("CHANGELOG-{minor}.md", version))
	}
	return o.file
}

func (o *changelogOptions) publishDraft(p *project, result *collect.Result, markdown renderer) error {
	client, err := p.github(o.pulls, p.warn)
	if err != nil {
		return err
	}
	body, err := file.Fit(result.Release, p.config.Notes, github.MaxRelease, o.fullChangelogURL(p, result.Version), markdown)
	if err != nil {
		return err
	}
	_, version := tagname.Split(result.Version)
	draft := github.Release{Tag: result.Version, Body: string(body), Prerelease: version.Prerelease() != ""}
	if _, err := p.repo.Resolve("refs/tags/" + result.Version); err != nil {
		draft.Commit = result.Range.To
	}
	address, err := client.SaveDraft(p.ctx, draft, o.force)
	if err != nil {
		return fmt.Errorf("publishing: %w", err)
	}
	p.say("%s", strings.TrimSpace("saved the release "+result.Version+" on GitHub "+address))
	return nil
}

// fullChangelogURL leads to the file that --write names, or else to the usual one that exists.
func (o *changelogOptions) fullChangelogURL(p *project, version string) string {
	name := config.Expand("CHANGELOG/CHANGELOG-{minor}.md", version)
	for _, usual := range []string{"CHANGELOG.md", filepath.Base(name), name} {
		if _, err := os.Stat(filepath.Join(p.root, usual)); err == nil {
			name = usual
		}
	}
	if file, err := filepath.Abs(o.changelogFile(version)); err == nil && o.file != "" {
		if relative, err := filepath.Rel(p.root, file); err == nil && filepath.IsLocal(relative) {
			name = filepath.ToSlash(relative)
		}
	}
	return p.repositoryURL(o.pulls.repo) + "/blob/HEAD/" + name
}
