package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/gatecheck"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

const defaultMaxWait = 15 * time.Minute

func addNotesFromFlag(cmd *cobra.Command, sources *[]string) {
	allowed := []string{changelog.FromBlocks, changelog.FromTitles, changelog.FromFragments}
	addChoices(cmd, choices{values: sources, allowed: allowed}, "notes-from", "where notes come from; of several, with commas, the first that has one counts")
}

// addGateFlags adds those that say where gates are read from.
func addGateFlags(cmd *cobra.Command, o *gates.Options) {
	cmd.Flags().StringArrayVar(&o.Paths, "path", nil, "read gates only below `DIR` (repeatable; the one way into vendor/)")
	cmd.Flags().StringVar(&o.Registry, "registry", "", "read gates from a YAML `FILE`, not from Go; \"kubernetes\" is built in")
	cmd.MarkFlagsMutuallyExclusive("path", "registry")
}

func addRefFlag(cmd *cobra.Command, ref *string) {
	cmd.Flags().StringVar(ref, "ref", "", "read gates at a git `REF`, not from the working tree")
}

// viewFlags are those of every command that shows gates.
type viewFlags struct {
	gates   gates.Options
	ref, at string
}

func (f *viewFlags) add(cmd *cobra.Command) {
	addGateFlags(cmd, &f.gates)
	addRefFlag(cmd, &f.ref)
	cmd.Flags().StringVar(&f.at, "at", "", "take the state in force at `VERSION`")
}

func (f *viewFlags) request() (gates.Request, error) {
	at, err := parseVersionFlag("at", f.at)
	return gates.Request{Options: f.gates, Ref: f.ref, At: at, Dated: true}, err
}

// gateLintFlags are those of every command that runs the gate rules.
type gateLintFlags struct {
	gates        gates.Options
	ref, release string
	keps         []string
}

func (f *gateLintFlags) addTree(cmd *cobra.Command) {
	addGateFlags(cmd, &f.gates)
	addRefFlag(cmd, &f.ref)
	f.addRelease(cmd)
}

func (f *gateLintFlags) addRelease(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.release, "release", "", "the `VERSION` being built (default from the config, a file VERSION or the tags)")
}

func (f *gateLintFlags) add(cmd *cobra.Command) {
	f.addTree(cmd)
	cmd.Flags().StringArrayVar(&f.keps, "keps", nil, "check links against the kep.yaml files below `DIR` (repeatable)")
}

func (f *gateLintFlags) options() (gatecheck.Options, error) {
	o := gatecheck.Options{Gates: f.gates, Release: f.release, KEPs: f.keps}
	if f.release == tagname.Next {
		return o, nil
	}
	_, err := parseVersionFlag("release", f.release)
	return o, err
}

func (a *app) addRepoFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.repo, "repo", "", "the repository on GitHub, as `OWNER/NAME` (default from GITHUB_REPOSITORY or the remotes)")
}

// addGitHubFlags adds those of every command that reads a pull request.
func (a *app) addGitHubFlags(cmd *cobra.Command, file *string) {
	a.addRepoFlag(cmd)
	cmd.Flags().StringVar(file, "prs", "", "read pull requests from a JSON `FILE` (- for standard input), not from GitHub")
	cmd.Flags().DurationVar(&a.maxWait, "max-wait", defaultMaxWait, "the most time to spend waiting for rate limits")
}

// addPullFlags adds those that say where pull requests come from.
func (a *app) addPullFlags(cmd *cobra.Command, o *pulls.Options) {
	a.addGitHubFlags(cmd, &o.File)
	addChoice(cmd, &o.From, "source", "take pull requests from GitHub (the default) or from commit messages", pulls.FromGitHub, pulls.FromCommits)
	flags := cmd.Flags()
	flags.BoolVar(&o.Offline, "offline", false, "use the cache alone, and make no request")
	flags.BoolVar(&o.Refresh, "refresh", false, "fetch every pull request again")
	flags.BoolVar(&o.AllowIncomplete, "allow-incomplete", false, "list a pull request that cannot be read as omitted, and go on")
	flags.BoolVar(&o.EveryCommit, "every-commit", false, "also look for pull requests that landed inside other pull requests")
	cmd.MarkFlagsMutuallyExclusive("prs", "source")
	cmd.MarkFlagsMutuallyExclusive("offline", "refresh")
}

func addMapsFlag(cmd *cobra.Command, dirs *[]string) {
	cmd.Flags().StringArrayVar(dirs, "maps", nil, "the release team's edits, in `DIR` (repeatable; default .gatelog/maps)")
}

func addGroupByFlag(cmd *cobra.Command, levels *[]string) {
	c := choices{values: levels, allowed: []string{"kind", "sig", "area", "scope"}, most: 2}
	addChoices(cmd, c, "group-by", "the sections of the notes (default kind); two, as in scope,kind, make two levels")
}

func addProseFlags(cmd *cobra.Command, files *release.Prose) {
	cmd.Flags().StringVar(&files.Highlights, "highlights", "", "a Markdown `FILE` of highlights (default: highlights.md beside the maps)")
	cmd.Flags().StringVar(&files.KnownIssues, "known-issues", "", "a Markdown `FILE` of known issues (default: known-issues.md beside the maps)")
}

func addCumulativeFlag(cmd *cobra.Command, cumulative *bool) {
	cmd.Flags().BoolVar(cumulative, "cumulative", false, "start a pre-release at the last final release, not at the pre-release before it")
}

// addReleaseFlags adds those of every command that works on the notes of a range.
func (a *app) addReleaseFlags(cmd *cobra.Command, r *release.Request) {
	a.addContentFlags(cmd, r)
	addCumulativeFlag(cmd, &r.Cumulative)
	cmd.Flags().StringVar(&r.Version, "release", "", "the `VERSION` being built, or \"next\" for the one that the changes call for (default from the tags)")
}

// addContentFlags adds those that say what goes into a release.
func (a *app) addContentFlags(cmd *cobra.Command, r *release.Request) {
	addGateFlags(cmd, &r.Gates)
	a.addPullFlags(cmd, &r.Pulls)
	addMapsFlag(cmd, &r.Maps)
	addNotesFromFlag(cmd, &r.NotesFrom)
	flags := cmd.Flags()
	flags.StringSliceVar(&r.Filter.IncludeLabels, "include-label", nil, "keep only notes with a `LABEL` (repeatable)")
	flags.StringSliceVar(&r.Filter.ExcludeLabels, "exclude-label", nil, "leave out notes with a `LABEL` (repeatable)")
	flags.StringArrayVar(&r.Filter.IncludePaths, "include-path", nil, "keep only pull requests that change `PATH`, and the gates there (repeatable)")
	flags.StringArrayVar(&r.Filter.ExcludePaths, "exclude-path", nil, "leave out pull requests that change only `PATH`, and the gates there (repeatable)")
}
