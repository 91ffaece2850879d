package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/release/file"
)

type changelogOptions struct {
	*app
	request             release.ChangelogRequest
	prose               release.Prose
	downloads           release.Downloads
	output              outputFlags
	groupBy             []string
	links, dependencies bool
	check, replace      bool
	changed             func(flag string) bool
}

func (a *app) changelogCommand() *cobra.Command {
	o := changelogOptions{app: a}
	cmd := &cobra.Command{
		Use:   "changelog [FROM..TO]",
		Short: "Render a release",
		Long: `Render a release: urgent notes, gate changes, notes by kind, and dependencies.

The range is all that TO reaches and FROM does not. Left out, TO is HEAD and
FROM is the release before it.`,
		Example: `  gatelog changelog
  gatelog changelog v1.4.0..v1.5.0 --links --group-by sig
  gatelog changelog --source commits --notes-from titles --contributors
  gatelog changelog --release v1.5.0 --write CHANGELOG/ --publish
  gatelog changelog --format html --output changelog.html`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inProject(o.run),
	}
	a.addReleaseFlags(cmd, &o.request.Request)
	o.output.add(cmd, "markdown", "json", "relnotes", "html")
	flags := cmd.Flags()
	o.changed = flags.Changed
	addGroupByFlag(cmd, &o.groupBy)
	flags.BoolVar(&o.request.Contributors, "contributors", false, "list who took part, and who for the first time")
	flags.BoolVar(&o.links, "links", false, "link pull request numbers and authors")
	flags.StringVar(&o.request.Style.Template, "template", "", "render Markdown with the Go template in `FILE`")
	flags.BoolVar(&o.dependencies, "dependencies", true, "list the changes to go.mod")
	addProseFlags(cmd, &o.prose)
	flags.StringVar(&o.downloads.Dir, "artifacts", "", "add download tables for the files in `DIR`")
	flags.StringVar(&o.request.Write, "write", "", "put the release into a changelog `FILE`, or into its file in a folder")
	flags.BoolVar(&o.replace, "replace", false, "let --write overwrite this release's section, whoever wrote it")
	flags.BoolVar(&o.check, "check", false, "write nothing; exit with 1 and a diff if --write or --output is stale")
	flags.BoolVar(&o.request.Publish, "publish", false, "create or update a draft GitHub release")
	flags.BoolVar(&o.request.Force, "force", false, "let --publish change the text of a published release")
	cmd.MarkFlagsMutuallyExclusive("check", "publish")
	cmd.MarkFlagsMutuallyExclusive("offline", "publish")
	return cmd
}

func (o *changelogOptions) run(ctx context.Context, p *project.Project, args []string) error {
	if err := o.validate(p); err != nil {
		return err
	}
	r := o.request
	r.Range = firstArg(args)
	r.SkipDependencies = !o.dependencies
	r.Prose = &o.prose
	r.Downloads = &o.downloads
	r.Style.GroupBy = strings.Join(o.groupBy, ",")
	if !o.changed("contributors") {
		r.Contributors = p.Config.Changelog.Contributors
	}
	if o.changed("links") {
		r.Style.Links = &o.links
	}
	if r.Write == "" || o.output.file != "" {
		r.Output = &release.Output{Path: o.output.path(), Format: o.output.format}
	}
	switch {
	case o.check:
		r.Mode = file.Compare
	case o.replace:
		r.Mode = file.Replace
	}
	files, err := release.Changelog(ctx, p, r)
	if err != nil {
		return err
	}
	if o.check {
		return o.checkFresh(p, files)
	}
	return o.save(p, files...)
}

func (o *changelogOptions) validate(p *project.Project) error {
	isMarkdown := o.output.format == "markdown"
	switch {
	case o.request.Style.Template != "" && !isMarkdown:
		return errors.New("--template renders Markdown; drop it, or --format")
	case o.request.Write != "" && !isMarkdown && o.output.file == "":
		return errors.New("--write takes Markdown; send another format to a file with --output")
	case o.check && o.request.Write == "" && o.output.toStdout():
		return errors.New("--check needs something to check; pass --write or --output")
	case o.replace && o.request.Write == "" && o.output.toStdout():
		return errors.New("--replace needs a file; pass --write")
	case o.request.Publish && p.GitHub.Token == "":
		return errors.New("--publish needs GITHUB_TOKEN")
	}
	return nil
}
