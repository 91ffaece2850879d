package release

import (
	"cmp"
	"errors"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/project"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrNoAddress is the warning that links were asked for, and cannot be made.
var ErrNoAddress = errors.New("no remote says where links lead")

// Style is the user's choice of how a release looks. What is left out comes from the config.
type Style struct {
	GroupBy string
	Links   *bool
	// Template is the file of a Markdown template.
	Template string
}

// Layout returns the config's options for rendering.
func Layout(p *project.Project) render.Options {
	return render.Options{
		Conventions:   p.Config.Notes,
		GroupBy:       p.Config.Changelog.GroupBy,
		Links:         p.Config.Changelog.Links,
		RepositoryURL: p.Home().WebURL(),
		Heading:       p.Config.Changelog.Heading,
	}
}

// Renderer writes releases in one style.
type Renderer struct {
	layout render.Options
	// templateName is empty for the built-in template.
	templateName, template string
}

// NewRenderer reads the template, if there is one. format is what it will mostly be asked for.
func NewRenderer(p *project.Project, style Style, format string) (Renderer, error) {
	r := Renderer{layout: Layout(p), templateName: cmp.Or(style.Template, p.Config.Changelog.Template)}
	r.layout.GroupBy = cmp.Or(style.GroupBy, r.layout.GroupBy)
	switch {
	case style.Links != nil:
		r.layout.Links = *style.Links
	case format == "relnotes":
		r.layout.Links = true // relnotes.k8s.io shows the Markdown as it is
	}
	if format == "html" {
		r.layout.Project = p.Title()
	}
	if r.layout.Links && r.layout.RepositoryURL == "" {
		p.Log.Warn(ErrNoAddress)
	}
	if r.templateName == "" {
		return r, nil
	}
	read := p.Folder.ReadFile // the config's path starts at the root
	if style.Template != "" {
		read = textfile.Read
	}
	text, err := read(r.templateName)
	r.template = string(textfile.LF(text))
	return r, err
}

// under returns the renderer with a release's own conventions, to which .github/release.yml may have added sections.
func (r Renderer) under(conventions changelog.Conventions) Renderer {
	r.layout.Conventions = conventions
	return r
}

func (r Renderer) markdown(release changelog.Release) ([]byte, error) {
	text, _, err := render.Trace(r.templateName, r.template, release, r.layout)
	return text, err
}

func (r Renderer) render(release changelog.Release, format string) ([]byte, error) {
	switch format {
	case "json":
		return render.JSON(release)
	case "relnotes":
		return render.RelNotes(release, r.layout)
	case "html":
		return render.HTML(release, r.layout)
	}
	return r.markdown(release)
}

// warnOfUnprinted warns if the run was given highlights or the like, and the project's template does not print them.
func (r Renderer) warnOfUnprinted(log runlog.Log, release changelog.Release) {
	for _, input := range []struct {
		isGiven      bool
		words, field string
	}{
		{release.Highlights != "", "highlights", ".Highlights"},
		{release.KnownIssues != "", "known issues", ".KnownIssues"},
		{len(release.CVEs) > 0, "security notes", ".CVEs"},
		{len(release.Downloads) > 0, "downloads", ".Downloads"},
	} {
		if input.isGiven && r.templateName != "" && !strings.Contains(r.template, input.field) {
			log.Warnf("the release has %s, and %s does not print them; add %s to it", input.words, r.templateName, input.field)
		}
	}
}

// warnOfUnprintedUrgent is for a template that prints .Sections and forgets .Urgent, whose notes are in no section.
func (r Renderer) warnOfUnprintedUrgent(log runlog.Log, release changelog.Release) {
	if r.templateName == "" {
		return
	}
	_, spans, _ := render.Trace(r.templateName, r.template, release, r.layout) // rendering reports any error
	isPrinted := map[changelog.Ref]bool{}
	for _, span := range spans {
		for _, note := range span.Notes {
			isPrinted[note.Ref()] = true
		}
	}
	for _, note := range release.Notes {
		if note.ActionRequired && !isPrinted[note.Ref()] {
			log.Warnf("%s requires action, and %s does not print it; add a loop over .Urgent to it", note.Ref(), r.templateName)
		}
	}
}
