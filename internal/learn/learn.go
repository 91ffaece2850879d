// Package learn works out a project's form of changelog from the releases that it has published.
//
// It lines each published entry up with the change behind it, cuts out of the entry what that change
// explains, and lets what is left vote. Newer releases weigh more, since projects change their ways.
package learn

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/pulls"
)

// ErrNoChangelog means that the project has nothing to learn from.
var ErrNoChangelog = errors.New("the project has no changelog")

// Request says what to learn from.
type Request struct {
	Files fs.FS
	Pulls pulls.Options
	// HasGates has the template list the changes to gates.
	HasGates bool
}

// Form is what a config and a template need to give a project's changelog.
type Form struct {
	// Source is the file that has the newest release. File is the setting that names those of later ones.
	Source, File string
	// TagPrefix is that of the releases, if the config does not have it.
	TagPrefix string
	// From is where the notes come from.
	From string
	// Template is empty if the built-in one gives the form.
	Template string
	Grouping
	Exclusions
	Fold, Capitalize, Links, DependencyLinks, Contributors bool

	// component is empty for the whole repository.
	component string
	newest    *sample
	entry     entryForm
}

// ChangesTitles reports whether any setting for titles differs from its default.
func (f *Form) ChangesTitles() bool {
	return len(f.Meanings) > 0 || f.KeepsReleaseTitles || f.KeepsUpkeep || f.SkipUntyped || f.SkipCommits || f.SkipAuthors != nil
}

// Learn reads the changelog of the repository, or else that of a component. The project's config must say where notes seem to come from.
func Learn(ctx context.Context, p *project.Project, r Request) (*Form, error) {
	parts := []*project.Project{p}
	for _, name := range p.Config.ComponentNames() {
		parts = append(parts, p.WithComponent(name))
	}
	all, err := findSeries(parts, r.Files)
	if err != nil {
		return nil, err
	}
	var first error
	for _, s := range all {
		form, err := s.learn(ctx, s.owner, r)
		if err == nil {
			return form, nil
		}
		if first == nil {
			first = fmt.Errorf("learned nothing from %s: %w", s.name, err)
		}
	}
	if first == nil {
		return nil, ErrNoChangelog
	}
	return nil, first
}

func (s series) learn(ctx context.Context, p *project.Project, r Request) (*Form, error) {
	samples, from, err := readSamples(ctx, p, r.Pulls, s)
	if err != nil {
		return nil, err
	}
	alike := withCurrentEntries(samples)
	current := withCurrentHeadings(alike)
	// Titles stand in for blocks that the source does not show, and then tell only how entries are credited.
	hasNotes := current[0].from == from
	entry := learnEntry(examplesOf(alike), from, hasNotes)
	form := &Form{
		Source:     current[0].path,
		File:       s.setting(p),
		TagPrefix:  s.tagPrefix(p),
		From:       from,
		Fold:       entry.isBuiltIn && from == changelog.FromBlocks,
		Capitalize: entry.capitalizes,
		Links:      entry.isBuiltIn && entry.hasLinks,
		component:  p.Config.Selected.Name,
		newest:     current[0],
		entry:      entry,
	}
	if hasNotes && from == changelog.FromTitles {
		form.Exclusions = learnExclusions(alike, p.Config.Notes)
	}
	var older []published
	if len(current) == len(samples) {
		older = s.releases[len(samples):] // there is no sign that they had another form
	}
	form.Grouping = learnGrouping(current, older, form, p.Config.Notes, hasNotes)
	page := newPage(s, samples, current, form)
	form.Template = page.write(r.HasGates)
	return form, nil
}
