package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/project"
)

type gatesLintOptions struct {
	*app
	lint     gateLintFlags
	findings reportFlags
	base     string
	all, fix bool
	asHook   bool
}

func (a *app) gatesLintCommand() *cobra.Command {
	o := gatesLintOptions{app: a}
	cmd := &cobra.Command{
		Use:   "lint",
		Short: "Check the gates",
		Long: `Check the gates. "gatelog rules" lists the rules.

With --base, only what changed since the merge base with that ref is reported,
and the change itself is judged too.`,
		Example: `  gatelog gates lint
  gatelog gates lint --base origin/main --format github
  gatelog gates lint --keps ../enhancements --fix`,
		Args: o.checkArgs,
		RunE: a.inProject(o.run),
	}
	o.lint.add(cmd)
	o.findings.add(cmd)
	a.addRepoFlag(cmd)
	cmd.Flags().StringVar(&o.base, "base", "", "report only what the change since `REF` brought in")
	cmd.Flags().BoolVar(&o.all, "all", false, "with --base, also report what was wrong before")
	cmd.Flags().BoolVar(&o.fix, "fix", false, "make the fixes that are safe, then report what is left")
	cmd.Flags().BoolVar(&o.asHook, "pre-commit", false, "take the files that pre-commit names: judge the change, and any unchanged ones whole")
	cmd.MarkFlagsMutuallyExclusive("fix", "ref")
	return cmd
}

func (o *gatesLintOptions) checkArgs(cmd *cobra.Command, args []string) error {
	if o.asHook {
		return nil
	}
	return cobra.NoArgs(cmd, args)
}

func (o *gatesLintOptions) run(_ context.Context, p *project.Project, files []string) error {
	report, err := o.check(p, files)
	if err != nil {
		return err
	}
	return o.report(o.findings, report)
}

func (o *gatesLintOptions) check(p *project.Project, files []string) (lint.Report, error) {
	options, err := o.lint.options()
	if err != nil {
		return lint.Report{}, err
	}
	request := gatecheck.Request{Options: options, Ref: o.lint.ref, Base: o.base, All: o.all, Fix: o.fix}
	if !o.asHook {
		return gatecheck.Run(p, request)
	}
	request.Base = cmp.Or(request.Base, o.getenv("PRE_COMMIT_FROM_REF"))
	if !o.fix {
		request.Ref = cmp.Or(request.Ref, o.getenv("PRE_COMMIT_TO_REF")) // what is pushed may not be checked out
	}
	return gatecheck.RunAsHook(p, request, files)
}
