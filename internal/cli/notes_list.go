package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/pulls/prfile"
)

type notesListOptions struct {
	releaseFlags
	output outputFlags
}

func (a *app) notesListCommand() *cobra.Command {
	var o notesListOptions
	cmd := &cobra.Command{
		Use:   "list [FROM..TO]",
		Short: "Show every pull request in a range, with its fate",
		Long: `Show every pull request in a range, with its fate and the reason.

--format prs saves the pull requests in the form that --prs reads, so that the
release can be rebuilt later with no network.`,
		Example: `  gatelog notes list v1.4.0..v1.5.0
  gatelog notes list --format prs --output v1.5.0.jsonl`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inProject(o.run),
	}
	o.add(cmd)
	o.output.add(cmd, "text", "json", "prs")
	return cmd
}

func (o *notesListOptions) run(p *project, args []string) error {
	job, _, err := p.releaseJob(o.releaseFlags, firstArg(args))
	if err != nil {
		return err
	}
	if o.output.format != "json" {
		job.Gates, job.SkipDependencies = nil, true
	}
	result, err := p.collect(job)
	if err != nil {
		return err
	}
	var out []byte
	switch o.output.format {
	case "json":
		out, err = render.JSON(result.Release)
	case "prs":
		out, err = prfile.Marshal(result.History.Pulls, result.History.Rebased())
	default:
		out = table(fateRows(result.Release))
	}
	if err != nil {
		return err
	}
	return p.write(o.output, out)
}

func fateRows(release changelog.Release) [][]string {
	type row struct {
		pr    int
		cells []string
	}
	var pulls []row
	var commits [][]string
	for _, note := range release.Notes {
		fate := "published"
		if note.ActionRequired {
			fate = "urgent"
		}
		pulls = append(pulls, row{note.PR, []string{fmt.Sprint("#", note.PR), fate, shorten(note.Text)}})
	}
	for _, omission := range release.Omitted {
		if omission.PR == 0 {
			commits = append(commits, []string{omission.Commit[:12], string(omission.Reason), omission.Detail + ": " + shorten(omission.Title)})
		} else {
			pulls = append(pulls, row{omission.PR, []string{fmt.Sprint("#", omission.PR), string(omission.Reason), omission.Detail}})
		}
	}
	slices.SortStableFunc(pulls, func(a, b row) int { return cmp.Compare(a.pr, b.pr) })
	rows := [][]string{{"PULL REQUEST", "FATE", "NOTE OR REASON"}}
	for _, pull := range pulls {
		rows = append(rows, pull.cells)
	}
	return append(rows, commits...)
}

func shorten(text string) string {
	const width = 72
	if runes := []rune(strings.Join(strings.Fields(text), " ")); len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return text
}
