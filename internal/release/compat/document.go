// Package compat imitates the release-notes tool of kubernetes/release: its
// templates, its ways of finding a range, and how it updates its output files.
package compat

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/template"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/changelog/render"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// document has the fields that templates written for release-notes use.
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

type downloads struct{ Source, Client, Server, Node []download }

// listFor returns the list for a group such as "Client Binaries", or nil if there is none.
func (d *downloads) listFor(title string) *[]download {
	firstWord, _, _ := strings.Cut(title, " ")
	switch firstWord {
	case "Source":
		return &d.Source
	case "Client":
		return &d.Client
	case "Server":
		return &d.Server
	case "Node":
		return &d.Node
	}
	return nil
}

type download struct{ Checksum, Name, URL string }

type cve struct {
	ID, Title, Description, TrackingIssue, CVSSVector, CVSSRating, CalcLink string
	CVSSScore                                                               float64
	LinkedPRs                                                               []int
}

// Template renders a release with the template that spec names: "go-template:FILE" or "go-template:inline:TEXT".
func Template(spec string, release changelog.Release, o render.Options) ([]byte, error) {
	name, text, err := readTemplate(spec)
	if err != nil {
		return nil, err
	}
	o.GroupBy = "kind"
	page := render.NewPage(release, o)
	notes, titles := categories(page.Sections, o.Conventions)
	prettyKind := func(kind string) string { return cmp.Or(titles[kind], kind) }
	parsed, err := template.New(name).Funcs(template.FuncMap{"prettyKind": prettyKind}).Parse(text)
	if err != nil {
		return nil, err
	}
	data := document{
		CurrentRevision:         inert.Plain(release.Version),
		PreviousRevision:        inert.Plain(release.Previous),
		NotesWithActionRequired: markdownOf(page.Urgent),
		Notes:                   notes,
		FileDownloads:           fileDownloads(release.Downloads),
		ImageDownloads:          release.Images,
		CVEList:                 cveList(release.CVEs),
	}
	var out strings.Builder
	if err := parsed.Execute(&out, data); err != nil {
		return nil, err
	}
	return []byte(inert.Log(strings.TrimSpace(out.String())) + "\n"), nil
}

// readTemplate returns the text of a template, and what errors should call it.
func readTemplate(spec string) (name, text string, err error) {
	source, ok := strings.CutPrefix(spec, "go-template:")
	if !ok {
		const forms = "go-template:default, go-template:FILE or go-template:inline:TEXT"
		return "", "", fmt.Errorf("the template must be %s, not %q", forms, spec)
	}
	if inline, ok := strings.CutPrefix(source, "inline:"); ok {
		return "the inline template", inline, nil
	}
	content, err := textfile.Read(source)
	if err != nil {
		return "", "", err
	}
	return source, string(textfile.LF(content)), nil
}

// categories converts the sections of a page. It also returns the title of each, by its kind.
func categories(sections []render.Section, conventions changelog.Conventions) (list []category, titles map[string]string) {
	titles = map[string]string{}
	for _, section := range sections {
		kind := kindOf(section, conventions)
		titles[kind] = section.Title
		list = append(list, category{Kind: kind, NoteEntries: markdownOf(section.Entries)})
	}
	return list, titles
}

// kindOf names a section as release-notes does: by its first kind. The two
// catch-all sections, for cleanups and for notes with no kind, go by their titles.
func kindOf(section render.Section, conventions changelog.Conventions) string {
	for _, configured := range conventions.Sections {
		if configured.Title != section.Title || len(configured.Kinds) == 0 {
			continue
		}
		if configured.Kinds[0] == "cleanup" {
			return section.Title
		}
		return configured.Kinds[0]
	}
	return cmp.Or(inert.Plain(section.Entries[0].Kind), section.Title)
}

func markdownOf(entries []render.Entry) []string {
	var markdown []string
	for _, entry := range entries {
		markdown = append(markdown, entry.Markdown)
	}
	return markdown
}

// fileDownloads returns nil if there are no downloads, which is what templates test for.
func fileDownloads(groups []changelog.DownloadGroup) *downloads {
	if len(groups) == 0 {
		return nil
	}
	all := &downloads{}
	for _, group := range groups {
		list := all.listFor(group.Title)
		if list == nil {
			continue
		}
		for _, f := range group.Files {
			*list = append(*list, download{Checksum: f.SHA512, Name: inert.Plain(f.Name), URL: f.URL})
		}
	}
	return all
}

func cveList(records []changelog.CVE) []cve {
	var list []cve
	for _, record := range records {
		list = append(list, cve{
			ID:            inert.Plain(record.ID),
			Title:         inert.Cell(record.Title),
			Description:   inert.Markdown(record.Description),
			TrackingIssue: inert.Cell(record.Issue),
			CVSSVector:    inert.Plain(record.Vector),
			CVSSRating:    inert.Plain(record.Rating),
			CalcLink:      inert.URL(record.Calculator),
			CVSSScore:     record.Score,
			LinkedPRs:     record.PRs,
		})
	}
	return list
}

// MergeJSON adds the current notes to the file of an earlier run, as release-notes
// does. An old note goes if its pull request now has another, or is omitted.
func MergeJSON(old, current []byte, release changelog.Release) ([]byte, error) {
	if strings.TrimSpace(string(old)) == "" {
		return current, nil
	}
	notes := map[string]json.RawMessage{}
	if err := json.Unmarshal(old, &notes); err != nil || notes == nil {
		return nil, errors.New("the file holds something other than notes in JSON; move it away, or write to another")
	}
	for _, omission := range release.Omitted {
		delete(notes, strconv.Itoa(omission.PR))
	}
	if err := json.Unmarshal(current, &notes); err != nil {
		return nil, err
	}
	return inert.JSON(notes)
}
