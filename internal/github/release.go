package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	gogithub "github.com/google/go-github/v66/github"
)

// MaxRelease is the longest body of a release, in bytes.
const MaxRelease = 125_000

// Release is what to publish.
type Release struct {
	Tag string
	// Commit is where the tag will be made, if it does not exist by then.
	Commit     string
	Body       string
	Prerelease bool
	// Replaces, if set, picks a draft of another tag to rename, where this tag has no release.
	Replaces func(tag, body string) bool
}

// SaveDraft creates or updates the draft release of a tag, and returns its
// address. It changes the body of a published release only with force.
func (c *Client) SaveDraft(ctx context.Context, r Release, force bool) (string, error) {
	var writeErr error
	for range writeTries {
		existing, err := c.findRelease(ctx, r)
		if err != nil {
			return "", plain(err)
		}
		published := existing != nil && !existing.GetDraft()
		if published && !force {
			return "", fmt.Errorf("the release %s is %w", r.Tag, ErrPublished)
		}
		saved, err := c.writeRelease(ctx, r, existing)
		if err == nil {
			return saved.GetHTMLURL(), nil
		}
		writeErr = err
		if _, refused := errors.AsType[*gogithub.ErrorResponse](err); refused || isFatal(err) {
			break
		}
	}
	return "", explainWrite(writeErr, "contents: write")
}

// writeRelease changes the existing release, or creates a draft if that is nil.
func (c *Client) writeRelease(
	ctx context.Context, r Release, existing *gogithub.RepositoryRelease,
) (*gogithub.RepositoryRelease, error) {
	// Even a change must name the tag, or GitHub would turn a draft into "untagged-…".
	fields := &gogithub.RepositoryRelease{TagName: &r.Tag, Body: &r.Body}
	isDraft := existing == nil || existing.GetDraft()
	if isDraft && r.Commit != "" {
		fields.TargetCommitish = &r.Commit
	}
	// A title that a person wrote stays, with the new version in it.
	if existing != nil && existing.GetTagName() != r.Tag {
		fields.Name = new(strings.ReplaceAll(existing.GetName(), existing.GetTagName(), r.Tag))
	}
	if existing != nil {
		changed, _, err := c.rest.Repositories.EditRelease(ctx, c.owner, c.name, existing.GetID(), fields)
		return changed, err
	}
	fields.Name = &r.Tag
	fields.Draft = new(true)
	fields.Prerelease = &r.Prerelease
	created, _, err := c.rest.Repositories.CreateRelease(ctx, c.owner, c.name, fields)
	return created, err
}

// findRelease returns a tag's published release, or else its first draft, or one to rename, or nil.
// It lists all releases, because looking up a tag finds no drafts.
func (c *Client) findRelease(ctx context.Context, r Release) (*gogithub.RepositoryRelease, error) {
	var draft, renamed *gogithub.RepositoryRelease
	options := &gogithub.ListOptions{PerPage: 100}
	for range maxListPages {
		releases, response, err := c.rest.Repositories.ListReleases(ctx, c.owner, c.name, options)
		if hasStatus(err, http.StatusNotFound) {
			return nil, c.errNoRepository()
		}
		if err != nil {
			return nil, err
		}
		for _, release := range releases {
			switch isOwn := release.GetTagName() == r.Tag; {
			case isOwn && !release.GetDraft():
				return release, nil
			case isOwn:
				draft = cmp.Or(draft, release)
			case release.GetDraft() && r.Replaces != nil && r.Replaces(release.GetTagName(), release.GetBody()):
				renamed = cmp.Or(renamed, release)
			}
		}
		if response.NextPage == 0 {
			return cmp.Or(draft, renamed), nil
		}
		options.Page = response.NextPage
	}
	return nil, errTooManyPages
}
