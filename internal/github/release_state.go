package github

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	gogithub "github.com/google/go-github/v66/github"
)

// releaseState is what GitHub has that bears on saving a release.
type releaseState struct {
	// existing is the tag's published release, or else its draft, or a draft to rename, or nil.
	existing *gogithub.RepositoryRelease
	// tagged is the commit of the tag, or "" if GitHub lacks it.
	tagged string
	// isLatest is known for a published release.
	isLatest bool
	// finalTags are those of the published releases that are no pre-releases. They are known for a draft.
	finalTags []string
}

func (s releaseState) isPublished() bool { return s.existing != nil && !s.existing.GetDraft() }

func (c *Client) releaseState(ctx context.Context, r Release) (releaseState, error) {
	tagged, err := c.taggedCommit(ctx, r.Tag)
	if err != nil {
		return releaseState{}, err
	}
	// The list may be cut short, so it is only for drafts, which asking by tag does not find.
	published, _, err := c.rest.Repositories.GetReleaseByTag(ctx, c.owner, c.name, escapeTag(r.Tag))
	if hasStatus(err, http.StatusNotFound) {
		return c.draftState(ctx, r, tagged)
	}
	if err != nil {
		return releaseState{}, err
	}
	latest, _, err := c.rest.Repositories.GetLatestRelease(ctx, c.owner, c.name)
	if err != nil && !hasStatus(err, http.StatusNotFound) {
		return releaseState{}, err
	}
	return releaseState{existing: published, tagged: tagged, isLatest: latest.GetID() == published.GetID()}, nil
}

func (c *Client) draftState(ctx context.Context, r Release, tagged string) (releaseState, error) {
	releases, err := c.listReleases(ctx)
	if err != nil {
		return releaseState{}, err
	}
	state := releaseState{tagged: tagged}
	for _, release := range releases {
		if !release.GetDraft() && !release.GetPrerelease() {
			state.finalTags = append(state.finalTags, release.GetTagName())
		}
	}
	isOwn := func(release *gogithub.RepositoryRelease) bool { return release.GetTagName() == r.Tag }
	if i := slices.IndexFunc(releases, isOwn); i >= 0 {
		state.existing = releases[i]
		return state, nil
	}
	state.existing, err = c.draftToRename(ctx, r, releases)
	return state, err
}

// draftToRename passes over a draft whose tag is there: it is that release's, and only waits to be published.
func (c *Client) draftToRename(ctx context.Context, r Release, releases []*gogithub.RepositoryRelease) (*gogithub.RepositoryRelease, error) {
	for _, release := range releases {
		if r.Replaces == nil || !release.GetDraft() || !r.Replaces(release.GetTagName(), release.GetBody()) {
			continue
		}
		tagged, err := c.taggedCommit(ctx, release.GetTagName())
		if err != nil || tagged == "" {
			return release, err
		}
	}
	return nil, nil
}

// listReleases returns the releases, newest first, as far as GitHub lists them.
func (c *Client) listReleases(ctx context.Context) ([]*gogithub.RepositoryRelease, error) {
	var all []*gogithub.RepositoryRelease
	options := &gogithub.ListOptions{PerPage: pageSize}
	for range maxListPages {
		releases, response, err := c.rest.Repositories.ListReleases(ctx, c.owner, c.name, options)
		switch {
		case hasStatus(err, http.StatusNotFound):
			return nil, c.errNoRepository()
		case hasStatus(err, http.StatusUnprocessableEntity) && len(all) > 0:
			return all, nil // GitHub may refuse to list more than a thousand
		case err != nil:
			return nil, err
		}
		all = append(all, releases...)
		if response.NextPage == 0 {
			return all, nil
		}
		options.Page = response.NextPage
	}
	return nil, errTooManyPages
}

// taggedCommit returns the commit of a tag on GitHub, or "" if there is no such tag.
func (c *Client) taggedCommit(ctx context.Context, tag string) (string, error) {
	ref, _, err := c.rest.Git.GetRef(ctx, c.owner, c.name, "tags/"+tag)
	if hasStatus(err, http.StatusNotFound) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	if ref.GetObject().GetType() != "tag" {
		return ref.GetObject().GetSHA(), nil
	}
	annotated, _, err := c.rest.Git.GetTag(ctx, c.owner, c.name, ref.GetObject().GetSHA())
	return annotated.GetObject().GetSHA(), err
}

// escapeTag is for go-github's GetReleaseByTag, which puts a tag into its address as it is.
func escapeTag(tag string) string { return strings.ReplaceAll(url.PathEscape(tag), "%2F", "/") }
