package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

type nextOptions struct {
	*app
	request release.Request
	output  outputFlags
	gates   bool
}

func (a *app) nextCommand() *cobra.Command {
	o := nextOptions{app: a}
	cmd := &cobra.Command{
		Use:   "next [BRANCH|FROM..TO]",
		Short: "Print the version that the changes call for, and why",
		Long: `Print the version that the changes call for. The reason goes to standard error.

It is a patch on a release branch. Elsewhere it is a minor version if the project
has release branches, or the range has a feature, an urgent note or a gate change.`,
		Example: `  gatelog next
  gatelog next release-1.4 --format json
  git tag "$(gatelog next --component api)"`,
		Args: oneRange,
		RunE: a.inRelease(o.run),
	}
	a.addContentFlags(cmd, &o.request)
	cmd.Flags().BoolVar(&o.gates, "gates", true, "count the changes to gates")
	o.output.add(cmd, "text", "json")
	return cmd
}

type nextJSON struct {
	versioned
	Version  string `json:"version"`
	Previous string `json:"previous"`
	Step     string `json:"step"`
	Reason   string `json:"reason"`
	// Notes lets a script tell that there is nothing to announce.
	Notes int `json:"notes"`
}

func (o *nextOptions) run(ctx context.Context, p *project.Project, args []string) error {
	r := o.request
	r.Range = firstArg(args)
	r.Version = tagname.Next
	r.SkipGates = !o.gates
	r.SkipDependencies = true
	result, err := release.Build(ctx, p, r)
	if err != nil {
		return err
	}
	choice := result.Choice
	if o.output.format == "text" {
		return o.write(o.output, []byte(inert.Line(choice.Version)+"\n"))
	}
	return writeJSON(o.app, o.output, nextJSON{
		versioned: schema(),
		Version:   choice.Version,
		Previous:  result.Previous,
		Step:      choice.Step,
		Reason:    choice.Reason,
		Notes:     len(result.Notes),
	})
}
