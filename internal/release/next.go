package release

import (
	"context"
	"errors"
	"slices"

	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/versions"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// chooseVersion settles the next version, and reads again what depends on it.
func (b *builder) chooseVersion(ctx context.Context) error {
	if b.Range.Next == nil {
		return nil
	}
	b.Choice = b.Range.Next.Choose(b.countChanges())
	if b.request.SkipGates {
		b.Choice.Reason += " (gates were not read)"
	}
	if b.Range.From == b.Range.To {
		b.project.Log.Warnf("nothing has landed since %s", b.Range.Previous)
	}
	if b.Choice.Version == b.Range.Version {
		return nil
	}
	b.Range.Version = b.Choice.Version
	b.Parts.Version = b.Choice.Version
	if b.Folders.DependOnRelease {
		if err := b.openMaps(ctx); err != nil {
			return err
		}
	}
	return run(ctx, b.addProse, b.addDownloads, b.addGates)
}

func (b *builder) countChanges() versions.Changes {
	isMinor := func(kind string) bool { return slices.Contains(b.project.Config.Next.MinorKinds, kind) }
	changes := versions.Changes{Gates: len(b.Parts.Gates)}
	for _, note := range b.Parts.Release().Notes {
		// A fragment's own tool may have said how its kind moves the version.
		if note.VersionStep == "major" {
			changes.Major++
		}
		if note.ActionRequired && note.VersionStep == "" {
			changes.Urgent++
		}
		if note.VersionStep == "minor" || note.VersionStep == "" && slices.ContainsFunc(note.Kinds, isMinor) {
			changes.Features++
		}
	}
	return changes
}

// Name returns the range of a release, and logs nothing. It builds the release only if the changes choose its version.
func Name(ctx context.Context, p *project.Project, r Request) (versions.Range, error) {
	span, err := p.Quiet().Range(r.Query())
	if err != nil || span.Next == nil {
		return span, err
	}
	if r.Pulls.File == "-" {
		return versions.Range{}, errors.New("choosing the next version would use up standard input; save the pull requests in a file")
	}
	r.SkipDependencies = true
	result, err := Build(ctx, p.Quiet(), r)
	if err != nil {
		return versions.Range{}, err
	}
	return result.Range, nil
}

// NextRequest asks for the version that the changes call for.
type NextRequest struct {
	Request
	// Stage, such as "rc", asks for the next pre-release of that version.
	Stage string
}

// NextVersion is the answer.
type NextVersion struct {
	versions.Choice
	Previous string
	Notes    int
	// IsNeeded is set if there is a note or a gate change that is not out yet. For a pre-release, the one before it counts as out.
	IsNeeded bool
}

// Next returns the version that the changes call for.
func Next(ctx context.Context, p *project.Project, r NextRequest) (NextVersion, error) {
	r.Version = tagname.Next
	r.SkipDependencies = true
	b := builder{project: p, request: r.Request, sources: &sources{project: p}}
	result, err := b.buildAlone(ctx)
	if err != nil {
		return NextVersion{}, err
	}
	next := NextVersion{Choice: result.Choice, Previous: result.Previous, Notes: len(result.Notes), IsNeeded: result.hasNews()}
	if r.Stage == "" {
		return next, nil
	}
	pre, err := result.Range.Next.Prerelease(next.Version, r.Stage)
	next.Version = pre.Name
	if err != nil {
		return NextVersion{}, err
	}
	p.Log.Infof("its next pre-release is %s", pre.Name)
	if pre.Previous == "" {
		return next, nil
	}
	r.Range, r.Version = "refs/tags/"+pre.Previous+".."+result.Range.To, pre.Name
	r.NotesFrom = result.Parts.Conventions.From
	since := builder{project: p.Quiet(), request: r.Request, sources: b.sources}
	result, err = since.build(ctx)
	if err != nil {
		return NextVersion{}, err
	}
	next.IsNeeded = result.hasNews()
	return next, nil
}

func (r *Result) hasNews() bool { return len(r.Notes) > 0 || len(r.Gates) > 0 }
