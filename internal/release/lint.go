package release

import (
	"context"

	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/noterules"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
)

// Lint builds a release, and checks its notes against each other and the gates.
func Lint(ctx context.Context, p *project.Project, r Request) (lint.Report, error) {
	r.SkipDependencies = true
	result, err := Build(ctx, p, r)
	if err != nil {
		return lint.Report{}, err
	}
	return lint.Report{Findings: result.Lint(p)}, nil
}

// Lint runs the note rules on the release.
func (r *Result) Lint(p *project.Project) []lint.Finding {
	end := gates.Snapshot{Files: p.Repo.Tree(r.Range.To)}
	_, template := pulls.Template(end.Files)
	facts := noterules.Facts{
		Release:      r.Release,
		Pulls:        r.Parts.Input.Merges,
		Maps:         r.Folders.Maps,
		Before:       r.GateDiff.Old,
		After:        r.GateDiff.New,
		Declarations: r.GateDiff.After.Primary(),
		ByVersion:    r.GateDiff.ByVersion,
		Steps:        r.GateDiff.Steps,
		Template:     template,
		Foreign:      decl.KubernetesNames(),
		Building:     r.GateVersion,
		Config:       p.Config,
	}
	facts.Config.Notes = r.Parts.Conventions
	facts.Layout = fragments.In(end.Files, p.Config).Used(end.Files)
	findings := noterules.Check(facts)
	lint.AddSourceLines(findings, end.Text)
	return findings
}
