package release

import (
	"fmt"
	"slices"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
)

// Section renders a release for the changelog at path.
func (r Renderer) Section(p *project.Project, path string, parts Parts) (section file.Release, err error) {
	r = r.under(parts.Conventions)
	section = inFile(p, path, parts.Version)
	section.Earlier = func() ([]byte, error) { return r.earlier(parts) }
	section.Markdown, err = r.markdown(parts.Release())
	if err == nil && r.templateName == "" && p.Config.Changelog.Heading != "" && !section.IsTitled() {
		const advice = "start changelog.heading with {version}, or with a word and a space before it"
		return section, fmt.Errorf("%s could not be found again in %s under the heading %q; %s", parts.Version, path, r.layout.Heading, advice)
	}
	return section, err
}

// earlier renders, under every grouping, all that a run with other edits, filters or
// flags could have written. What is not in it was written by a person.
func (r Renderer) earlier(parts Parts) ([]byte, error) {
	// A section with no stamp is older than folding, and than notes from anywhere but blocks.
	parts.Conventions.From = nil
	parts.Conventions.Fold = false
	r = r.under(parts.Conventions)
	release := parts.Release()
	release.Notes = everyNote(parts)
	text, err := r.markdown(release)
	if err != nil {
		return nil, err
	}
	for _, groupBy := range []string{"kind", "sig", "area"} {
		layout := r.layout
		layout.GroupBy = groupBy
		more, err := render.Markdown(release, layout)
		if err != nil {
			return nil, err
		}
		text = slices.Concat(text, []byte("\n"), more)
	}
	// A section's last entry may have moved to another since.
	headings := parts.Conventions.Headings
	titles := []string{headings.Urgent, headings.UrgentWarning, headings.Uncategorized}
	for _, section := range parts.Conventions.Sections {
		titles = append(titles, section.Title)
	}
	for _, title := range titles {
		text = fmt.Appendf(text, "\n### %s\n", title)
	}
	return text, nil
}

// everyNote returns the notes with and without their edits, and those that a filter, a revert or a backport left out.
func everyNote(parts Parts) []changelog.Note {
	edited := parts.Release()
	authored := parts.WithEdits(nil).Release()
	omitted := map[changelog.Ref]bool{}
	for _, omission := range authored.Omitted {
		omitted[omission.Ref()] = true
	}
	notes := slices.Concat(edited.Notes, authored.Notes)
	for _, merge := range parts.Input.Merges {
		if !omitted[merge.Ref()] {
			continue
		}
		var originals []changelog.PullRequest
		if merge.BackportOf() != nil {
			originals = parts.Input.Originals
		}
		alone := Single(changelog.Merge{PullRequest: merge.PullRequest, Commit: merge.Commit}, originals, parts.Conventions)
		notes = append(notes, alone.Release().Notes...)
		notes = append(notes, alone.WithEdits(parts.Input.Edits).Release().Notes...)
	}
	return notes
}
