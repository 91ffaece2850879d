package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

type changelogOptions struct {
	*app
	request                    release.ChangelogRequest
	prose                      release.Prose
	downloads                  release.Downloads
	output                     outputFlags
	groupBy                    []string
	links, gates, dependencies bool
	all, prereleases           bool
	check                      bool
	changed                    func(flag string) bool
}

func (a *app) changelogCommand() *cobra.Command {
	o := changelogOptions{app: a}
	cmd := &cobra.Command{
		Use:   "changelog [FROM..TO]",
		Short: "Render a release",
		Long: `Render a release: urgent notes, gate changes, notes by kind, and dependencies.

The range is all that TO reaches and FROM does not. Left out, TO is HEAD and
FROM is the release before it. With --all it bounds the releases.`,
		Example: `  gatelog changelog
  gatelog changelog v1.4.0..v1.5.0 --links --group-by sig
  gatelog changelog --source commits --notes-from titles --contributors
  gatelog changelog --release v1.5.0 --write CHANGELOG/ --publish
  gatelog changelog --release next --publish
  gatelog changelog --all --write
  gatelog changelog --format html --output changelog.html`,
		Args: oneRange,
		RunE: a.inRelease(o.run),
	}
	a.addReleaseFlags(cmd, &o.request.Request)
	o.output.add(cmd, "markdown", "json", "relnotes", "html")
	flags := cmd.Flags()
	o.changed = flags.Changed
	addGroupByFlag(cmd, &o.groupBy)
	flags.BoolVar(&o.request.Contributors, "contributors", false, "list who took part, and who for the first time")
	flags.BoolVar(&o.links, "links", false, "link pull request numbers and authors")
	flags.StringVar(&o.request.Style.Template, "template", "", "render Markdown with the Go template in `FILE`")
	flags.BoolVar(&o.gates, "gates", true, "list the changes to gates")
	flags.BoolVar(&o.all, "all", false, "render every release, newest first; with --write, those that are missing")
	flags.BoolVar(&o.prereleases, "prereleases", false, "with --all, also render pre-releases whose final release is out")
	flags.BoolVar(&o.dependencies, "dependencies", true, "list the changes to go.mod")
	addProseFlags(cmd, &o.prose)
	flags.StringVar(&o.downloads.Dir, "artifacts", "", "add download tables for the files in `DIR`")
	flags.StringVar(&o.request.Write.Path, "write", "", "merge the release into a changelog `FILE`, or into its file in a folder; with no FILE, into the config's")
	flags.BoolVar(&o.request.Write.Configured, bareWrite, false, "")
	flags.Lookup(bareWrite).Hidden = true
	flags.BoolVar(&a.replace, "replace", false, "overwrite what people wrote in this release; with --check, forbid hand edits")
	flags.BoolVar(&o.check, "check", false, "write nothing; exit with 1 and a diff if --write or --output would change a file")
	flags.BoolVar(&o.request.Publish, "publish", false, "create or update a draft GitHub release")
	flags.BoolVar(&o.request.Force, "force", false, "let --publish change the text of a published release")
	cmd.MarkFlagsMutuallyExclusive("check", "publish")
	cmd.MarkFlagsMutuallyExclusive("offline", "publish")
	return cmd
}

func (o *changelogOptions) run(ctx context.Context, p *project.Project, args []string) error {
	if o.check && o.request.Write.IsZero() && o.output.toStdout() {
		o.request.Write.Configured = p.Config.Changelog.File != ""
	}
	if err := cmp.Or(o.validate(p), o.validateAll()); err != nil {
		return err
	}
	r := o.request
	r.Range = firstArg(args)
	r.SkipGates = !o.gates
	r.SkipDependencies = !o.dependencies
	r.Prose = &o.prose
	r.Downloads = &o.downloads
	r.Style.GroupBy = strings.Join(o.groupBy, ",")
	if o.changed("links") {
		r.Style.Links = &o.links
	}
	if r.Write.IsZero() || o.output.file != "" {
		r.Output = &release.Output{Path: o.output.path(), Format: o.output.format}
	}
	r.Check, r.Replace = o.check, o.replace
	files, err := o.build(ctx, p, r)
	if err != nil {
		return err
	}
	if o.check {
		return o.checkFresh(p, files)
	}
	return o.save(p, files...)
}

func (o *changelogOptions) build(ctx context.Context, p *project.Project, r release.ChangelogRequest) ([]textfile.Change, error) {
	if o.all {
		return release.WholeChangelog(ctx, p, r, o.prereleases)
	}
	return release.Changelog(ctx, p, r)
}

func (o *changelogOptions) validate(p *project.Project) error {
	isMarkdown := o.output.format == "markdown"
	switch {
	case o.request.Style.Template != "" && !isMarkdown:
		return errors.New("--template writes Markdown, so it cannot be combined with another --format; leave out one of the two")
	case !o.request.Write.IsZero() && !isMarkdown && o.output.file == "":
		return errors.New("--write puts only Markdown into a changelog; to get the other --format too, name a file for it with --output")
	case o.check && o.request.Write.IsZero() && o.output.toStdout():
		return errors.New("--check needs something to check; pass --write or --output")
	case o.replace && o.request.Write.IsZero() && o.output.toStdout() && !o.request.Publish:
		return errors.New("--replace needs a file or a draft; pass --write or --publish")
	case isRange(p, o.request.Write.Path):
		return fmt.Errorf("--write takes %s for its file; put the range before --write", o.request.Write.Path)
	case o.request.Publish && p.GitHub.Token == "":
		return errors.New("--publish needs GITHUB_TOKEN")
	}
	return nil
}

// isRange reports whether what was given as a file is none, and is a tag or starts with one and two dots.
func isRange(p *project.Project, typed string) bool {
	if _, err := os.Stat(typed); err == nil || typed == "" {
		return false
	}
	from, _, _ := strings.Cut(typed, "..")
	_, err := p.Folder.Commit("refs/tags/" + from)
	return err == nil
}

func (o *changelogOptions) validateAll() error {
	writes := !o.request.Write.IsZero()
	switch {
	case !o.all && o.changed("prereleases"):
		return errors.New("--prereleases goes with --all")
	case !o.all:
		return nil
	case o.output.format != "markdown" && o.output.format != "json":
		return fmt.Errorf("--all renders markdown or json; render each release by itself for %s", o.output.format)
	case o.request.Publish, o.downloads.Dir != "", o.prose != release.Prose{}:
		return errors.New("--publish, --artifacts, --highlights and --known-issues are for one release; drop them, or --all")
	case writes && o.replace:
		return errors.New("--all --write adds only the releases that are missing; replace one with --release VERSION --write --replace")
	case writes && o.output.file != "":
		return errors.New("--all takes --write or --output, and not both")
	}
	return nil
}
