package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/lint/noterules"
	"github.com/gatelog/gatelog/internal/release/file"
)

type prOptions struct {
	gateLintFlags
	pulls      pullFlags
	report     reportFlags
	base, body string
	labels     []string
	comment    bool
	changed    func(flag string) bool
}

func (a *app) prCommand() *cobra.Command {
	var o prOptions
	cmd := &cobra.Command{
		Use:   "pr [NUMBER]",
		Short: "Check one pull request, and show its changelog entry",
		Long: `Check one pull request's note and gates, and show its changelog entry.

In GitHub Actions it needs no arguments. The config is read from the base commit,
and none of the pull request's code is run. A merged pull request never fails.`,
		Example: `  gatelog pr 1234
  gatelog pr --body description.md --base origin/main`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inUnconfiguredProject(o.run),
	}
	o.add(cmd)
	o.gates.addRef(cmd)
	o.pulls.addRepo(cmd)
	o.report.add(cmd)
	o.changed = cmd.Flags().Changed
	cmd.Flags().StringVar(&o.base, "base", "", "the `REF` that it would merge into (default: its base, or the default branch)")
	cmd.Flags().StringVar(&o.body, "body", "", "take the description from `FILE` (- for standard input), and the code from the working tree")
	cmd.Flags().StringSliceVar(&o.labels, "label", nil, "assume a `LABEL` (repeatable)")
	cmd.Flags().BoolVar(&o.comment, "comment", false, "keep one comment with the findings on the pull request")
	return cmd
}

func (o *prOptions) run(p *project, args []string) error {
	s, err := o.subject(p, firstArg(args))
	if err != nil {
		return err
	}
	if p.getenv("GITHUB_ACTIONS") == "true" {
		if o.report.toRunner = true; !o.changed("format") {
			o.report.format = "github"
		}
	}
	report, release, err := o.check(p, s)
	if s.merged {
		p.say("#%d is already merged, so nothing here fails it", s.pr.Number)
		if o.report.failOn = "never"; err != nil && p.ctx.Err() == nil {
			p.say("warning: %v", err)
			return nil
		}
	}
	if err != nil {
		return err
	}
	rendered, err := render.Markdown(release, p.layout(o.pulls.repo))
	if err != nil {
		return err
	}
	entry := string(file.WithoutTitle(rendered))
	if o.comment && s.pr.Number == 0 {
		p.warn("there is no pull request to comment on yet")
	} else if o.comment && !s.queued {
		o.postComment(p, s.pr.Number, report, entry)
	}
	return reportWith(p.app, o.report, report, struct {
		reportJSON
		Notes []changelog.Note       `json:"notes"`
		Gates []changelog.GateChange `json:"gates"`
		Entry string                 `json:"entry"`
	}{newReportJSON(report), append([]changelog.Note{}, release.Notes...), append([]changelog.GateChange{}, release.Gates...), entry}, appendix{text: preview(entry), entry: entry})
}

func preview(entry string) string {
	if entry == "" {
		return "The changelog will have no entry for it.\n"
	}
	return "The changelog will say:\n\n" + entry
}

func (o *prOptions) check(p *project, s subject) (lint.Report, changelog.Release, error) {
	code, err := o.readCode(p, s)
	if err != nil {
		return lint.Report{}, changelog.Release{}, err
	}
	gateInput := code.gates
	report, err := gaterules.Check(gateInput)
	if err != nil {
		return report, changelog.Release{}, err
	}
	release := collect.Single(s.pr, s.originals, nil, p.config.Notes)
	diff := collect.NewGateDiff(gateInput.Base.Set, gateInput.Head.Set)
	in := noterules.Input{
		Pulls: []changelog.PullRequest{s.pr}, Single: true, Before: diff.Old, After: diff.New, Steps: map[int][]featuregates.Change{},
		Declarations: diff.After.Primary(), Source: gateInput.Head.Source, Foreign: gateInput.Foreign,
		Building: gateInput.Building, Config: p.config, ConfigError: code.configError,
	}
	for _, change := range diff.Changes {
		if s.pr.Number != 0 {
			change.PRs = []int{s.pr.Number}
		}
		release.Gates, in.Steps[s.pr.Number] = append(release.Gates, change), append(in.Steps[s.pr.Number], change.Change)
	}
	for i, f := range report.Findings {
		if f.Rule == "missing-kep" {
			in.Unlinked = append(in.Unlinked, f.Gate)
		}
		if s.pr.Number != 0 {
			report.Findings[i].PR = &s.pr.Number
		}
	}
	in.Release = release
	_, in.Template = collect.PullRequestTemplate(p.repo.Tree(code.Target))
	report.Findings = slices.Concat(report.Findings, noterules.Check(in))
	p.moveToAuthorsLines(report.Findings, code)
	lint.Sort(report.Findings)
	return report, release, nil
}

// postComment only warns if it fails, since the exit status is for the findings.
func (o *prOptions) postComment(p *project, number int, report lint.Report, entry string) {
	resolved := len(report.Findings) == 0
	const allResolved = "\nAll findings are resolved.\n"
	body := lint.Markdown(report, entry, github.MaxComment-len(allResolved))
	if resolved {
		body += allResolved
	}
	client, err := p.github(o.pulls, p.warn)
	if err == nil && p.token() == "" {
		err = errors.New("GITHUB_TOKEN is not set")
	}
	if err == nil {
		err = client.Comment(p.ctx, number, body, resolved)
	}
	if err != nil {
		p.say("warning: could not comment: %v", err)
	}
}
