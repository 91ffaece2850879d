// Package edit changes a note, and saves the change as a map.
package edit

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

// Request is a change to one pull request's note.
type Request struct {
	Number int
	Pulls  pulls.Options
	// Maps are the folders of edits, and Release the version that the config's folder may depend on.
	Maps    []string
	Release string
	// Fields are the changes. With none, the note is opened in Editor.
	Fields maps.Fields
	Editor Editor
}

// Note changes a note.
func Note(ctx context.Context, p *project.Project, r Request) error {
	if r.Fields.Kinds != nil {
		warnOfUnknownKinds(p, *r.Fields.Kinds)
	}
	folders, err := maps.OpenToEdit(p, r.Maps, cmp.Or(r.Release, p.Config.Release))
	if err != nil {
		return err
	}
	pr, parts, err := read(ctx, p, r)
	if r.Fields == (maps.Fields{}) {
		if err != nil {
			return err
		}
		return r.Editor.Edit(p.Log, folders, pr, parts.WithEdits(maps.Edits(folders.Maps)).Release().Notes)
	}
	// The change is complete by itself, so it is saved even when GitHub is out of reach.
	if errors.Is(err, github.ErrNoSuchPull) || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	if err != nil {
		p.Log.Warnf("the map will not record the author's note: %w", err)
	}
	pr.Number = r.Number
	return folders.Save(pr, r.Fields)
}

func read(ctx context.Context, p *project.Project, r Request) (changelog.PullRequest, release.Parts, error) {
	finder, err := pulls.Open(p, r.Pulls)
	if err != nil {
		return changelog.PullRequest{}, release.Parts{}, err
	}
	return release.ReadSingle(ctx, p, finder, r.Number)
}

func warnOfUnknownKinds(p *project.Project, kinds []string) {
	known := p.Config.Kinds()
	for _, kind := range kinds {
		if !slices.Contains(known, kind) {
			p.Log.Warnf("%q is not a known kind, so it gets a section of its own%s", kind, spelling.Hint(kind, known))
		}
	}
}
