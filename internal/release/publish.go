package release

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"sort"
	"strings"
	"time"

	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

func publish(ctx context.Context, p *project.Project, r ChangelogRequest, result *Result, render func(time.Time) (merge.Fresh, error)) error {
	client, err := p.Home().Client(p.Log)
	if err != nil {
		return err
	}
	full := p.Home().WebURL() + "/blob/HEAD/" + fullChangelog(p, r.Write, result.Version)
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
	var merged merge.Result
	draft.Body = func(old string) (string, error) {
		old = anyNextMark.ReplaceAllString(string(textfile.LF([]byte(old))), "")
		fresh, err := render(merge.ReadStamp(old).Date)
		if err != nil {
			return "", err
		}
		merged, err = mergeWithin(github.MaxRelease-len(mark), full, old, fresh, r.mode())
		return merged.Text + mark, err
	}
	saved, err := client.SaveDraft(ctx, draft, r.Force)
	if err != nil {
		return fmt.Errorf("publishing: %w", err)
	}
	for _, warning := range merged.Warnings {
		p.Log.Warnf("the release on GitHub: %w", warning)
	}
	if saved.Tagged != "" && saved.Tagged != draft.Commit {
		p.Log.Warnf("GitHub has the tag %s at %.12s, and this text is for %.12s; if that is not meant, run `git fetch --tags --force` and publish again",
			draft.Tag, saved.Tagged, draft.Commit)
	}
	p.Log.Info(strings.TrimSpace("saved the release " + result.Version + " on GitHub " + saved.URL))
	return nil
}

// mergeWithin merges a release into its text on GitHub, and leaves out as few entries as it must to stay
// within a limit. full is where the rest can be read.
func mergeWithin(limit int, full, old string, fresh merge.Fresh, mode merge.Mode) (merge.Result, error) {
	without := func(entries int) (merge.Result, error) {
		short, cut := fresh.Cut(entries)
		if cut > 0 {
			const notice = "\n---\n\nThis is too long for GitHub, so it leaves out %s. Read %s.\n"
			short.Lines = append(short.Lines, merge.Lines(fmt.Sprintf(notice, english.Count(cut, "more change"), inert.Link("the full changelog", full)))...)
		}
		merged, err := merge.Merge(merge.Stored{Body: old}, short, mode)
		if err != nil {
			return merged, fmt.Errorf("the text of the release on GitHub %w", err)
		}
		// The merge adds no stamp to a text that is already current, so that --check passes. Drafts are not checked, so it gets one here.
		if !merge.ReadStamp(merged.Text).Exists() {
			return merge.Merge(merge.Stored{}, short, mode)
		}
		return merged, nil
	}
	merged, err := without(0)
	if err != nil || len(merged.Text) <= limit {
		return merged, err
	}
	merged, err = without(sort.Search(len(fresh.Lines), func(entries int) bool {
		shorter, err := without(entries)
		return err != nil || len(shorter.Text) <= limit // an error comes up again
	}))
	if err == nil && len(merged.Text) > limit {
		err = fmt.Errorf("the urgent, security and hand-written sections alone take %d bytes, and GitHub allows %d; shorten them", len(merged.Text), limit)
	}
	return merged, err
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

var anyNextMark = regexp.MustCompile(`\n?<!-- gatelog:next .* -->`)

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
		if relative, inside := p.Folder.WouldBeWithin(name); inside {
			return relative
		}
	}
	forMinor := tagname.Expand("CHANGELOG-{minor}.md", version)
	usual := []string{"CHANGELOG/" + forMinor, forMinor, "CHANGELOG.md"}
	for _, name := range usual {
		if _, err := os.Stat(filepath.Join(p.Folder.Root, name)); err == nil {
			return name
		}
	}
	return usual[0]
}
