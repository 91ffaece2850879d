package review

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/edit"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/notes/maps"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/text/english"
)

// Request names the notes to review.
type Request struct {
	release.Request
	// SIG, if set, limits the review to that SIG's notes.
	SIG    string
	Editor edit.Editor
}

// Session is one sitting. Each answer is saved at once.
type Session struct {
	// Pending are the pull requests whose notes are new, or have changed since their last review.
	Pending []Item

	project *project.Project
	request Request
	built   *release.Result
	folders *maps.Folders
	// written are the notes with no edits, and published those with the edits so far.
	written, published []changelog.Note
	findings           []lint.Finding
}

// Item is a pull request, or a commit of none, that awaits review.
type Item struct {
	changelog.Merge
	// last is nil if it was never reviewed.
	last *Record
}

// Start builds the release, and finds what awaits review.
func Start(ctx context.Context, p *project.Project, r Request) (*Session, error) {
	r.Editing = true
	r.SkipDependencies = true
	built, err := release.Build(ctx, p, r.Request)
	if err != nil {
		return nil, err
	}
	s := &Session{
		project:   p,
		request:   r,
		built:     built,
		folders:   built.Folders,
		written:   built.Parts.WithEdits(nil).Release().Notes,
		published: built.Notes,
		findings:  built.Lint(p),
	}
	p.Folder.WarnIfSparse(p.Log, filepath.Join(built.Folders.Dir, folder))
	p.Folder.WarnIfSparse(p.Log, krelFolder(built.Folders.Dir))
	return s, s.findPending()
}

func (s *Session) findPending() error {
	sig, _ := label.Cut(s.request.SIG, s.project.Config.Notes.Labels.SIG)
	wanted := map[changelog.Ref]bool{}
	for _, note := range s.published {
		if sig == "" || slices.Contains(note.SIGs, sig) {
			wanted[note.Ref()] = true
		}
	}
	inKrel, err := readKrelSessions(s.folders.Dir)
	if err != nil {
		return err
	}
	adopted := 0
	// Commits of no pull request have the number zero, and so come first.
	byNumber := func(a, b changelog.Merge) int { return a.Number - b.Number }
	for _, merge := range slices.SortedStableFunc(slices.Values(s.built.Parts.Input.Merges), byNumber) {
		if !wanted[merge.Ref()] {
			continue
		}
		last, err := Load(s.folders.Dir, merge.Ref())
		if err != nil {
			return err
		}
		item := Item{Merge: merge, last: last}
		switch {
		case last == nil && inKrel[merge.Number] && !s.hasStaleMap(item):
			// With a record of its own, a later change to the note is seen.
			if err := s.record(merge.Ref()).Save(s.folders.Dir); err != nil {
				return err
			}
			adopted++
		case last == nil, !last.Same(s.record(merge.Ref())):
			s.Pending = append(s.Pending, item)
		}
	}
	if adopted > 0 {
		s.project.Log.Infof("took over the reviews of %s from krel's sessions", english.Count(adopted, "pull request"))
	}
	return nil
}

func (s *Session) hasStaleMap(item Item) bool {
	return slices.ContainsFunc(s.Findings(item), func(f lint.Finding) bool { return f.Rule == "stale-map" })
}

func (s *Session) record(ref changelog.Ref) Record { return NewRecord(ref, s.written, s.published) }

// Show returns an item's notes, and a diff against what the reviewer should compare them with.
func (s *Session) Show(item Item) (notes, diff string) {
	now := s.record(item.Ref())
	written := Describe(now.Written)
	published := Describe(now.Published)
	switch {
	case item.last == nil:
		return published, udiff.Unified("as written", "as edited", written, published)
	case Describe(item.last.Written) != written:
		return published, udiff.Unified("as written at the last review", "as written now", Describe(item.last.Written), written)
	}
	return published, udiff.Unified("at the last review", "now", Describe(item.last.Published), published)
}

// Findings returns what the note rules say of an item.
func (s *Session) Findings(item Item) []lint.Finding {
	return slices.DeleteFunc(slices.Clone(s.findings), func(f lint.Finding) bool {
		if f.PR == nil {
			return !strings.HasPrefix(f.Message, "commit "+item.Ref().String())
		}
		return *f.PR != item.Number
	})
}

// Accept records that an item's notes are right as they are.
func (s *Session) Accept(item Item) error {
	// The reviewer has seen the author's change, so the map is no longer stale.
	if s.hasStaleMap(item) {
		if err := s.folders.Save(item.Merge, maps.Fields{}); err != nil {
			return err
		}
	}
	return s.record(item.Ref()).Save(s.folders.Dir)
}

// Drop takes an item's notes out of the release.
func (s *Session) Drop(item Item) error {
	if err := s.folders.Save(item.Merge, maps.Fields{DoNotPublish: new(true)}); err != nil {
		return err
	}
	return s.recordEdit(item)
}

// Edit opens an item's notes in the editor. If it fails, the item can be answered again.
func (s *Session) Edit(item Item) error {
	notes := slices.DeleteFunc(slices.Clone(s.published), func(n changelog.Note) bool { return n.Ref() != item.Ref() })
	if err := s.request.Editor.Edit(s.project, s.folders, item.Merge, notes); err != nil {
		return err
	}
	return s.recordEdit(item)
}

// recordEdit reads the maps again, and records the notes that they now give.
func (s *Session) recordEdit(item Item) error {
	folders, err := maps.Open(s.project.ForMaps(), s.request.Maps, s.built.Version)
	if err != nil {
		return err
	}
	s.folders = folders
	s.published = s.built.Parts.WithEdits(folders.Edits()).Release().Notes
	return s.record(item.Ref()).Save(folders.Dir)
}
