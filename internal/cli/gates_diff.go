package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/text/english"
)

type gatesDiffOptions struct {
	gates  gateFlags
	pulls  pullFlags
	output outputFlags
}

func (a *app) gatesDiffCommand() *cobra.Command {
	var o gatesDiffOptions
	cmd := &cobra.Command{
		Use:   "diff [FROM..TO]",
		Short: "Show which gates changed, and in which pull request",
		Long: `Show which gates changed, and in which pull request.

Pull request numbers come from commit subjects. GitHub is asked only with
--source github, or if a subject names none and there is a token.`,
		Example: `  gatelog gates diff v1.4.0..v1.5.0
  gatelog gates diff 1.33..1.34 --registry kubernetes`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inProject(o.run),
	}
	o.gates.add(cmd)
	o.pulls.add(cmd)
	o.output.add(cmd, "text", "json")
	return cmd
}

func (o *gatesDiffOptions) run(p *project, args []string) error {
	diff, err := o.diff(p, firstArg(args))
	if err != nil {
		return err
	}
	p.warnUnreadable(diff.After.Problems)
	if o.output.format == "json" {
		return writeJSON(p.app, o.output, struct {
			versioned
			Changes []changelog.GateChange `json:"changes"`
		}{schema(), diff.Changes})
	}
	if len(diff.Changes) == 0 {
		p.say("no gate changed")
		return p.write(o.output, nil)
	}
	rows := [][]string{{"GATE", "CHANGE", "STATE", "PULL REQUESTS"}}
	for _, change := range diff.Changes {
		rows = append(rows, []string{change.Gate, string(change.Kind()), change.String(), english.Numbers(change.PRs)})
	}
	return p.write(o.output, table(rows))
}

func (o *gatesDiffOptions) diff(p *project, argument string) (collect.GateDiff, error) {
	gates, err := p.gates(o.gates)
	if err != nil {
		return collect.GateDiff{}, err
	}
	span, err := p.resolveRange(argument, "")
	if from, to, ok := strings.Cut(argument, ".."); ok && gates.File != "" && (err != nil || gates.Text != nil) {
		if diff, ok, err := gates.DiffVersions(from, to, p.config.Tags.GateMajor); ok {
			return diff, err
		}
	}
	if err != nil {
		return collect.GateDiff{}, err
	}
	diff, err := gates.Diff(span, p.config.Tags.GateMajor)
	if err != nil || len(diff.Changes) == 0 {
		return diff, err
	}
	if o.pulls.source != "" || o.pulls.file != "" {
		return diff, p.credit(gates, &diff, span, o.pulls)
	}
	err = p.credit(gates, &diff, span, pullFlags{source: "commits"})
	if err == nil && p.token() != "" && slices.ContainsFunc(diff.Changes, func(c changelog.GateChange) bool { return len(c.PRs) == 0 }) {
		if err := p.credit(gates, &diff, span, o.pulls); err != nil {
			p.say("warning: some changes have no pull request: %v", err)
		}
	}
	return diff, err
}

func (p *project) credit(gates collect.Gates, diff *collect.GateDiff, span collect.Range, f pullFlags) error {
	job, err := p.job(span, f)
	if err != nil {
		return err
	}
	history, err := job.History(p.ctx, span.From, span.To)
	if err != nil {
		return err
	}
	return gates.Credit(diff, history)
}

func firstArg(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}
