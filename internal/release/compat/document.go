// Package compat speaks the language of kubernetes/release's release-notes:
// its templates, its ways of finding a range, and its habits with files.
package compat

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// document has the fields that its templates use.
type document struct {
	CurrentRevision, PreviousRevision string
	NotesWithActionRequired           []string
	Notes                             []category
	FileDownloads                     *downloads
	ImageDownloads                    []changelog.Image
	CVEList                           []cve
}

type category struct {
	Kind        string
	NoteEntries []string
}

type downloads struct{ Source, Client, Server, Node []file }

type file struct{ Checksum, Name, URL string }

type cve struct {
	ID, Title, Description, TrackingIssue, CVSSVector, CVSSRating, CalcLink string
	CVSSScore                                                               float64
	LinkedPRs                                                               []int
}

// Template renders a release with what --go-template names: "go-template:FILE" or "go-template:inline:TEXT".
func Template(spec string, release changelog.Release, o render.Options) ([]byte, error) {
	name, ok := strings.CutPrefix(spec, "go-template:")
	if !ok {
		return nil, fmt.Errorf("--go-template must be go-template:default, go-template:FILE or go-template:inline:TEXT, not %q", spec)
	}
	text, inline := strings.CutPrefix(name, "inline:")
	if inline {
		name = "--go-template"
	} else if content, err := textfile.Read(name); err != nil {
		return nil, err
	} else {
		text = string(textfile.LF(content))
	}
	o.GroupBy = "kind"
	d, titles := newDocument(render.NewPage(release, o), release.Version, o.Conventions)
	parsed, err := template.New(name).Funcs(template.FuncMap{"prettyKind": func(kind string) string { return cmp.Or(titles[kind], kind) }}).Parse(text)
	if err != nil {
		return nil, err
	}
	var out strings.Builder
	err = parsed.Execute(&out, d)
	return []byte(inert.Log(strings.TrimSpace(out.String())) + "\n"), err
}

func newDocument(page render.Page, version string, conventions changelog.Conventions) (document, map[string]string) {
	texts := func(entries []render.Entry) (markdown []string) {
		for _, entry := range entries {
			markdown = append(markdown, entry.Markdown)
		}
		return markdown
	}
	d := document{CurrentRevision: version, PreviousRevision: page.Previous, NotesWithActionRequired: texts(page.Urgent), ImageDownloads: page.Images}
	titles := map[string]string{}
	for _, section := range page.Sections {
		// It names a section by its first kind, but the catch-all ones by their titles.
		kind := cmp.Or(section.Entries[0].Kind, section.Title)
		if i := slices.IndexFunc(conventions.Sections, func(s changelog.Section) bool { return s.Title == section.Title && len(s.Kinds) > 0 }); i >= 0 {
			if kind = conventions.Sections[i].Kinds[0]; kind == "cleanup" {
				kind = section.Title
			}
		}
		titles[kind], d.Notes = section.Title, append(d.Notes, category{Kind: kind, NoteEntries: texts(section.Entries)})
	}
	for _, c := range page.CVEs {
		d.CVEList = append(d.CVEList, cve{c.ID, c.Title, c.Description, c.Issue, c.Vector, c.Rating, c.Calculator, c.Score, c.PRs})
	}
	for _, group := range page.Downloads {
		d.FileDownloads = cmp.Or(d.FileDownloads, &downloads{})
		word, _, _ := strings.Cut(group.Title, " ")
		list := map[string]*[]file{"Source": &d.FileDownloads.Source, "Client": &d.FileDownloads.Client, "Server": &d.FileDownloads.Server, "Node": &d.FileDownloads.Node}[word]
		for _, f := range group.Files {
			if list != nil {
				*list = append(*list, file{Checksum: f.SHA512, Name: f.Name, URL: f.URL})
			}
		}
	}
	return d, titles
}

// MergeJSON adds to new notes those of an earlier run's file that are for
// other pull requests, as release-notes does.
func MergeJSON(old, current []byte, release changelog.Release) ([]byte, error) {
	if strings.TrimSpace(string(old)) == "" {
		return current, nil
	}
	notes := map[string]json.RawMessage{}
	if err := json.Unmarshal(old, &notes); err != nil || notes == nil {
		return nil, errors.New("the file holds something other than notes in JSON; move it away, or choose another --output")
	}
	for _, omission := range release.Omitted {
		delete(notes, strconv.Itoa(omission.PR))
	}
	if err := json.Unmarshal(current, &notes); err != nil {
		return nil, err
	}
	return inert.JSON(notes)
}
