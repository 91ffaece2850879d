package render

import (
	"cmp"
	"path"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/htmlpage"
)

type htmlPage struct {
	Page
	htmlpage.Head
	Project string
	Filters []htmlpage.Filter
	// NoteCount counts the entries, each once.
	NoteCount int
	// ActionCount counts all that "Action required" shows, and ActionGates the gate changes among that.
	ActionCount, ActionGates int
	UrgentNotes              []htmlNote
	NoteSections             []htmlSection
	GateGroups               []htmlSection
	Axis                     htmlpage.Axis
	// ReleaseColumn is that of the release on the axis, or 0.
	ReleaseColumn int
	People        []htmlPerson
}

// htmlSection has notes, subsections or gates.
type htmlSection struct {
	ID, Title   string
	Notes       []htmlNote
	Subsections []htmlSection
	Gates       []htmlGate
}

type htmlPerson struct {
	Link  htmlpage.Link
	First bool
}

// htmlBuilder makes the parts of a page in their order, so that an anchor is on the first mention of a note.
type htmlBuilder struct {
	Options
	page    Page
	anchors htmlpage.Anchors
	// listed holds the anchor of each entry so far, by its Markdown. notes are those entries.
	listed map[string]string
	notes  []htmlNote
}

// fixedIDs are those that the template and the script use.
func fixedIDs() htmlpage.Anchors {
	anchors := htmlpage.Anchors{}
	const ids = "content count covers toggle notice filtered exact nothing urgent security known-issues highlights gates dependencies contributors downloads"
	for id := range strings.FieldsSeq(ids) {
		anchors.Take(id)
	}
	return anchors
}

// HTML renders a release as one page with search and filters. It needs no
// other file, but for any images in the highlights and the known issues.
func HTML(release changelog.Release, o Options) ([]byte, error) {
	o, err := o.complete()
	if err != nil {
		return nil, err
	}
	b := htmlBuilder{Options: o, page: NewPage(release, o), anchors: fixedIDs(), listed: map[string]string{}}
	page := htmlPage{Page: b.page, Project: o.Project, Filters: o.filters(release), People: o.htmlPeople(release.Contributors)}
	if o.RepositoryURL != "" {
		page.Project = cmp.Or(o.Project, path.Base(o.RepositoryURL))
	}
	page.Title = strings.TrimSpace(page.Project + " " + page.Version + " changelog")
	page.HasImages = htmlpage.ReadProse(release.Highlights).Images != nil || htmlpage.ReadProse(release.KnownIssues).Images != nil
	page.UrgentNotes = b.htmlNotes(b.page.Urgent)
	page.NoteSections = b.noteSections()
	page.NoteCount = len(b.notes)
	timeline := newTimeline(b.page.Release)
	page.Axis, page.ReleaseColumn = timeline.axis, timeline.releaseColumn()
	page.GateGroups = b.gateGroups(timeline)
	for _, change := range release.Gates {
		if needsAction(change.Change) {
			page.ActionGates++
		}
	}
	page.ActionCount = len(page.Urgent) + len(release.CVEs) + page.ActionGates
	if release.KnownIssues != "" {
		page.ActionCount++
	}
	return htmlpage.Render("changelog.html.tmpl", page)
}

func (o Options) htmlPeople(contributors []changelog.Contributor) []htmlPerson {
	var people []htmlPerson
	for _, c := range contributors {
		profile := htmlpage.Link{Label: "@" + c.Login, URL: o.authorURL(changelog.Note{Author: c.Login})}
		people = append(people, htmlPerson{Link: profile, First: c.First})
	}
	return people
}
