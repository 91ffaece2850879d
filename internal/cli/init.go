package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/scaffold"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "init",
		Short:   "Write a config, a workflow and a pull request template, overwriting nothing",
		Example: `  gatelog init`,
		Args:    cobra.NoArgs,
		RunE:    a.inUnconfiguredProject(runInit),
	}
}

var releasedVersion = regexp.MustCompile(`^v\d+\.\d+\.\d+$`)

func runInit(p *project, _ []string) error {
	if p.repo == nil {
		return p.noRepo
	} else if p.repo.Bare {
		return errors.New("init needs a working tree, and this repository is bare")
	}
	snapshot, err := p.snapshot(gateFlags{})
	if err != nil {
		return err
	}
	project := scaffold.Project{Files: os.DirFS(p.root), Gates: snapshot.Registry(), ActionRef: "main"}
	if releasedVersion.MatchString(buildVersion()) {
		project.ActionRef = buildVersion()
	}
	files, err := scaffold.Files(project)
	if err != nil {
		return err
	}
	paths := make([]string, len(files))
	for i, file := range files {
		if paths[i], err = textfile.Inside(p.root, file.Name); err != nil && !file.Exists {
			return err
		}
	}
	for i, file := range files {
		if file.Exists {
			fmt.Fprintln(p.stdout, inert.Line(strings.TrimSuffix("kept "+file.Name+"; "+file.Advice, "; ")))
		} else if err := textfile.Write(paths[i], file.Text); err != nil {
			return err
		} else {
			fmt.Fprintln(p.stdout, "wrote", file.Name)
		}
	}
	return nil
}
