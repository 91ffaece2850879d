package cli

import (
	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/lint/noterules"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

type notesLintOptions struct {
	releaseFlags
	report reportFlags
}

func (a *app) notesLintCommand() *cobra.Command {
	var o notesLintOptions
	cmd := &cobra.Command{
		Use:   "lint [FROM..TO]",
		Short: "Check the notes of a release, against each other and the gates",
		Example: `  gatelog notes lint v1.4.0..v1.5.0
  gatelog notes lint --fail-on warning --format json`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inProject(o.run),
	}
	o.add(cmd)
	o.report.add(cmd)
	return cmd
}

func (o *notesLintOptions) run(p *project, args []string) error {
	job, edits, err := p.releaseJob(o.releaseFlags, firstArg(args))
	if err != nil {
		return err
	}
	job.SkipDependencies = true
	result, err := p.collect(job)
	if err != nil {
		return err
	}
	return p.report(o.report, lint.Report{Findings: p.lintNotes(result, edits.maps)})
}

func (p *project) lintNotes(result *collect.Result, maps []maps.Map) []lint.Finding {
	diff := result.GateDiff
	in := noterules.Input{
		Release: result.Release, Maps: maps, Before: diff.Old, After: diff.New, Steps: diff.Steps,
		Declarations: diff.After.Primary(), Foreign: kubernetesGateNames(), Config: p.config,
	}
	if minor, err := tagname.Minor(result.Version); err == nil {
		in.Building = versions.GateVersion(minor, diff.New, p.config.Tags.GateMajor)
	}
	tree := p.repo.Tree(result.Range.To)
	if _, in.Template = collect.PullRequestTemplate(tree); !diff.ByVersion {
		in.Source = collect.Snapshot{Files: tree}.Source
	}
	for _, merge := range result.History.Merges {
		in.Pulls = append(in.Pulls, merge.PullRequest)
	}
	return noterules.Check(in)
}
