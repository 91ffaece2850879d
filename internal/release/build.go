package release

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/gates"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/versions"
)

// ErrNoVersion means that a job needs the release's version, and nothing gives one.
var ErrNoVersion = errors.New("the release has no version")

// Result is a release, and what it was made from.
type Result struct {
	changelog.Release
	Parts    Parts
	Range    versions.Range
	Landed   *pulls.Landed
	GateDiff gates.Diff
	Folders  *maps.Folders
	// Choice is zero unless the changes chose the version.
	Choice versions.Choice

	// isGuessed is set if nobody said where notes come from.
	isGuessed bool
}

// Build reads everything, builds the release, and logs a summary.
func Build(ctx context.Context, p *project.Project, r Request) (*Result, error) {
	b := builder{project: p, request: r, sources: &sources{project: p}}
	return b.buildAlone(ctx)
}

// buildAlone is build with the warnings that a series gives only once.
func (b *builder) buildAlone(ctx context.Context) (*Result, error) {
	if _, err := b.build(ctx); err != nil {
		return nil, err
	}
	if !b.request.SkipGates {
		b.sources.gates.WarnOfNoneIn(b.GateDiff, b.Range)
	}
	return &b.Result, nil
}

// builder fills in a Result, one step at a time.
type builder struct {
	Result
	project *project.Project
	request Request
	sources *sources
	// fragments are nil until they have been read.
	fragments *fragments.Added
}

func (b *builder) build(ctx context.Context) (*Result, error) {
	// What is local comes first, so that a slip there costs no request to GitHub.
	err := run(ctx,
		b.findRange, b.openSources, b.openMaps, b.addProse, b.addDownloads,
		b.addPulls, b.chooseNotesFrom, b.addTitlesAndFragments, b.filterByPath, b.addShipped,
		b.addContributors, b.addGates, b.chooseVersion, b.addDependencies,
	)
	if err != nil {
		return nil, err
	}
	b.Release = b.Parts.Release()
	if err := b.Landed.CheckAccounts(b.Release); err != nil {
		return nil, err
	}
	b.logSummary(b.project.Log)
	return &b.Result, nil
}

func run(ctx context.Context, steps ...func(context.Context) error) error {
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) findRange(context.Context) error {
	quiet := b.project.Quiet() // the summary names the range
	quiet.Log.Warn = b.project.Log.Warn
	span, err := quiet.Range(b.request.Query())
	if err != nil {
		return err
	}
	if span.Version == "" && b.request.NeedsVersion {
		return ErrNoVersion
	}
	b.Range = span
	b.Parts = Parts{Version: span.Version, Previous: span.Previous, Conventions: b.project.Config.Notes}
	b.Parts.Date, err = b.project.Repo.Time(span.To)
	return err
}

func (b *builder) openSources(context.Context) error {
	if err := b.sources.open(b.request); err != nil {
		return err
	}
	if !b.request.SkipGates {
		b.sources.gates.ReadAhead(b.Range)
	}
	b.sources.area.WarnOfUnmatchedIn(b.project.Log, b.project.Repo, b.Range)
	if b.sources.area.IsAll() {
		warnIfPartWasMeant(b.project, b.Range)
	}
	return nil
}

func (b *builder) openMaps(context.Context) (err error) {
	open := maps.Open
	if b.request.Editing {
		open = maps.OpenToEdit
	}
	b.Folders, err = open(b.project.ForMaps(), b.request.Maps, b.Range.Version)
	if err != nil {
		return err
	}
	b.Parts.Input.Edits = b.Folders.Edits()
	return nil
}

func (b *builder) addPulls(ctx context.Context) error {
	landed, err := b.sources.finder.Changes(ctx, b.Range)
	if err != nil {
		return err
	}
	b.Landed = landed
	b.Parts.Omitted = landed.Omitted
	in := &b.Parts.Input
	in.Merges = landed.Merges
	in.Originals = landed.Pulls
	settings := b.project.Config.Changelog
	in.IncludeLabels = typedOr(b.request.Filter.IncludeLabels, settings.IncludeLabels)
	in.ExcludeLabels = typedOr(b.request.Filter.ExcludeLabels, settings.ExcludeLabels)
	return nil
}

func typedOr(typed, configured []string) []string {
	if typed == nil {
		return configured
	}
	return typed
}

func (b *builder) filterByPath(context.Context) error {
	area := b.sources.area
	if area.IsAll() {
		return nil
	}
	touching, err := b.Landed.Touching(area.Include, area.Exclude)
	if err != nil {
		return err
	}
	kept := map[changelog.Ref]bool{}
	for _, commit := range touching {
		kept[commit.Ref()] = true
	}
	isOutside, err := b.Landed.PicksOutside(area.Include, area.Exclude)
	if err != nil {
		return err
	}
	merges := b.Parts.Input.Merges
	for i, merge := range merges {
		isNamedHere := slices.ContainsFunc(merge.Fragments, func(f changelog.Fragment) bool { return f.IsForComponent })
		// A batch of cherry-picks that touches the area counts for each of its picks, except one whose original lies outside.
		refs := []changelog.Ref{{PR: merge.Number}, {Commit: merge.Commit}, {PR: merge.CarriedBy}}
		isInside := slices.ContainsFunc(refs, func(ref changelog.Ref) bool { return kept[ref] })
		merges[i].Filtered = !isNamedHere && (!isInside || merge.CarriedBy != 0 && isOutside[merge.Ref()])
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
		landed, err := b.sources.finder.Changes(ctx, versions.Range{From: from, To: patch.Commit})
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
	diff, err := b.sources.gates.Diff(b.Range)
	if err != nil {
		return err
	}
	if err := b.sources.gates.Credit(&diff, b.Landed); err != nil {
		return err
	}
	b.GateDiff = diff
	b.Parts.Gates = diff.Changes
	b.Parts.GateVersion, err = b.Range.Building(diff.New)
	return err
}
