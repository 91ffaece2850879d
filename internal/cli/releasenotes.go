package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/collect"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/release/compat"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// releaseNotesRepo holds the flags that release-notes and its check share.
type releaseNotesRepo struct{ org, repo, baseURL string }

func (r *releaseNotesRepo) add(a *app, cmd *cobra.Command) {
	flags := cmd.PersistentFlags()
	flags.StringVar(&r.org, "org", cmp.Or(a.getenv("ORG"), "kubernetes"), "the GitHub organization")
	flags.StringVar(&r.repo, "repo", cmp.Or(a.getenv("REPO"), "kubernetes"), "the repository's name, without its organization")
	flags.StringVar(&r.baseURL, "github-base-url", a.getenv("GITHUB_BASE_URL"), "the address of GitHub Enterprise Server")
	flags.String("github-upload-url", "", "accepted, and not needed")
	flags.Bool("debug", false, "accepted, and not needed")
}

func (r releaseNotesRepo) pullFlags() pullFlags {
	return pullFlags{repo: r.org + "/" + r.repo, apiURL: compat.APIURL(r.baseURL), maxWait: defaultMaxWait}
}

type releaseNotesOptions struct {
	releaseNotesRepo
	repoPath, branch, discover         string
	startRev, endRev, startSHA, endSHA string
	format, template, output           string
	tars, bucket                       string
	requiredAuthor, record, replay     string
	maps                               []string
	links, toc, dependencies, gates    bool
}

func (a *app) releaseNotesCommand() *cobra.Command {
	var o releaseNotesOptions
	run := func(cmd *cobra.Command, args []string) error {
		a.dir = cmp.Or(o.repoPath, a.dir)
		return a.inProject(o.run)(cmd, args)
	}
	cmd := &cobra.Command{
		Use:   "release-notes [generate]",
		Short: "Take the flags of kubernetes/release's release-notes",
		Long: `Take the flags and environment variables of kubernetes/release's release-notes,
so that a script changes one word. It reads the current clone, or --repo-path.`,
		Example:   `  gatelog release-notes --org example --repo widgets --start-rev v1.4.0 --end-rev v1.5.0 --output notes.md`,
		Args:      cobra.MatchAll(cobra.MaximumNArgs(1), cobra.OnlyValidArgs),
		ValidArgs: []string{"generate"},
		RunE:      run,
	}
	o.add(a, cmd)
	flags := cmd.Flags()
	text := func(value *string, name, variable, fallback, usage string) {
		flags.StringVar(value, name, cmp.Or(a.getenv(variable), fallback), usage+" ($"+variable+")")
	}
	text(&o.repoPath, "repo-path", "REPO_PATH", "", "the clone")
	text(&o.branch, "branch", "BRANCH", "", "the branch for --discover, and the end if none is given")
	text(&o.discover, "discover", "DISCOVER", "none", "find the range: mergebase-to-latest, patch-to-patch, patch-to-latest or minor-to-minor")
	text(&o.startRev, "start-rev", "START_REV", "", "the revision to start after")
	text(&o.endRev, "end-rev", "END_REV", "", "the revision to end at")
	text(&o.startSHA, "start-sha", "START_SHA", "", "the commit to start after")
	text(&o.endSHA, "end-sha", "END_SHA", "", "the commit to end at")
	text(&o.format, "format", "FORMAT", "markdown", "markdown or json")
	text(&o.template, "go-template", "GO_TEMPLATE", "go-template:default", "go-template:FILE or go-template:inline:TEXT")
	text(&o.output, "output", "OUTPUT", "", "the file to write, instead of standard output")
	text(&o.tars, "release-tars", "RELEASE_TARS", "", "a folder of files for the download tables")
	text(&o.bucket, "release-bucket", "RELEASE_BUCKET", "", "the bucket that the downloads link to")
	text(&o.requiredAuthor, "required-author", "REQUIRED_AUTHOR", "", "accepted only if empty")
	text(&o.record, "record", "RECORD", "", "refused, with what to use")
	text(&o.replay, "replay", "REPLAY", "", "refused, with what to use")
	isSet := func(variable string) bool { _, ok := os.LookupEnv(variable); return ok }
	flags.BoolVar(&o.links, "markdown-links", isSet("MARKDOWN_LINKS"), "link pull request numbers and authors ($MARKDOWN_LINKS)")
	flags.BoolVar(&o.toc, "toc", isSet("TOC"), "start with a table of contents ($TOC)")
	flags.BoolVar(&o.dependencies, "dependencies", true, "list the changes to go.mod")
	flags.BoolVar(&o.gates, "gates", false, "add gatelog's Feature Gates section")
	flags.BoolP("skip-first-commit", "s", false, "accepted; the start is never part of the range")
	flags.StringSliceVarP(&o.maps, "maps-from", "m", nil, "a folder of map files (repeatable)")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `gatelog release-notes --help`, or use `gatelog changelog`, which has filters and more", err)
	})
	cmd.AddCommand(a.releaseNotesCheckCommand(&o.releaseNotesRepo))
	return cmd
}

