package release

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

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
	_, version := tagname.SplitShort(result.Version)
	draft := github.Release{Tag: result.Version, Prerelease: version.Prerelease() != ""}
	if !isTagged(p, result.Version) {
		draft.Commit = result.Range.To // there is no tag yet, so GitHub must be told where to make it
	}
	mark := ""
	if next := result.Range.Next; next != nil {
		mark = nextMark(next.Lane)
		// Once its tag is there, a draft is that release's, and only waits to be published.
		draft.Replaces = func(tag, body string) bool { return strings.Contains(body, mark) && !isTagged(p, tag) }
	}
	text, err := file.Fit(result.Release, result.Parts.Conventions, github.MaxRelease-len(mark), full, renderer.markdown)
	if err != nil {
		return err
	}
	draft.Body = string(text) + mark
	address, err := client.SaveDraft(ctx, draft, r.Force)
	if err != nil {
		return fmt.Errorf("publishing: %w", err)
	}
	p.Log.Info(strings.TrimSpace("saved the release " + result.Version + " on GitHub " + address))
	return nil
}

// nextMark ends the draft of a branch's next release, so that the next run finds it under any version.
func nextMark(lane string) string {
	return "\n<!-- gatelog:next lane=" + url.QueryEscape(lane) + " -->"
}

func isTagged(p *project.Project, name string) bool {
	_, err := p.Repo.Resolve("refs/tags/" + name)
	return err == nil
}

// fullChangelog returns the path, from the root, of the changelog that is being
// written, or else of the config's, or of a usual one that exists.
func fullChangelog(p *project.Project, written Target, version string) string {
	if written.IsZero() {
		written.Configured = p.Config.Changelog.File != "" || p.Config.Selected.Folder != ""
	}
	if name, err := written.File(p, version); err == nil && !written.IsZero() {
		if relative, inside := p.WouldBeWithin(name); inside {
			return relative
		}
	}
	forMinor := tagname.Expand("CHANGELOG-{minor}.md", version)
	usual := []string{"CHANGELOG/" + forMinor, forMinor, "CHANGELOG.md"}
	for _, name := range usual {
		if _, err := os.Stat(filepath.Join(p.Root, name)); err == nil {
			return name
		}
	}
	return usual[0]
}
