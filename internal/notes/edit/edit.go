// Package edit changes a note, and saves the change as a map.
package edit

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/github"
	"github.com/gatelog/gatelog/internal/notes/fragments"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

// Request is a change to the note of one pull request, or of a commit.
type Request struct {
	changelog.Ref
	Pulls pulls.Options
	// NotesFrom, if set, replaces the config's.
	NotesFrom []string
	// Maps are the folders of edits, and Release the version that the config's folder may depend on.
	Maps    []string
	Release string
	// Fields are the changes. With none, the note is opened in Editor.
	Fields maps.Fields
	Editor Editor
}

// Note changes a note.
func Note(ctx context.Context, p *project.Project, r Request) error {
	version, err := r.version(ctx, p)
	if err != nil {
		return err
	}
	folders, err := maps.OpenToEdit(p.ForMaps(), r.Maps, version)
	if err != nil {
		return err
	}
	merge, parts, err := read(ctx, p, r)
	var notes []changelog.Note
	if err == nil {
		notes = currentNotes(ctx, p, r, parts.WithEdits(folders.Edits()))
	}
	if r.Fields == (maps.Fields{}) {
		if err != nil {
			return err
		}
		return r.Editor.Edit(p, folders, merge, notes)
	}
	// The change is complete by itself, so it is saved even when GitHub is out of reach.
	if errors.Is(err, github.ErrNoSuchPull) || ctx.Err() != nil || err != nil && r.PR == 0 {
		return cmp.Or(err, ctx.Err())
	}
	if err != nil {
		p.Log.Warnf("the map will not record the author's note, and any text in it stands for all of their notes: %w", err)
	}
	merge.Number = r.PR
	return save(p, folders, merge, keepOthers(p.Log, r.Fields, notes))
}

// keepOthers turns some fields into entries, where saving them as they are would lose one of several notes.
// A text then replaces the first note that is not urgent.
func keepOthers(log runlog.Log, f maps.Fields, notes []changelog.Note) maps.Fields {
	notes = slices.DeleteFunc(slices.Clone(notes), func(n changelog.Note) bool { return n.Developer && n.From == "" })
	isDropped := f.DoNotPublish != nil && *f.DoNotPublish
	// Saving records the description, after which the map would hide a note that has become urgent since.
	wouldHide := slices.ContainsFunc(notes, func(n changelog.Note) bool { return n.SinceEdit })
	if isDropped || f.Entries != nil || !wouldHide && (f.Text == nil || len(notes) < 2) {
		return f
	}
	if f.Text != nil {
		at := max(0, slices.IndexFunc(notes, func(n changelog.Note) bool { return !n.ActionRequired }))
		log.Infof("of its %s, the text replaces %q", english.Count(len(notes), "note"), notes[at].Text)
		notes[at].Text, notes[at].Verbatim = *f.Text, false
	}
	var entries []maps.Fields
	for _, note := range notes {
		entry := maps.Fields{Text: &note.Text}
		if note.Verbatim {
			entry.Verbatim = new(true)
		}
		if f.ActionRequired == nil && note.ActionRequired {
			entry.ActionRequired = new(true)
		}
		if f.Kinds == nil && !slices.Equal(note.Kinds, notes[0].Kinds) {
			entry.Kinds = &note.Kinds
		}
		if f.Scope == nil && note.Scope != notes[0].Scope {
			entry.Scope = &note.Scope
		}
		entries = append(entries, entry)
	}
	f.Text, f.Entries, f.DoNotPublish = nil, &entries, new(false)
	return f
}

// version returns the release's name as its changelog will have it, if the folder of the maps depends on that.
func (r Request) version(ctx context.Context, p *project.Project) (string, error) {
	named := cmp.Or(r.Release, p.Config.Release)
	if named == "" || p.Repo == nil || !maps.NeedRelease(p.ForMaps(), r.Maps) {
		return named, nil
	}
	span, err := release.Name(ctx, p, release.Request{Version: named, Pulls: r.Pulls, NotesFrom: r.NotesFrom, SkipGates: !p.Config.Changelog.Gates})
	return span.Version, err
}

func read(ctx context.Context, p *project.Project, r Request) (changelog.Merge, release.Parts, error) {
	if r.PR == 0 {
		r.Pulls = pulls.Options{From: pulls.FromCommits}
	}
	finder, err := pulls.Open(p.ForPulls(), r.Pulls)
	if err != nil {
		return changelog.Merge{}, release.Parts{}, err
	}
	return release.ReadSingle(ctx, finder, r.Ref, p.Config.Notes)
}

// currentNotes returns the notes of a release of one, from where the project keeps them.
// If history cannot tell where that is, it is in blocks.
func currentNotes(ctx context.Context, p *project.Project, r Request, parts release.Parts) []changelog.Note {
	merge := &parts.Input.Merges[0]
	if len(r.NotesFrom) > 0 {
		parts.Conventions.From = r.NotesFrom
	}
	if len(parts.Conventions.From) == 0 && !parts.Conventions.HasBlock(merge.PullRequest) && p.Repo != nil {
		_, guess, err := release.Recent(ctx, p, pulls.Options{From: pulls.FromCommits})
		// Commits do not show the blocks of descriptions.
		hasBlocks := guess.HasTemplate || slices.ContainsFunc(parts.Input.Originals, parts.Conventions.HasBlock)
		if err == nil && !hasBlocks {
			parts.Conventions.From = []string{guess.From}
		}
	}
	if parts.Conventions.Reads(changelog.FromFragments) && merge.Commit != "" {
		after := p.Repo.Tree(merge.Commit)
		merge.Fragments = fragments.In(after, p.Config).Between(p.Repo.Tree(merge.Commit+"^"), after)
	}
	return parts.Release().Notes
}

// save warns of a label that looks like a slip, and saves it all the same, since it may be new.
func save(p *project.Project, folders *maps.Folders, merge changelog.Merge, fields maps.Fields) error {
	kinds, sigs := fields.Labels()
	prefixes := p.Config.Notes.Labels
	knownKinds := slices.Concat(p.Config.Kinds(), label.Values(merge.Labels, prefixes.Kind))
	for _, kind := range label.Typed(kinds, prefixes.Kind) {
		if !slices.Contains(knownKinds, kind) {
			p.Log.Warnf("%q is not a known kind, so it gets a section of its own%s", kind, spelling.Hint(kind, knownKinds))
		}
	}
	knownSIGs := slices.Concat(p.Config.Known.SIGs, label.Values(merge.Labels, prefixes.SIG))
	for _, sig := range label.Typed(sigs, prefixes.SIG) {
		if !slices.Contains(knownSIGs, sig) {
			p.Log.Warnf("%q is not among known.sigs, and the entry will name it as it is%s", sig, spelling.Hint(sig, knownSIGs))
		}
	}
	return folders.Save(merge, fields)
}
