package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/noterules"
)

func (a *app) releaseNotesCheckCommand(repo *releaseNotesRepo) *cobra.Command {
	var numbers []int
	cmd := &cobra.Command{
		Use:     "check",
		Short:   "Check that pull requests have a release note; `gatelog pr` checks more",
		Example: `  gatelog release-notes check --org example --repo widgets --pr 1234`,
		Args:    cobra.NoArgs,
		RunE:    a.inProject(func(p *project, _ []string) error { return checkForNotes(p, repo.pullFlags(), numbers) }),
	}
	cmd.Flags().IntSliceVar(&numbers, "pr", nil, "the `NUMBER`s of the pull requests")
	return cmd
}

func checkForNotes(p *project, f pullFlags, numbers []int) error {
	if len(numbers) == 0 {
		return errors.New("which pull request? Pass --pr NUMBER")
	}
	finder, err := p.finder(f)
	if err != nil {
		return err
	}
	var report lint.Report
	for _, number := range numbers {
		pr, err := p.pullRequest(finder.Source, number)
		if err != nil {
			return err
		}
		originals, err := collect.Originals(p.ctx, finder.Source, pr)
		if err != nil {
			return err
		}
		release := collect.Single(pr, originals, nil, p.config.Notes)
		for _, finding := range noterules.Check(noterules.Input{Release: release, Pulls: []changelog.PullRequest{pr}, Single: true, Foreign: kubernetesGateNames(), Config: p.config}) {
			if finding.Rule == "missing-note" || finding.Rule == "malformed-note" {
				report.Findings = append(report.Findings, finding)
			}
		}
	}
	return p.report(reportFlags{failOn: string(lint.Error)}, report)
}
