package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/prcheck"
	"github.com/gatelog/gatelog/internal/project"
)

func (a *app) releaseNotesCheckCommand(repo *releaseNotesRepo) *cobra.Command {
	var numbers []int
	check := func(ctx context.Context, p *project.Project, _ []string) error {
		if len(numbers) == 0 {
			return errors.New("which pull request? Pass --pr NUMBER")
		}
		report, err := prcheck.HaveNotes(ctx, p, numbers)
		if err != nil {
			return err
		}
		return a.report(reportFlags{failOn: string(lint.Error)}, report)
	}
	cmd := &cobra.Command{
		Use:     "check",
		Short:   "Check that pull requests have a release note; `gatelog pr` checks more",
		Example: `  gatelog release-notes check --org example --repo widgets --pr 1234`,
		Args:    cobra.NoArgs,
		PreRun:  func(*cobra.Command, []string) { repo.choose(a) },
		RunE:    a.inProject(check),
	}
	cmd.Flags().IntSliceVar(&numbers, "pr", nil, "the `NUMBER`s of the pull requests")
	return cmd
}
