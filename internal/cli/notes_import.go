package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/draft"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type notesImportOptions struct {
	*app
	request draft.Request
	prose   release.Prose
	groupBy []string
}

func (a *app) notesImportCommand() *cobra.Command {
	o := notesImportOptions{app: a}
	cmd := &cobra.Command{
		Use:   "import [FILE [FROM..TO]]",
		Short: "Turn hand edits of a rendered changelog into maps",
		Long: `Turn hand edits of a rendered changelog into maps, so that the next run keeps
them. Entries that were reworded, deleted or moved become maps, and new prose
becomes the highlights. FILE itself is not changed. Left out, it is the config's.

It exits with 1 if there is an edit that it could not carry over.`,
		Example: `  gatelog notes import CHANGELOG.md
  gatelog notes import draft.md v1.4.0..main --release v1.5.0`,
		Args: func(cmd *cobra.Command, args []string) error { return oneRange(cmd, afterFirst(args)) },
		RunE: a.inRelease(o.run),
	}
	a.addReleaseFlags(cmd, &o.request.Request)
	addProseFlags(cmd, &o.prose)
	addGroupByFlag(cmd, &o.groupBy)
	cmd.Flags().StringVar(&o.request.Template, "template", "", "the Go template, in `FILE`, that rendered the changelog")
	return cmd
}

func (o *notesImportOptions) run(ctx context.Context, p *project.Project, args []string) error {
	o.request.Changelog = release.Target{Path: firstArg(args), Configured: len(args) == 0}
	o.request.Range = firstArg(afterFirst(args))
	o.request.GroupBy = strings.Join(o.groupBy, ",")
	o.request.Prose = &o.prose
	report, err := draft.Import(ctx, p, o.request)
	if err != nil {
		return err
	}
	for _, line := range report.Carried {
		fmt.Fprintln(o.stdout, inert.Line(line))
	}
	if left := report.Left.List(); left != "" {
		o.infof("%s has edits that could not be carried over%s\n"+
			"Move that text into the highlights or an entry and import again, or let `gatelog changelog --write --replace` undo it", report.File, left)
		return errFindings
	}
	if len(report.Carried) == 0 {
		o.infof("%s has no edits to import", report.File)
	}
	return nil
}
