package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/text/english"
)

type gatesDiffOptions struct {
	*app
	request gates.CompareRequest
	output  outputFlags
}

func (a *app) gatesDiffCommand() *cobra.Command {
	o := gatesDiffOptions{app: a}
	cmd := &cobra.Command{
		Use:   "diff [FROM..TO]",
		Short: "Show which gates changed, and in which pull request",
		Long: `Show which gates changed, and in which pull request.

Pull request numbers come from commit subjects. GitHub is asked only with
--source github, or if a subject names none and there is a token.`,
		Example: `  gatelog gates diff v1.4.0..v1.5.0
  gatelog gates diff 1.33..1.34 --registry kubernetes`,
		Args: oneRange,
		RunE: a.inRelease(o.run),
	}
	addGateFlags(cmd, &o.request.Options)
	a.addPullFlags(cmd, &o.request.Pulls)
	addCumulativeFlag(cmd, &o.request.Cumulative)
	o.output.add(cmd, "text", "json")
	return cmd
}

type gateChangesJSON struct {
	versioned
	Changes []changelog.GateChange `json:"changes"`
}

func (o *gatesDiffOptions) run(ctx context.Context, p *project.Project, args []string) error {
	o.request.Range = firstArg(args)
	diff, err := gates.Compare(ctx, p, o.request)
	if err != nil {
		return err
	}
	changes := diff.Changes
	if o.output.format == "json" {
		return writeJSON(o.app, o.output, gateChangesJSON{schema(), changes})
	}
	if len(changes) == 0 && diff.IsComplete() {
		o.info("no gate changed")
	}
	if len(changes) == 0 {
		return o.write(o.output, nil)
	}
	rows := [][]string{{"GATE", "CHANGE", "STATE", "PULL REQUESTS"}}
	for _, change := range changes {
		rows = append(rows, []string{change.Gate, string(change.Kind()), change.String(), english.Numbers(change.PRs)})
	}
	return o.write(o.output, table(rows))
}
