package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/textfile"
)

type changelogOptions struct {
	releaseFlags
	output            outputFlags
	groupBy, template string
	links             bool
	dependencies      bool
	changed           func(flag string) bool
}

func (a *app) changelogCommand() *cobra.Command {
	var o changelogOptions
	cmd := &cobra.Command{
		Use:   "changelog [FROM..TO]",
		Short: "Render a release",
		Long: `Render a release: urgent notes, gate changes, notes by kind, and dependencies.

The range is all that TO reaches and FROM does not. Left out, TO is HEAD and
FROM is the release before it.`,
		Example: `  gatelog changelog
  gatelog changelog v1.4.0..v1.5.0 --links --group-by sig
  gatelog changelog --source commits --format json`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inProject(o.run),
	}
	o.add(cmd)
	o.output.add(cmd, "markdown", "json")
	flags := cmd.Flags()
	o.changed = flags.Changed
	addChoice(cmd, &o.groupBy, "group-by", "the sections of the notes (default kind)", "kind", "sig", "area")
	flags.BoolVar(&o.links, "links", false, "link pull request numbers and authors")
	flags.StringVar(&o.template, "template", "", "render Markdown with the Go template in `FILE`")
	flags.BoolVar(&o.dependencies, "dependencies", true, "list the changes to go.mod")
	return cmd
}

func (o *changelogOptions) run(p *project, args []string) error {
	job, err := p.releaseJob(o.releaseFlags, firstArg(args))
	if err != nil {
		return err
	}
	job.SkipDependencies = !o.dependencies
	renderer, err := o.renderer(p)
	if err != nil {
		return err
	}
	result, err := p.collect(job)
	if err != nil {
		return err
	}
	rendered, err := renderer(result.Release)
	if err != nil {
		return err
	}
	return p.write(o.output, rendered)
}

func (p *project) layout(repoFlag string) render.Options {
	return render.Options{
		Conventions: p.config.Notes, GroupBy: p.config.Changelog.GroupBy, Links: p.config.Changelog.Links, RepositoryURL: p.repositoryURL(repoFlag),
	}
}

type renderer func(changelog.Release) ([]byte, error)

// renderer checks the template first, so that a slip in it costs no fetch.
func (o *changelogOptions) renderer(p *project) (renderer, error) {
	layout := p.layout(o.pulls.repo)
	layout.GroupBy = cmp.Or(o.groupBy, layout.GroupBy)
	if o.changed("links") {
		layout.Links = o.links
	}
	if layout.Links && layout.RepositoryURL == "" {
		p.say("warning: no remote says where links lead; pass --repo OWNER/NAME")
	}
	switch {
	case o.template != "" && o.output.format != "markdown":
		return nil, errors.New("--template renders Markdown; drop it, or --format")
	case o.output.format == "json":
		return render.JSON, nil
	case o.template == "" && p.config.Changelog.Template == "":
		return func(r changelog.Release) ([]byte, error) { return render.Markdown(r, layout) }, nil
	}
	text, err := p.readFile(o.template, p.config.Changelog.Template)
	if err != nil {
		return nil, err
	}
	return func(r changelog.Release) ([]byte, error) {
		return render.Template(cmp.Or(o.template, p.config.Changelog.Template), string(textfile.LF(text)), r, layout)
	}, nil
}

// readFile reads the file that a flag names, or else the one in the repository that the config names.
func (p *project) readFile(flag, setting string) ([]byte, error) {
	if flag != "" {
		return textfile.Read(flag)
	}
	files, err := p.files()
	if err != nil {
		return nil, err
	}
	return textfile.ReadFS(files, setting)
}
