package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
)

type notesListOptions struct {
	*app
	request release.Request
	output  outputFlags
}

func (a *app) notesListCommand() *cobra.Command {
	o := notesListOptions{app: a}
	cmd := &cobra.Command{
		Use:   "list [FROM..TO]",
		Short: "Show every pull request in a range, with its fate",
		Long: `Show every pull request in a range, with its fate and the reason.

--format prs saves the pull requests in the form that --prs reads, so that the
release can be rebuilt later with no network.`,
		Example: `  gatelog notes list v1.4.0..v1.5.0
  gatelog notes list --format prs --output v1.5.0.jsonl`,
		Args: oneRange,
		RunE: a.inRelease(o.run),
	}
	a.addReleaseFlags(cmd, &o.request)
	o.output.add(cmd, "text", "json", "prs")
	return cmd
}

func (o *notesListOptions) run(ctx context.Context, p *project.Project, args []string) error {
	o.request.Range = firstArg(args)
	// Only JSON shows these.
	o.request.SkipGates = o.output.format != "json"
	o.request.SkipDependencies = o.output.format != "json"
	result, err := release.Build(ctx, p, o.request)
	if err != nil {
		return err
	}
	text, err := o.format(result)
	if err != nil {
		return err
	}
	return o.write(o.output, text)
}

func (o *notesListOptions) format(result *release.Result) ([]byte, error) {
	switch o.output.format {
	case "json":
		return render.JSON(result.Release)
	case "prs":
		return result.Landed.Marshal()
	}
	return table(fateRows(result.Release)), nil
}

// fateRows lists the pull requests by number, and then the commits that have none.
func fateRows(r changelog.Release) [][]string {
	byPull := map[int][][]string{}
	var commits [][]string
	for _, note := range r.Notes {
		fate := "published"
		if note.ActionRequired {
			fate = "urgent"
		}
		if note.PR == 0 {
			commits = append(commits, []string{note.Commit[:12], fate, shorten(note.Text)})
			continue
		}
		byPull[note.PR] = append(byPull[note.PR], []string{fmt.Sprint("#", note.PR), fate, shorten(note.Text)})
	}
	for _, omission := range r.Omitted {
		fate := string(omission.Reason)
		if omission.PR == 0 {
			commits = append(commits, []string{omission.Commit[:12], fate, omission.Detail + ": " + shorten(omission.Title)})
			continue
		}
		byPull[omission.PR] = append(byPull[omission.PR], []string{fmt.Sprint("#", omission.PR), fate, omission.Detail})
	}
	rows := [][]string{{"PULL REQUEST", "STATUS", "NOTE OR REASON"}}
	for _, number := range slices.Sorted(maps.Keys(byPull)) {
		rows = append(rows, byPull[number]...)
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
