package github

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	gogithub "github.com/google/go-github/v66/github"
)

// MaxRelease is the longest body of a release, in bytes.
const MaxRelease = 125_000

// Release is what to publish.
type Release struct {
	Tag string
	// Commit is where the tag will be made, if GitHub does not have it by then.
	Commit string
	// Body is given the text that GitHub has, if any, and returns the new one.
	Body       func(old string) (string, error)
	Prerelease bool
	// Superseded is set if a later release is tagged. Precedes reports whether a tag is of a later one.
	Superseded bool
	Precedes   func(tag string) bool
	// Replaces, if set, picks a draft of another tag to rename, where this tag has no release.
	Replaces func(tag, body string) bool
}

// Saved is a release on GitHub.
type Saved struct {
	URL string
	// Tagged is the commit of its tag there, or "" if there is no such tag yet.
	Tagged string
}

// SaveDraft creates or updates the draft release of a tag. It changes the body
// of a published release only with force.
func (c *Client) SaveDraft(ctx context.Context, r Release, force bool) (Saved, error) {
	var writeErr error
	for range writeTries {
		state, err := c.releaseState(ctx, r)
		if err != nil {
			return Saved{}, c.explainRead(err, readContents)
		}
		if state.isPublished() && !force {
			return Saved{}, fmt.Errorf("the release %s is %w", r.Tag, ErrPublished)
		}
		body, err := r.Body(state.existing.GetBody())
		if err != nil {
			return Saved{}, err
		}
		fields := r.fields(state, body)
		saved, err := c.writeRelease(ctx, state.existing, fields)
		if err == nil {
			return Saved{URL: saved.GetHTMLURL(), Tagged: state.tagged}, nil
		}
		if _, refused := errors.AsType[*gogithub.ErrorResponse](err); refused || isFatal(err) {
			return Saved{}, explainRefusedRelease(err, fields)
		}
		writeErr = err
	}
	return Saved{}, plain(writeErr)
}

// fields returns what to send, given what GitHub has.
func (r Release) fields(state releaseState, body string) *gogithub.RepositoryRelease {
	// Even a change must name the tag, or GitHub would turn a draft into "untagged-…".
	fields := &gogithub.RepositoryRelease{TagName: &r.Tag, Body: &body}
	existing := state.existing
	// Left out, make_latest is true.
	if state.isPublished() {
		fields.MakeLatest = new(strconv.FormatBool(state.isLatest))
		return fields
	}
	if r.Superseded || slices.ContainsFunc(state.finalTags, r.Precedes) {
		fields.MakeLatest = new("false")
	}
	// With no target, publishing would tag the default branch. But GitHub may refuse one, so it is sent only if needed.
	if state.tagged == "" && existing.GetTargetCommitish() != r.Commit {
		fields.TargetCommitish = &r.Commit
	}
	switch {
	case existing == nil:
		fields.Name = &r.Tag
		fields.Draft = new(true)
		fields.Prerelease = &r.Prerelease
	case existing.GetTagName() != r.Tag:
		// A title that a person wrote stays, with the new version in it.
		fields.Name = new(strings.ReplaceAll(existing.GetName(), existing.GetTagName(), r.Tag))
	}
	return fields
}

// writeRelease changes the existing release, or creates one if that is nil.
func (c *Client) writeRelease(ctx context.Context, existing, fields *gogithub.RepositoryRelease) (*gogithub.RepositoryRelease, error) {
	if existing == nil {
		created, _, err := c.rest.Repositories.CreateRelease(ctx, c.owner, c.name, fields)
		return created, err
	}
	changed, _, err := c.rest.Repositories.EditRelease(ctx, c.owner, c.name, existing.GetID(), fields)
	return changed, err
}

func explainRefusedRelease(err error, fields *gogithub.RepositoryRelease) error {
	reply, refused := errors.AsType[*gogithub.ErrorResponse](err)
	target := fields.GetTargetCommitish()
	if !refused || target == "" {
		return explainWrite(err, writeContents)
	}
	if slices.ContainsFunc(reply.Errors, func(e gogithub.Error) bool { return e.Field == "target_commitish" }) {
		return fmt.Errorf("GitHub has neither the tag %s nor its commit %.12s; push that commit, or the tag", fields.GetTagName(), target)
	}
	if isRefusedWrite(err) {
		return fmt.Errorf("%w. If it has that, then %.12s has other workflows than the default branch, "+
			"and a workflow's token may not tag such a commit; push the tag %s first",
			explainWrite(err, writeContents), target, fields.GetTagName())
	}
	return plain(err)
}
