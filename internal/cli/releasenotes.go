package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/compat"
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

// choose makes it the repository that the run works on.
func (r *releaseNotesRepo) choose(a *app) {
	a.repo = r.org + "/" + r.repo
	a.apiURL = compat.APIURL(r.baseURL)
}

type releaseNotesOptions struct {
	*app
	github                         releaseNotesRepo
	request                        compat.Request
	repoPath, discover             string
	format, output                 string
	requiredAuthor, record, replay string
}

func (a *app) releaseNotesCommand() *cobra.Command {
	o := releaseNotesOptions{app: a}
	run := func(cmd *cobra.Command, args []string) error {
		a.repoPath = o.repoPath
		o.github.choose(a)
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
	o.github.add(a, cmd)
	flags := cmd.Flags()
	text := func(value *string, name, variable, fallback, usage string) {
		flags.StringVar(value, name, cmp.Or(a.getenv(variable), fallback), usage+" ($"+variable+")")
	}
	text(&o.repoPath, "repo-path", "REPO_PATH", "", "the clone")
	text(&o.request.Branch, "branch", "BRANCH", "", "the branch for --discover, and the end if none is given")
	text(&o.discover, "discover", "DISCOVER", "none", "find the range: mergebase-to-latest, patch-to-patch, patch-to-latest or minor-to-minor")
	text(&o.request.StartRev, "start-rev", "START_REV", "", "the revision to start after")
	text(&o.request.EndRev, "end-rev", "END_REV", "", "the revision to end at")
	text(&o.request.StartSHA, "start-sha", "START_SHA", "", "the commit to start after")
	text(&o.request.EndSHA, "end-sha", "END_SHA", "", "the commit to end at")
	text(&o.format, "format", "FORMAT", "markdown", "markdown or json")
	text(&o.request.Template, "go-template", "GO_TEMPLATE", compat.DefaultTemplate, "go-template:FILE or go-template:inline:TEXT")
	text(&o.output, "output", "OUTPUT", "", "the file to write, instead of standard output")
	text(&o.request.Tars, "release-tars", "RELEASE_TARS", "", "a folder of files for the download tables")
	text(&o.request.Bucket, "release-bucket", "RELEASE_BUCKET", "", "the bucket that the downloads link to")
	text(&o.requiredAuthor, "required-author", "REQUIRED_AUTHOR", "", "accepted only if empty")
	text(&o.record, "record", "RECORD", "", "refused, with what to use")
	text(&o.replay, "replay", "REPLAY", "", "refused, with what to use")
	flags.BoolVar(&o.request.Links, "markdown-links", isSet("MARKDOWN_LINKS"), "link pull request numbers and authors ($MARKDOWN_LINKS)")
	flags.BoolVar(&o.request.TOC, "toc", isSet("TOC"), "start with a table of contents ($TOC)")
	flags.BoolVar(&o.request.Dependencies, "dependencies", true, "list the changes to go.mod")
	flags.BoolVar(&o.request.Gates, "gates", false, "add gatelog's Feature Gates section")
	flags.BoolP("skip-first-commit", "s", false, "accepted; the start is never part of the range")
	flags.StringSliceVarP(&o.request.Maps, "maps-from", "m", nil, "a folder of map files (repeatable)")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `gatelog release-notes --help`, or use `gatelog changelog`, which has filters and more", err)
	})
	cmd.AddCommand(a.releaseNotesCheckCommand(&o.github))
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
	case slices.ContainsFunc(o.request.Maps, func(dir string) bool { return strings.HasPrefix(dir, "gs://") }):
		return errors.New("--maps-from cannot read a bucket; copy the maps to a folder, and pass that")
	case o.discover != "none" && !slices.Contains(compat.Modes(), o.discover):
		return fmt.Errorf("there is no --discover mode %q; see `gatelog release-notes --help`", o.discover)
	case o.discover == "none" && o.request.StartSHA == "" && o.request.StartRev == "":
		return errors.New("the range has no start; pass --start-rev, --start-sha or --discover")
	}
	return nil
}

func (o *releaseNotesOptions) run(ctx context.Context, p *project.Project, _ []string) error {
	if err := o.refusal(); err != nil {
		return err
	}
	o.request.JSON = o.format == "json"
	o.request.Output = outputFlags{file: o.output}.path()
	if o.discover != "none" {
		o.request.Discover = o.discover
	}
	file, err := compat.Run(ctx, p, o.request)
	if err != nil {
		return err
	}
	return o.save(p, file)
}

// isSet counts an empty variable too, as release-notes does.
func isSet(variable string) bool {
	_, set := os.LookupEnv(variable)
	return set
}
