package prcheck

import (
	"context"
	"errors"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/noterules"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
)

// HaveNotes checks only that some pull requests have a release note. It reads none of their code.
func HaveNotes(ctx context.Context, p *project.Project, numbers []int) (lint.Report, error) {
	finder, err := pulls.Open(p.ForPulls(), pulls.Options{})
	if err != nil {
		return lint.Report{}, err
	}
	if p.Config.Notes.Reads(changelog.FromFragments) {
		return lint.Report{}, errors.New("the notes are fragments, which are in the code; check them with `gatelog pr`")
	}
	var report lint.Report
	for _, number := range numbers {
		merge, parts, err := release.ReadSingle(ctx, finder, changelog.Ref{PR: number}, p.Config.Notes)
		if err != nil {
			return lint.Report{}, err
		}
		findings := noterules.Check(noterules.Facts{
			Release: parts.Release(),
			Pulls:   []changelog.Merge{merge},
			Single:  true,
			Foreign: decl.KubernetesNames(),
			Config:  p.Config,
		})
		for _, f := range findings {
			if f.Rule == "missing-note" || f.Rule == "malformed-note" {
				report.Findings = append(report.Findings, f)
			}
		}
	}
	return report, nil
}
