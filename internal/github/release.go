package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	gogithub "github.com/google/go-github/v66/github"
)

// MaxRelease is the longest body of a release, in bytes.
const MaxRelease = 125_000

const maxListPages = 100

var errTooManyPages = fmt.Errorf("the list is over the limit of %d pages", maxListPages)

// Release is what to publish.
type Release struct {
	// Commit is where the tag will be made, if it does not exist by then.
	Tag, Commit, Body string
	Prerelease        bool
}

// SaveDraft creates or updates the draft release of a tag, and returns its
// address. It changes the body of a published release only with force.
func (c *Client) SaveDraft(ctx context.Context, r Release, force bool) (string, error) {
	var err error
	// A write that failed may still have happened, so each try starts by looking.
	for range 2 {
		var saved *gogithub.RepositoryRelease
		existing, findErr := c.findRelease(ctx, r.Tag)
		switch {
		case findErr != nil:
			return "", plain(findErr)
		case existing == nil:
			draft := &gogithub.RepositoryRelease{TagName: &r.Tag, Name: &r.Tag, Body: &r.Body, Draft: new(true), Prerelease: &r.Prerelease}
			if r.Commit != "" {
				draft.TargetCommitish = &r.Commit
			}
			saved, _, err = c.rest.Repositories.CreateRelease(ctx, c.owner, c.name, draft)
		case !existing.GetDraft() && !force:
			return "", fmt.Errorf("the release %s is %w", r.Tag, ErrPublished)
		default:
			// Without its tag, GitHub would turn a draft into "untagged-…".
			change := &gogithub.RepositoryRelease{TagName: &r.Tag, Body: &r.Body}
			if r.Commit != "" && existing.GetDraft() {
				change.TargetCommitish = &r.Commit
			}
			saved, _, err = c.rest.Repositories.EditRelease(ctx, c.owner, c.name, existing.GetID(), change)
		}
		if err == nil {
			return saved.GetHTMLURL(), nil
		} else if _, refused := errors.AsType[*gogithub.ErrorResponse](err); refused || isFatal(err) {
			break
		}
	}
	return "", explainWrite(err, "contents: write")
}

// findRelease lists them all, since looking up a tag finds no drafts. A published one comes first.
func (c *Client) findRelease(ctx context.Context, tag string) (*gogithub.RepositoryRelease, error) {
	var draft *gogithub.RepositoryRelease
	options := &gogithub.ListOptions{PerPage: 100}
	for range maxListPages {
		releases, response, err := c.rest.Repositories.ListReleases(ctx, c.owner, c.name, options)
		if hasStatus(err, http.StatusNotFound) {
			return nil, c.errNoRepository()
		} else if err != nil {
			return nil, err
		}
		for _, release := range releases {
			if release.GetTagName() == tag && !release.GetDraft() {
				return release, nil
			} else if release.GetTagName() == tag && draft == nil {
				draft = release
			}
		}
		if options.Page = response.NextPage; options.Page == 0 {
			return draft, nil
		}
	}
	return nil, errTooManyPages
}

func explainWrite(err error, permission string) error {
	if hasStatus(err, http.StatusForbidden) || hasStatus(err, http.StatusNotFound) {
		return fmt.Errorf("the token may not write here; it needs %q, which a fork's pull request never has", permission)
	}
	return plain(err)
}
