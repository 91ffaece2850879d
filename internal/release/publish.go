package release

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

func publish(ctx context.Context, p *project.Project, r ChangelogRequest, result *Result, renderer Renderer) error {
	client, err := p.Client()
	if err != nil {
		return err
	}
	full := p.WebURL() + "/blob/HEAD/" + fullChangelog(p, r.Write, result.Version)
	text, err := file.Fit(result.Release, result.Parts.Conventions, github.MaxRelease, full, renderer.markdown)
	if err != nil {
		return err
	}
	_, version := tagname.SplitShort(result.Version)
	draft := github.Release{Tag: result.Version, Body: string(text), Prerelease: version.Prerelease() != ""}
	if _, err := p.Repo.Resolve("refs/tags/" + result.Version); err != nil {
		draft.Commit = result.Range.To // there is no tag yet, so GitHub must be told where to make it
	}
	address, err := client.SaveDraft(ctx, draft, r.Force)
	if err != nil {
		return fmt.Errorf("publishing: %w", err)
	}
	p.Log.Info(strings.TrimSpace("saved the release " + result.Version + " on GitHub " + address))
	return nil
}

// fullChangelog returns the path, from the root, of the changelog that is being
// written, or else of a usual one that exists.
func fullChangelog(p *project.Project, written, version string) string {
	if written != "" {
		absolute, _ := filepath.Abs(file.Choose(written, version)) // on failure Rel fails too
		if relative, err := filepath.Rel(p.Root, absolute); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	forMinor := config.Expand("CHANGELOG-{minor}.md", version)
	usual := []string{"CHANGELOG/" + forMinor, forMinor, "CHANGELOG.md"}
	for _, name := range usual {
		if _, err := os.Stat(filepath.Join(p.Root, name)); err == nil {
			return name
		}
	}
	return usual[0]
}
