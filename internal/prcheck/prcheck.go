// Package prcheck checks one pull request's note and gates, and works out its changelog entry.
package prcheck

import (
	"context"
	"errors"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/noterules"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
)

// ErrWhichPull means that the request names no pull request in any way.
var ErrWhichPull = errors.New("no pull request is named")

// Request names a pull request by the first that is set of BodyFile, Number and Event.
type Request struct {
	// BodyFile holds the description of one that may not be open yet. "-" is standard input.
	BodyFile string
	Number   int
	Event    Event
	// PullsFile, if set, is read instead of GitHub.
	PullsFile string
	// Title, if set, replaces its own.
	Title string
	// NotesFrom, if set, replaces the config's.
	NotesFrom []string
	// Labels are added to its own.
	Labels []string
	// Ref and Base overrule where its code is, and what it would merge into.
	Ref, Base string
	Lint      gatecheck.Options
	// Comment keeps one comment with the findings on the pull request.
	Comment bool
}

// Event is what a workflow runs for: the event's name, and the file of its payload.
type Event struct{ Name, Path string }

// Result is what a pull request does to the changelog, and what is wrong with it.
type Result struct {
	Report  lint.Report
	Release changelog.Release
	// Entry is the Markdown that it adds to the changelog.
	Entry string
	// Merged is set if it is too late to mend anything, so that nothing should fail.
	Merged bool
	// Unchecked is set for a merged pull request whose code could not be read.
	Unchecked bool
}

// Run checks a pull request. It sets the project's config to that of the base.
func Run(ctx context.Context, p *project.Project, r Request) (Result, error) {
	s, err := readSubject(ctx, p, r)
	if err != nil {
		return Result{}, err
	}
	result, err := check(p, s, r)
	if s.merged {
		p.Log.Infof("#%d is already merged, so nothing here fails it", s.pr.Number)
	}
	if err != nil && s.merged && ctx.Err() == nil {
		p.Log.Warn(err)
		return Result{Merged: true, Unchecked: true}, nil
	}
	if err != nil {
		return Result{}, err
	}
	if r.Comment && !s.queued {
		comment(ctx, p, s.pr.Number, result)
	}
	return result, nil
}

func check(p *project.Project, s subject, r Request) (Result, error) {
	code, err := readCode(p, s.proposal, r.Lint)
	if err != nil {
		return Result{}, err
	}
	if len(r.NotesFrom) > 0 {
		p.Config.Notes.From = r.NotesFrom
	}
	merge, layout, err := code.readNotes(p, s.pr)
	if err != nil {
		return Result{}, err
	}
	report, err := code.job.Lint()
	if err != nil {
		return Result{}, err
	}
	diff := gates.NewDiff(code.job.Base.Set, code.job.Head.Set)
	diff.WarnHeldBack(p.Log)
	diff.CreditAll(s.pr.Number)
	parts := release.Single(merge, s.originals, p.Config.Notes)
	parts.Gates = diff.Changes
	built := parts.Release()

	_, template := pulls.Template(p.Repo.Tree(code.Target))
	noteFindings := noterules.Check(noterules.Facts{
		Release:      built,
		Pulls:        []changelog.Merge{merge},
		Layout:       layout,
		Single:       true,
		Before:       diff.Old,
		After:        diff.New,
		Declarations: diff.After.Primary(),
		Steps:        diff.Steps,
		Template:     template,
		Unlinked:     gatesWith("missing-kep", report.Findings),
		Foreign:      code.job.Facts.Foreign,
		Building:     code.job.Facts.Building,
		Config:       p.Config,
		ConfigError:  code.configError,
	})
	lint.AddSourceLines(noteFindings, code.job.Head.Text)
	report.Findings = append(attribute(report.Findings, s.pr.Number), noteFindings...)
	moveToAuthorsLines(p.Repo, report.Findings, code.checkout)
	lint.Sort(report.Findings)

	entry, err := release.Preview(p, p.Repo.Tree(code.Target), built)
	return Result{Report: report, Release: built, Entry: entry, Merged: s.merged}, err
}

func gatesWith(rule string, findings []lint.Finding) []string {
	var names []string
	for _, f := range findings {
		if f.Rule == rule {
			names = append(names, f.Gate)
		}
	}
	return names
}

// attribute gives findings the number of their pull request, if it has one yet.
func attribute(findings []lint.Finding, number int) []lint.Finding {
	if number == 0 {
		return findings
	}
	for i := range findings {
		findings[i].PR = &number
	}
	return findings
}
