package cli

import (
	"cmp"
	"context"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/scaffold"
	"github.com/gatelog/gatelog/internal/text/inert"
)

type initOptions struct {
	*app
	request scaffold.Request
}

func (a *app) initCommand() *cobra.Command {
	o := initOptions{app: a}
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a config, a workflow and a pull request template, overwriting nothing",
		Long: `Write a config, a workflow and a pull request template, overwriting nothing.

They fit the way in which recent commits keep their notes. To judge by the
descriptions of pull requests instead, pass --source github or --prs.`,
		Example: `  gatelog init`,
		Args:    cobra.NoArgs,
		RunE:    a.inUnconfiguredProject(o.run),
	}
	a.addGitHubFlags(cmd, &o.request.Pulls.File)
	addChoice(cmd, &o.request.Pulls.From, "source", "take pull requests from commit messages (the default) or from GitHub", pulls.FromGitHub, pulls.FromCommits)
	cmd.MarkFlagsMutuallyExclusive("prs", "source")
	return cmd
}

// releasedVersion matches no version that Go or git makes up for a commit.
var releasedVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+(-(alpha|beta|rc)\.?\d*)?$`)

func (o *initOptions) run(ctx context.Context, p *project.Project, _ []string) error {
	r := o.request
	r.Version = releasedVersion.FindString(buildVersion())
	if r.Pulls.File == "" {
		r.Pulls.From = cmp.Or(r.Pulls.From, pulls.FromCommits)
	}
	files, err := scaffold.Init(ctx, p, r)
	if err != nil {
		return err
	}
	for _, file := range files {
		switch {
		case !file.Exists:
			fmt.Fprintln(o.stdout, "wrote", file.Name)
		case file.Advice == "":
			fmt.Fprintln(o.stdout, inert.Line("kept "+file.Name))
		default:
			fmt.Fprintln(o.stdout, inert.Line("kept "+file.Name+"; "+file.Advice))
		}
	}
	return nil
}
