package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/git"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Job is a release to put together.
type Job struct {
	Repo   *git.Repo
	Config config.Config
	Range  Range
	Finder Finder
	// RepositoryURL, if known, gives an address to the pull requests that come without one.
	RepositoryURL string
	// Gates is nil to leave gates out.
	Gates            *Gates
	SkipDependencies bool
	// AllowIncomplete lists what cannot be read as omitted, instead of failing.
	AllowIncomplete bool
	Edits           []changelog.Edit
	Filter          Filter
}

// Filter narrows a release to some of its notes.
type Filter struct {
	IncludeLabels, ExcludeLabels []string
	IncludePaths, ExcludePaths   []string
}

// Result is a release, and what it was made from.
type Result struct {
	changelog.Release
	Range    Range
	History  *History
	GateDiff GateDiff
	input    changelog.Input
	rules    changelog.Conventions
}

// Run reads everything and builds the release.
func (j Job) Run(ctx context.Context) (*Result, error) {
	history, err := j.History(ctx, j.Range.From, j.Range.To)
	if err != nil {
		return nil, err
	}
	for i, merge := range history.Merges {
		if merge.URL == "" && j.RepositoryURL != "" {
			history.Merges[i].URL = fmt.Sprintf("%s/pull/%d", j.RepositoryURL, merge.Number)
		}
	}
	result := &Result{Range: j.Range, History: history, rules: j.Config.Notes, input: changelog.Input{
		Merges: history.Merges, Originals: history.Pulls,
		IncludeLabels: j.Filter.IncludeLabels, ExcludeLabels: j.Filter.ExcludeLabels,
	}}
	if err := j.filterByPath(history); err != nil {
		return nil, err
	}
	if result.input.Shipped, err = j.shipped(ctx); err != nil {
		return nil, err
	}
	result.Release = result.WithEdits(j.Edits)
	result.Version, result.Previous = j.Range.Version, j.Range.Previous
	if j.Gates != nil {
		if result.GateDiff, err = j.Gates.Diff(j.Range, j.Config.Tags.GateMajor); err != nil {
			return nil, err
		}
		if err := j.Gates.Credit(&result.GateDiff, history); err != nil {
			return nil, err
		}
		result.Gates = result.GateDiff.Changes
	}
	if !j.SkipDependencies {
		result.Dependencies, err = j.dependencies()
	}
	return result, err
}

// WithEdits returns the notes and omissions of the same pull requests under other edits.
func (r *Result) WithEdits(edits []changelog.Edit) changelog.Release {
	in := r.input
	in.Edits = edits
	release := changelog.Build(in, r.rules)
	release.Omitted = append(release.Omitted, r.History.Omitted...)
	return release
}

// History finds the pull requests between two commits.
func (j Job) History(ctx context.Context, from, to string) (*History, error) {
	commits, err := j.Repo.Log(from, to)
	if err != nil {
		return nil, err
	}
	history, err := j.Finder.Find(ctx, commits)
	if err != nil || j.AllowIncomplete {
		return history, err
	}
	return history, history.Incomplete()
}

func (j Job) filterByPath(h *History) error {
	if len(j.Filter.IncludePaths)+len(j.Filter.ExcludePaths) == 0 {
		return nil
	}
	touching, err := h.touching(j.Repo, j.Filter.IncludePaths, j.Filter.ExcludePaths)
	kept := map[int]bool{}
	for _, n := range touching {
		kept[n.pr] = true
	}
	for i, merge := range h.Merges {
		h.Merges[i].Filtered = !kept[merge.Number]
	}
	return err
}

// shipped reads the patch releases that followed the start of the range.
func (j Job) shipped(ctx context.Context) (map[int]string, error) {
	_, previous := tagname.Split(j.Range.Previous)
	if j.Config.Notes.Shipped == "keep" || previous == nil {
		return nil, nil
	}
	timeline, err := versions.Load(j.Repo, j.Range.tagPrefix, j.Range.To)
	if err != nil {
		return nil, err
	}
	shipped, from := map[int]string{}, j.Range.From
	building, _ := tagname.Minor(j.Range.Version) // zero if unreleased
	for _, patch := range timeline.PatchesAfter(previous) {
		if patch.Minor() == building {
			break
		}
		history, err := j.History(ctx, from, patch.Commit)
		if err != nil {
			return nil, fmt.Errorf("reading what %s shipped: %w", patch.Name, err)
		}
		for _, merge := range history.Merges {
			for _, number := range append(merge.BackportOf(), merge.Number) {
				shipped[number] = cmp.Or(shipped[number], patch.Name)
			}
		}
		from = patch.Commit
	}
	return shipped, nil
}

func (j Job) dependencies() (changelog.Dependencies, error) {
	var files [2][]byte
	for i, commit := range []string{j.Range.From, j.Range.To} {
		if commit == "" {
			continue
		}
		var err error
		if files[i], err = textfile.ReadFS(j.Repo.Tree(commit), "go.mod"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return changelog.Dependencies{}, err
		}
	}
	changes, err := changelog.DiffDependencies(files[0], files[1])
	if err != nil {
		err = fmt.Errorf("at one end of %s: %w; pass --dependencies=false to go without", j.Range, err)
	}
	return changes, err
}
