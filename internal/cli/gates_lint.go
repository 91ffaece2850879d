package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/lint/gaterules"
	"github.com/gatelog/gatelog/internal/versions"
)

type gatesLintOptions struct {
	gateLintFlags
	report     reportFlags
	base, repo string
	all, fix   bool
}

func (a *app) gatesLintCommand() *cobra.Command {
	var o gatesLintOptions
	cmd := &cobra.Command{
		Use:   "lint",
		Short: "Check the gates",
		Long: `Check the gates. "gatelog rules" lists the rules.

With --base, only what changed since the merge base with that ref is reported,
and the change itself is judged too.`,
		Example: `  gatelog gates lint
  gatelog gates lint --base origin/main --format github
  gatelog gates lint --keps ../enhancements --fix`,
		Args: cobra.NoArgs,
		RunE: a.inProject(o.run),
	}
	o.add(cmd)
	o.gates.addRef(cmd)
	o.report.add(cmd)
	cmd.Flags().StringVar(&o.base, "base", "", "report only what the change since `REF` brought in")
	cmd.Flags().StringVar(&o.repo, "repo", "", "the repository on GitHub, as `OWNER/NAME` (default from GITHUB_REPOSITORY or the remotes)")
	cmd.Flags().BoolVar(&o.all, "all", false, "with --base, also report what was wrong before")
	cmd.Flags().BoolVar(&o.fix, "fix", false, "make the fixes that are safe, then report what is left")
	cmd.MarkFlagsMutuallyExclusive("fix", "ref")
	return cmd
}

func (o *gatesLintOptions) run(p *project, _ []string) error {
	gates, err := p.gates(o.gates)
	if err != nil {
		return err
	}
	commit, err := p.commit(o.gates.ref)
	if err != nil {
		return err
	}
	change, err := o.change(p, commit)
	if err != nil {
		return err
	}
	in, err := p.gateLintInput(o.gateLintFlags, gates, commit, change, o.base != "", o.repo)
	if err != nil {
		return err
	}
	in.All = o.all
	report, err := gaterules.Check(in)
	if err == nil && o.fix {
		report, err = p.fix(gates, in, report)
	}
	if err != nil {
		return err
	}
	if len(in.Head.Declarations) == 0 {
		p.say("no feature gates found")
	}
	return p.report(o.report, report)
}

func (o *gatesLintOptions) change(p *project, commit string) (collect.Change, error) {
	if p.repo == nil {
		if o.base != "" {
			return collect.Change{}, p.noRepo
		}
		return collect.Change{}, nil
	}
	ref := cmp.Or(o.gates.ref, "HEAD")
	head, err := p.repo.Resolve(ref)
	change := collect.Change{Head: head, Base: head, Branch: p.repo.Branch(ref)}
	if o.base == "" {
		return change, nil // a repository with no commit yet has no version either
	} else if err != nil {
		return change, err
	}
	base, err := p.repo.Resolve(o.base)
	if err != nil {
		return change, err
	}
	if change.Base, err = p.repo.MergeBase(base, head); err != nil {
		return change, err
	}
	change.Uncommitted = commit == "" && change.Base == head
	// Work lands on its base, unless it is on a lasting branch, for which the base is only a point of comparison.
	if target := p.repo.Branch(o.base); target != "" && !versions.IsLasting(change.Branch) {
		change.Branch = target
	}
	return change, nil
}
