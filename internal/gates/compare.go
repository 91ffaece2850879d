package gates

import (
	"context"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/area"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// CompareRequest names a range whose gate changes are wanted.
type CompareRequest struct {
	Options
	// Range is as the user typed it. For a registry, its ends may be bare versions.
	Range string
	// Cumulative starts a pre-release where its final release will start.
	Cumulative bool
	Pulls      pulls.Options
}

// Compare returns the gate changes of a range, each with its pull requests.
func Compare(ctx context.Context, p *project.Project, r CompareRequest) (Diff, error) {
	within, err := area.Narrowed(p.Config.Selected, p.Config.Changelog.IncludePaths, p.Config.Changelog.ExcludePaths)
	if err != nil {
		return Diff{}, err
	}
	source, err := OpenWithin(p, r.Options, within)
	if err != nil {
		return Diff{}, err
	}
	diff, err := source.compare(ctx, r)
	if err != nil {
		return Diff{}, err
	}
	diff.WarnUnreadable(p.Log)
	return diff, nil
}

func (s *Source) compare(ctx context.Context, r CompareRequest) (Diff, error) {
	span, rangeErr := s.project.Range(versions.Query{Range: r.Range, Cumulative: r.Cumulative})
	from, to, _ := strings.Cut(r.Range, "..")
	if s.file != "" && isVersion(from) && isVersion(to) && (rangeErr != nil || s.IsOutside()) {
		now, err := s.At("")
		if err != nil {
			return Diff{}, err
		}
		return s.diffByVersion(now.Set, from, to)
	}
	if rangeErr != nil {
		return Diff{}, rangeErr
	}
	s.area.WarnOfUnmatchedIn(s.project.Log, s.project.Repo, span)
	diff, err := s.Diff(span)
	if err != nil {
		return Diff{}, err
	}
	s.ReportNoneIn(diff, span)
	if len(diff.Changes) == 0 {
		return diff, nil
	}
	err = s.creditCheaply(ctx, &diff, span, r.Pulls)
	return diff, err
}

func isVersion(name string) bool {
	_, err := tagname.ParseLine(name)
	return err == nil
}

// creditCheaply takes numbers from commit subjects, and turns to GitHub only
// if those leave a change with none. A source that the user chose is used as it is.
func (s *Source) creditCheaply(ctx context.Context, diff *Diff, span versions.Range, o pulls.Options) error {
	if o.From != "" || o.File != "" {
		return s.creditFrom(ctx, diff, span, o)
	}
	if err := s.creditFrom(ctx, diff, span, pulls.Options{From: pulls.FromCommits}); err != nil {
		return err
	}
	isUncredited := func(c changelog.GateChange) bool { return len(c.PRs) == 0 }
	if s.project.GitHub.Token == "" || !slices.ContainsFunc(diff.Changes, isUncredited) {
		return nil
	}
	if err := s.creditFrom(ctx, diff, span, o); err != nil {
		s.project.Log.Warnf("some changes have no pull request: %w", err)
	}
	return nil
}

func (s *Source) creditFrom(ctx context.Context, diff *Diff, span versions.Range, o pulls.Options) error {
	finder, err := pulls.Open(s.project.ForPulls(), o)
	if err != nil {
		return err
	}
	landed, err := finder.Landed(ctx, span.From, span.To)
	if err != nil {
		return err
	}
	return s.Credit(diff, landed)
}
