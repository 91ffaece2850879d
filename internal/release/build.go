package release

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/versions"
)

// ErrNoVersion means that a job needs the release's version, and nothing gives one.
var ErrNoVersion = errors.New("the release has no version")

// Request says which release to build, and what goes into it.
type Request struct {
	// Range is "FROM..TO", "FROM..", "TO" or empty.
	Range string
	// Version names the release, if the user did.
	Version string
	Pulls   pulls.Options
	// NotesFrom, if the user gave it, replaces the config's. With neither, the range tells.
	NotesFrom []string
	Gates     gates.Options
	// Maps are the folders of edits. With none, the config's is used.
	Maps   []string
	Filter Filter

	SkipGates, SkipDependencies bool
	Contributors                bool
	// Prose is nil to leave out the highlights and the known issues.
	Prose *Prose
	// Downloads is nil to leave out the files and the images.
	Downloads *Downloads
	// NeedsVersion refuses a release with no version, before anything is fetched.
	NeedsVersion bool
	// Editing is set by a job that goes on to write maps.
	Editing bool
}

// Filter narrows a release to some of its notes.
type Filter struct {
	IncludeLabels, ExcludeLabels []string
	IncludePaths, ExcludePaths   []string
}

// Result is a release, and what it was made from.
type Result struct {
	changelog.Release
	Parts    Parts
	Range    versions.Range
	Landed   *pulls.Landed
	GateDiff gates.Diff
	Folders  *maps.Folders
}

// Build reads everything, builds the release, and accounts for it in the log.
func Build(ctx context.Context, p *project.Project, r Request) (*Result, error) {
	b := builder{project: p, request: r}
	// What is local comes first, so that a slip there costs no request to GitHub.
	steps := []func(context.Context) error{
		b.findRange, b.openSources, b.addProse, b.addDownloads,
		b.addPulls, b.choosePlaces, b.addOtherPlaces, b.filterByPath, b.addShipped,
		b.addContributors, b.addGates, b.addDependencies,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	b.Release = b.Parts.Release()
	b.account(p.Log)
	return &b.Result, nil
}

// builder fills in a Result, one step at a time.
type builder struct {
	Result
	project *project.Project
	request Request
	gates   *gates.Source
	finder  *pulls.Finder
}

func (b *builder) findRange(context.Context) error {
	span, err := b.project.Range(versions.Query{Range: b.request.Range, Release: b.request.Version})
	if err != nil {
		return err
	}
	if span.Version == "" && b.request.NeedsVersion {
		return ErrNoVersion
	}
	b.Range = span
	b.Parts = Parts{Version: span.Version, Previous: span.Previous, Conventions: b.project.Config.Notes}
	last, err := b.project.Repo.Show(span.To)
	b.Parts.Date = last.Time
	return err
}

func (b *builder) openSources(context.Context) (err error) {
	b.gates, err = gates.Open(b.project, b.request.Gates)
	if err != nil {
		return err
	}
	openMaps := maps.Open
	if b.request.Editing {
		openMaps = maps.OpenToEdit
	}
	b.Folders, err = openMaps(b.project, b.request.Maps, b.Range.Version)
	if err != nil {
		return err
	}
	b.finder, err = pulls.Open(b.project, b.request.Pulls)
	return err
}

func (b *builder) addPulls(ctx context.Context) error {
	landed, err := b.finder.Landed(ctx, b.Range.From, b.Range.To)
	if err != nil {
		return err
	}
	b.Landed = landed
	b.Parts.Omitted = landed.Omitted
	b.Parts.Input = changelog.Input{
		Merges:        landed.Merges,
		Originals:     landed.Pulls,
		Edits:         maps.Edits(b.Folders.Maps),
		IncludeLabels: b.request.Filter.IncludeLabels,
		ExcludeLabels: b.request.Filter.ExcludeLabels,
	}
	return nil
}

func (b *builder) filterByPath(context.Context) error {
	include, includeErr := b.project.TreePaths(b.request.Filter.IncludePaths)
	exclude, excludeErr := b.project.TreePaths(b.request.Filter.ExcludePaths)
	if err := cmp.Or(includeErr, excludeErr); err != nil || len(include)+len(exclude) == 0 {
		return err
	}
	touching, err := b.Landed.Touching(include, exclude)
	if err != nil {
		return err
	}
	kept := map[changelog.Ref]bool{}
	for _, commit := range touching {
		kept[commit.Ref()] = true
	}
	merges := b.Parts.Input.Merges
	for i := range merges {
		merges[i].Filtered = !kept[changelog.Ref{PR: merges[i].Number}] && !kept[changelog.Ref{Commit: merges[i].Commit}]
	}
	return nil
}

// addShipped reads the patch releases that followed the start of the range.
func (b *builder) addShipped(ctx context.Context) error {
	if b.project.Config.Notes.Shipped == "keep" {
		return nil
	}
	patches, err := b.Range.PatchesSinceStart()
	if err != nil {
		return err
	}
	shipped := map[int]string{}
	from := b.Range.From
	for _, patch := range patches {
		landed, err := b.finder.Landed(ctx, from, patch.Commit)
		if err != nil {
			return fmt.Errorf("reading what %s shipped: %w", patch.Name, err)
		}
		for _, merge := range landed.Merges {
			for _, number := range append(merge.BackportOf(), merge.Number) {
				shipped[number] = cmp.Or(shipped[number], patch.Name)
			}
		}
		from = patch.Commit
	}
	b.Parts.Input.Shipped = shipped
	return nil
}

func (b *builder) addGates(context.Context) error {
	if b.request.SkipGates {
		return nil
	}
	diff, err := b.gates.Diff(b.Range)
	if err != nil {
		return err
	}
	if err := b.gates.Credit(&diff, b.Landed); err != nil {
		return err
	}
	b.GateDiff = diff
	b.Parts.Gates = diff.Changes
	b.Parts.GateVersion, err = b.Range.Building(diff.New)
	return err
}
