package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/carry"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type notesImportOptions struct {
	*app
	request carry.Request
	prose   release.Prose
	groupBy []string
}

func (a *app) notesImportCommand() *cobra.Command {
	o := notesImportOptions{app: a}
	cmd := &cobra.Command{
		Use:   "import [FILE [FROM..TO]]",
		Short: "Carry hand edits of a changelog over to maps",
		Long: `Carry hand edits of a changelog over to maps, so that JSON, HTML and the next
pre-release have them too. --write keeps edits without this.

Entries that were reworded, deleted or moved become maps, and prose above the
first entry becomes the highlights. FILE itself is not changed. Left out, it is
the config's. It exits with 1 if there is an edit that it could not carry over.`,
		Example: `  gatelog notes import CHANGELOG.md
  gatelog notes import CHANGELOG.md v1.4.0..main --release v1.5.0`,
		Args: func(cmd *cobra.Command, args []string) error { return oneRange(cmd, afterFirst(args)) },
		RunE: a.inRelease(o.run),
	}
	a.addReleaseFlags(cmd, &o.request.Request)
	addProseFlags(cmd, &o.prose)
	addGroupByFlag(cmd, &o.groupBy)
	cmd.Flags().StringVar(&o.request.Style.Template, "template", "", "the Go template, in `FILE`, that rendered the changelog")
	return cmd
}

func (o *notesImportOptions) run(ctx context.Context, p *project.Project, args []string) error {
	o.request.Changelog = release.Target{Path: firstArg(args), Configured: len(args) == 0}
	o.request.Range = firstArg(afterFirst(args))
	o.request.Style.GroupBy = strings.Join(o.groupBy, ",")
	o.request.Prose = &o.prose
	report, err := carry.Import(ctx, p, o.request)
	if err != nil {
		return err
	}
	for _, line := range report.Carried {
		fmt.Fprintln(o.stdout, inert.Line(line))
	}
	if report.Left != nil {
		o.infof("these edits stay in %s, and were not carried over:\n  %s", report.File, strings.Join(report.Left, "\n  "))
		return errFindings
	}
	if len(report.Carried) == 0 {
		o.infof("%s has no edits to import", report.File)
	}
	return nil
}