func (o *releaseNotesOptions) refusal() error {
	switch {
	case o.requiredAuthor != "":
		return errors.New("--required-author is not supported, as it drops notes in silence; pass it empty, or filter with `gatelog changelog --include-label`")
	case o.record != "" || o.replay != "":
		return errors.New("--record and --replay are not supported; save with `gatelog notes list --format prs`, and replay with `gatelog changelog --prs FILE`")
	case o.format != "markdown" && o.format != "json":
		return fmt.Errorf("--format must be markdown or json, not %q; `gatelog changelog` has more", o.format)
	case slices.ContainsFunc(o.maps, func(dir string) bool { return strings.HasPrefix(dir, "gs://") }):
		return errors.New("--maps-from cannot read a bucket; copy the maps to a folder, and pass that")
	case !slices.Contains([]string{"none", "mergebase-to-latest", "patch-to-patch", "patch-to-latest", "minor-to-minor"}, o.discover):
		return fmt.Errorf("there is no --discover mode %q; see `gatelog release-notes --help`", o.discover)
	case o.discover == "none" && o.startSHA+o.startRev == "":
		return errors.New("the range has no start; pass --start-rev, --start-sha or --discover")
	}
	return nil
}

func (o *releaseNotesOptions) run(p *project, _ []string) error {
	if err := cmp.Or(o.refusal(), p.noRepo); errors.Is(err, git.ErrNoRepository) {
		return errors.New("gatelog clones nothing; run it inside a clone, or pass --repo-path DIR")
	} else if err != nil {
		return err
	}
	from, to := compat.Ref(p.repo, cmp.Or(o.startSHA, o.startRev, "HEAD")), compat.Ref(p.repo, cmp.Or(o.endSHA, o.endRev, o.branch, "HEAD"))
	if o.discover != "none" {
		var err error
		if from, to, err = compat.Discover(p.repo, o.discover, cmp.Or(o.branch, "HEAD"), p.config.Tags.Prefix); err != nil {
			return err
		}
		o.startRev, o.endRev = from, to
	}
	job, _, err := p.releaseJob(releaseFlags{pulls: o.pullFlags(), maps: o.maps}, from+".."+to)
	if err != nil {
		return err
	}
	if job.SkipDependencies = !o.dependencies || o.format == "json"; !o.gates {
		job.Gates = nil
	}
	result, err := p.collect(job)
	if err != nil {
		return err
	}
	release := result.Release
	release.Version, release.Previous = cmp.Or(o.endRev, release.Version), o.startRev
	if o.tars != "" {
		downloads := p.config.Downloads
		downloads.URL = compat.DownloadURL(o.bucket)
		if release.Downloads, err = collect.Downloads(o.tars, downloads, release.Version); err != nil {
			return err
		}
		release.Images = collect.Images(downloads, release.Version)
	}
	layout := p.layout(o.pullFlags().repo)
	layout.Links = o.links
	file, err := textfile.Amend(outputFlags{file: o.output}.path(), func(old []byte) ([]byte, error) { return o.render(release, layout, old) })
	if err != nil {
		return err
	}
	return p.save([]textfile.Change{file}, false)
}

func (o *releaseNotesOptions) render(release changelog.Release, layout render.Options, old []byte) ([]byte, error) {
	if o.format == "json" {
		notes, err := render.RelNotes(release, layout)
		if err != nil {
			return nil, err
		}
		return compat.MergeJSON(old, notes, release)
	}
	var text []byte
	if o.template != "go-template:default" {
		var err error
		release.Version = o.endRev
		if text, err = compat.Template(o.template, release, layout); err != nil {
			return nil, err
		}
		// Its templates have no field for these, which follow them.
		release = changelog.Release{Gates: release.Gates, Dependencies: release.Dependencies}
	}
	release.Previous = "" // it prints neither a title nor "Changelog since"
	rest, err := render.Markdown(release, layout)
	if rest = file.WithoutTitle(rest); len(text) > 0 && len(rest) > 0 {
		text = append(text, '\n')
	}
	if text = append(text, rest...); o.toc {
		text = slices.Concat([]byte(file.TableOfContents(nil, text)+"\n"), text)
	}
	return text, err
}
