package cli

import (
	"context"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/scaffold"
	"github.com/gatelog/gatelog/internal/text/inert"
)

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "init",
		Short:   "Write a config, a workflow and a pull request template, overwriting nothing",
		Example: `  gatelog init`,
		Args:    cobra.NoArgs,
		RunE:    a.inUnconfiguredProject(a.runInit),
	}
}

var releasedVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+$`)

func (a *app) runInit(_ context.Context, p *project.Project, _ []string) error {
	actionRef := "main"
	if releasedVersion.MatchString(buildVersion()) {
		actionRef = buildVersion()
	}
	files, err := scaffold.Init(p, actionRef)
	if err != nil {
		return err
	}
	for _, file := range files {
		switch {
		case !file.Exists:
			fmt.Fprintln(a.stdout, "wrote", file.Name)
		case file.Advice == "":
			fmt.Fprintln(a.stdout, inert.Line("kept "+file.Name))
		default:
			fmt.Fprintln(a.stdout, inert.Line("kept "+file.Name+"; "+file.Advice))
		}
	}
	return nil
}
