package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
)

type notesLintOptions struct {
	*app
	request  release.Request
	findings reportFlags
}

func (a *app) notesLintCommand() *cobra.Command {
	o := notesLintOptions{app: a}
	cmd := &cobra.Command{
		Use:   "lint [FROM..TO]",
		Short: "Check the notes of a release, against each other and the gates",
		Example: `  gatelog notes lint v1.4.0..v1.5.0
  gatelog notes lint --fail-on warning --format json`,
		Args: oneRange,
		RunE: a.inRelease(o.run),
	}
	a.addReleaseFlags(cmd, &o.request)
	o.findings.add(cmd)
	return cmd
}

func (o *notesLintOptions) run(ctx context.Context, p *project.Project, args []string) error {
	o.request.Range = firstArg(args)
	report, err := release.Lint(ctx, p, o.request)
	if err != nil {
		return err
	}
	return o.report(o.findings, report)
}
