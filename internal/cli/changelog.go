package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

type changelogOptions struct {
	releaseFlags
	output                             outputFlags
	groupBy, template                  string
	highlights, knownIssues, artifacts string
	links, dependencies                bool
	file                               string
	check, publish, force              bool
	changed                            func(flag string) bool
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
  gatelog changelog --release v1.5.0 --write CHANGELOG/ --publish
  gatelog changelog --format html --output changelog.html`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.inProject(o.run),
	}
	o.add(cmd)
	o.output.add(cmd, "markdown", "json", "relnotes", "html")
	flags := cmd.Flags()
	o.changed = flags.Changed
	addChoice(cmd, &o.groupBy, "group-by", "the sections of the notes (default kind)", "kind", "sig", "area")
	flags.BoolVar(&o.links, "links", false, "link pull request numbers and authors")
	flags.StringVar(&o.template, "template", "", "render Markdown with the Go template in `FILE`")
	flags.BoolVar(&o.dependencies, "dependencies", true, "list the changes to go.mod")
	flags.StringVar(&o.highlights, "highlights", "", "a Markdown `FILE` of highlights (default: highlights.md beside the maps)")
	flags.StringVar(&o.knownIssues, "known-issues", "", "a Markdown `FILE` of known issues (default: known-issues.md beside the maps)")
	flags.StringVar(&o.artifacts, "artifacts", "", "add download tables for the files in `DIR`")
	flags.StringVar(&o.file, "write", "", "put the release into a changelog `FILE`, or into a folder's CHANGELOG-X.Y.md")
	flags.BoolVar(&o.check, "check", false, "write nothing; exit with 1 and a diff if --write or --output is stale")
	flags.BoolVar(&o.publish, "publish", false, "create or update a draft GitHub release")
	flags.BoolVar(&o.force, "force", false, "let --publish change the text of a published release")
	cmd.MarkFlagsMutuallyExclusive("check", "publish")
	cmd.MarkFlagsMutuallyExclusive("offline", "publish")
	return cmd
}

func (o *changelogOptions) run(p *project, args []string) error {
	job, team, err := p.releaseJob(o.releaseFlags, firstArg(args))
	if err == nil {
		err = o.validate(p, job.Range)
	}
	if err != nil {
		return err
	}
	job.SkipDependencies = !o.dependencies
	markdown, err := o.markdownRenderer(p)
	if err != nil {
		return err
	}
	result, err := p.collect(job)
	if err == nil {
		err = o.addExtras(p, team, &result.Release)
	}
	if err != nil {
		return err
	}
	files, err := o.files(p, result.Release, markdown)
	if err == nil && o.publish {
		err = o.publishDraft(p, result, markdown)
	}
	if err != nil {
		return err
	}
	return p.save(files, o.check)
}

func (o *changelogOptions) validate(p *project, span collect.Range) error {
	switch {
	case o.template != "" && o.output.format != "markdown":
		return errors.New("--template renders Markdown; drop it, or --format")
	case o.file != "" && o.output.format != "markdown" && o.output.file == "":
		return errors.New("--write takes Markdown; send another format to a file with --output")
	case o.check && o.file == "" && o.output.toStdout():
		return errors.New("--check needs something to check; pass --write or --output")
	case span.Version == "" && (o.file != "" || o.publish || o.artifacts != ""):
		return errors.New("the release has no version; tag it, or pass --release")
	case o.publish && p.token() == "":
		return errors.New("--publish needs GITHUB_TOKEN")
	}
	return nil
}

// addExtras adds what comes from neither git nor GitHub.
func (o *changelogOptions) addExtras(p *project, team teamFiles, release *changelog.Release) (err error) {
	if release.Highlights, err = team.prose(o.highlights, release.Version, "highlights.md"); err != nil {
		return err
	}
	if release.KnownIssues, err = team.prose(o.knownIssues, release.Version, "known-issues.md"); err != nil {
		return err
	}
	downloads := p.config.Downloads
	if release.Version != "" {
		release.Images = collect.Images(downloads, release.Version)
	}
	if web := p.repositoryURL(o.pulls.repo); downloads.URL == "" && web != "" {
		downloads.URL = web + "/releases/download/{version}/{file}"
	}
	if o.artifacts != "" {
		release.Downloads, err = collect.Downloads(o.artifacts, downloads, release.Version)
	}
	return err
}

func (p *project) layout(repoFlag string) render.Options {
	return render.Options{
		Conventions: p.config.Notes, GroupBy: p.config.Changelog.GroupBy, Links: p.config.Changelog.Links, RepositoryURL: p.repositoryURL(repoFlag),
	}
}

func (o *changelogOptions) layout(p *project) render.Options {
	layout := p.layout(o.pulls.repo)
	layout.GroupBy = cmp.Or(o.groupBy, layout.GroupBy)
	// relnotes.k8s.io shows the Markdown as it is, so it needs the links.
	if layout.Links = layout.Links || o.output.format == "relnotes"; o.changed("links") {
		layout.Links = o.links
	}
	return layout
}

type renderer func(changelog.Release) ([]byte, error)

// markdownRenderer reads the template first, so that a wrong path costs no fetch.
func (o *changelogOptions) markdownRenderer(p *project) (renderer, error) {
	layout := o.layout(p)
	if layout.Links && layout.RepositoryURL == "" {
		p.say("warning: no remote says where links lead; pass --repo OWNER/NAME")
	}
	name := cmp.Or(o.template, p.config.Changelog.Template)
	if name == "" {
		return func(r changelog.Release) ([]byte, error) { return render.Markdown(r, layout) }, nil
	}
	text, err := p.readFile(o.template, p.config.Changelog.Template)
	return func(r changelog.Release) ([]byte, error) {
		return render.Template(name, string(textfile.LF(text)), r, layout)
	}, err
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
