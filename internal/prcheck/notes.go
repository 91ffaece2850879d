package prcheck

import (
	"context"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/noterules"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
)

// HaveNotes checks only that some pull requests have a release note. It reads none of their code.
func HaveNotes(ctx context.Context, p *project.Project, numbers []int) (lint.Report, error) {
	finder, err := pulls.Open(p, pulls.Options{})
	if err != nil {
		return lint.Report{}, err
	}
	var report lint.Report
	for _, number := range numbers {
		pr, parts, err := release.ReadSingle(ctx, p, finder, number)
		if err != nil {
			return lint.Report{}, err
		}
		findings := noterules.Check(noterules.Facts{
			Release: parts.Release(),
			Pulls:   []changelog.PullRequest{pr},
			Single:  true,
			Foreign: gates.KubernetesNames(),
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
