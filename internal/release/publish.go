package release

import (
	"cmp"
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
	draft, err := newDraft(p, result)
	if err != nil {
		return err
	}
	mark := ""
	if next := result.Range.Next; next != nil {
		mark = nextMark(next.Lane)
		// Once its tag is there, a draft is that release's, and only waits to be published.
		draft.Replaces = func(tag, body string) bool { return strings.Contains(body, mark) && taggedCommit(p, tag) == "" }
	}
	text, err := file.Fit(result.Release, result.Parts.Conventions, github.MaxRelease-len(mark), full, renderer.markdown)
	if err != nil {
		return err
	}
	draft.Body = string(text) + mark
	saved, err := client.SaveDraft(ctx, draft, r.Force)
	if err != nil {
		return fmt.Errorf("publishing: %w", err)
	}
	if saved.Tagged != "" && saved.Tagged != draft.Commit {
		p.Log.Warnf("GitHub has the tag %s at %.12s, and this text is for %.12s; if that is not meant, run `git fetch --tags --force` and publish again",
			draft.Tag, saved.Tagged, draft.Commit)
	}
	p.Log.Info(strings.TrimSpace("saved the release " + result.Version + " on GitHub " + saved.URL))
	return nil
}

// newDraft returns all of a release but its text.
func newDraft(p *project.Project, result *Result) (github.Release, error) {
	tags, err := p.Repo.Tags()
	if err != nil {
		return github.Release{}, err
	}
	prefix, version := tagname.SplitShort(result.Version)
	precedes := func(tag string) bool {
		otherPrefix, other := tagname.SplitShort(tag)
		return other != nil && otherPrefix == prefix && other.Prerelease() == "" && tagname.Compare(version, other) < 0
	}
	superseded := false
	for _, tag := range tags {
		superseded = superseded || precedes(tag.Name)
	}
	return github.Release{
		Tag:        result.Version,
		Commit:     cmp.Or(taggedCommit(p, result.Version), result.Range.To),
		Prerelease: version.Prerelease() != "",
		Superseded: superseded,
		Precedes:   precedes,
	}, nil
}

// nextMark ends the draft of a branch's next release, so that the next run finds it under any version.
func nextMark(lane string) string {
	return "\n<!-- gatelog:next lane=" + url.QueryEscape(lane) + " -->"
}

// taggedCommit returns "" if the clone has no such tag.
func taggedCommit(p *project.Project, tag string) string {
	commit, _ := p.Repo.Resolve("refs/tags/" + tag)
	return commit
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
