// Package release turns a range of commits into a finished Release, and that
// into files or a draft on GitHub.
package release

import (
	"context"
	"time"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/pulls"
)

// Parts are all that a Release is made from.
type Parts struct {
	Version, Previous string
	Conventions       changelog.Conventions
	// Input is the pull requests, and their edits.
	Input changelog.Input
	// Omitted are the omissions that Input knows nothing of, such as commits of no pull request.
	Omitted                 []changelog.Omission
	Gates                   []changelog.GateChange
	GateVersion             featuregates.Version
	Dependencies            changelog.Dependencies
	Highlights, KnownIssues string
	Downloads               []changelog.DownloadGroup
	Images                  []changelog.Image
	Date                    time.Time
	Contributors            []changelog.Contributor
}

// Single returns the parts of a release that would hold just one pull request, or one commit.
func Single(merge changelog.Merge, originals []changelog.PullRequest, conventions changelog.Conventions) Parts {
	return Parts{Conventions: conventions, Input: changelog.Input{Merges: []changelog.Merge{merge}, Originals: originals}}
}

// ReadSingle is Single for one that is yet to be read. It returns that too.
func ReadSingle(ctx context.Context, finder *pulls.Finder, ref changelog.Ref, conventions changelog.Conventions) (changelog.Merge, Parts, error) {
	merge, err := finder.Find(ctx, ref)
	if err != nil {
		return changelog.Merge{}, Parts{}, err
	}
	originals, err := finder.Originals(ctx, merge.PullRequest)
	return merge, Single(merge, originals, conventions), err
}

// WithEdits returns the same parts under other edits.
func (p Parts) WithEdits(edits []changelog.Edit) Parts {
	p.Input.Edits = edits
	return p
}

// Release puts the parts together. Nothing else fills a Release.
func (p Parts) Release() changelog.Release {
	p.Input.Version = p.Version
	r := changelog.Build(p.Input, p.Conventions)
	r.Version = p.Version
	r.Previous = p.Previous
	r.Omitted = append(r.Omitted, p.Omitted...)
	r.Gates = p.Gates
	r.GateVersion = p.GateVersion
	r.Dependencies = p.Dependencies
	r.Highlights = p.Highlights
	r.KnownIssues = p.KnownIssues
	r.Downloads = p.Downloads
	r.Images = p.Images
	r.Date = p.Date
	r.Contributors = p.Contributors
	return r
}
