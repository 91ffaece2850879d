package release

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/release/file"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Preview returns the Markdown that one pull request's release adds to a
// changelog. The project's template is read from files. It was written for whole
// releases, so a fault in it is only a warning.
func Preview(p *project.Project, files fs.FS, single changelog.Release) (string, error) {
	if p.Config.Changelog.Template != "" {
		entry, err := previewInTemplate(p, files, single)
		if err == nil {
			return entry, nil
		}
		p.Log.Warnf("showing the entry as the built-in template would: %w", err)
	}
	text, err := render.Markdown(single, Layout(p))
	return string(file.WithoutTitle(text)), err
}

// previewInTemplate leaves out what the template prints for any release, such as its title.
func previewInTemplate(p *project.Project, files fs.FS, single changelog.Release) (string, error) {
	name := p.Config.Changelog.Template
	template, err := textfile.ReadFS(files, name)
	if err != nil {
		return "", err
	}
	renderer := Renderer{layout: Layout(p), templateName: name, template: string(textfile.LF(template))}
	single.Notes = withStandInCommit(single.Notes)
	with, err := renderer.markdown(single)
	if err != nil {
		return "", err
	}
	single.Notes, single.Gates = nil, nil
	without, err := renderer.markdown(single)
	if err != nil {
		return "", err
	}
	return addedLines(string(without), string(with)), nil
}

// withStandInCommit gives the notes of a pull request that is not merged a hash of zeros, for a template that prints one.
func withStandInCommit(notes []changelog.Note) []changelog.Note {
	const length = 40
	notes = slices.Clone(notes)
	for i, note := range notes {
		if note.PR != 0 {
			notes[i].Commit = cmp.Or(note.Commit, strings.Repeat("0", length))
		}
	}
	return notes
}

func addedLines(before, after string) string {
	var added []string
	for _, edit := range udiff.Lines(before, after) {
		if lines := strings.Trim(edit.New, "\n"); lines != "" {
			added = append(added, lines+"\n")
		}
	}
	return strings.Join(added, "\n")
}
