package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/prcheck"
	"github.com/gatelog/gatelog/internal/project"
)

type prOptions struct {
	*app
	request  prcheck.Request
	lint     gateLintFlags
	findings reportFlags
	changed  func(flag string) bool
}

func (a *app) prCommand() *cobra.Command {
	o := prOptions{app: a}
	cmd := &cobra.Command{
		Use:   "pr [NUMBER]",
		Short: "Check one pull request, and show its changelog entry",
		Long: `Check one pull request's note and gates, and show its changelog entry.

In GitHub Actions it needs no arguments. The config is read from the base commit,
and none of the pull request's code is run. A merged pull request never fails.`,
		Example: `  gatelog pr 1234
  gatelog pr --body description.md --base origin/main
  gatelog pr --title "fix: stop crashing" --notes-from titles`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inUnconfiguredProject(o.run),
	}
	o.lint.add(cmd)
	a.addGitHubFlags(cmd, &o.request.PullsFile)
	o.findings.add(cmd)
	o.changed = cmd.Flags().Changed
	cmd.Flags().StringVar(&o.request.Base, "base", "", "the `REF` that it would merge into (default: its base, or the default branch)")
	cmd.Flags().StringVar(&o.request.BodyFile, "body", "", "take the description from `FILE` (- for standard input), and the code from the working tree")
	cmd.Flags().StringVar(&o.request.Title, "title", "", "assume a `TITLE`")
	addNotesFromFlag(cmd, &o.request.NotesFrom)
	cmd.Flags().StringSliceVar(&o.request.Labels, "label", nil, "assume a `LABEL` (repeatable)")
	cmd.Flags().BoolVar(&o.request.Comment, "comment", false, "keep one comment with the findings on the pull request")
	return cmd
}

type prJSON struct {
	reportJSON
	Notes []changelog.Note       `json:"notes"`
	Gates []changelog.GateChange `json:"gates"`
	Entry string                 `json:"entry"`
}

func (o *prOptions) run(ctx context.Context, p *project.Project, args []string) error {
	request, err := o.completeRequest(firstArg(args))
	if err != nil {
		return err
	}
	result, err := prcheck.Run(ctx, p, request)
	if err != nil || result.Unchecked {
		return err
	}
	if result.Merged {
		o.findings.failOn = "never"
	}
	o.findings.toRunner = o.onRunner()
	if o.findings.toRunner && !o.changed("format") {
		o.findings.format = "github"
	}
	asJSON := prJSON{
		reportJSON: newReportJSON(result.Report),
		Notes:      orEmpty(result.Release.Notes),
		Gates:      orEmpty(result.Release.Gates),
		Entry:      result.Entry,
	}
	return reportWith(o.app, o.findings, result.Report, asJSON, appendix{text: preview(result.Entry), entry: result.Entry})
}

func (o *prOptions) completeRequest(number string) (r prcheck.Request, err error) {
	r = o.request
	r.Ref = o.lint.ref
	r.Event = prcheck.Event{Name: o.getenv("GITHUB_EVENT_NAME"), Path: o.getenv("GITHUB_EVENT_PATH")}
	r.Lint, err = o.lint.options()
	if err != nil || number == "" {
		return r, err
	}
	r.Number, err = parsePullNumber(number)
	return r, err
}

func preview(entry string) string {
	if entry == "" {
		return "The changelog will have no entry for it.\n"
	}
	return "The changelog will say:\n\n" + entry
}
