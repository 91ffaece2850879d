package file

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/stencil"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Listed is a release that a changelog has.
type Listed struct {
	// Name is as its heading writes it. Names has any other version there too, as in "v1.65.0/v0.159.0".
	Name  string
	Names []string
	// Title is the lines of its heading, Anchor the one above them if it is that, and Body all below.
	Title, Anchor, Body string
	Level               int
	// Date is the day that its heading gives, or zero.
	Date time.Time
}

// Releases returns those of a changelog, in its order.
func Releases(file []byte) []Listed {
	d := parse(file)
	var releases []Listed
	for _, h := range d.releases {
		releases = append(releases, d.listed(h, d.section(h).stored().Body))
	}
	return releases
}

// Model is a release that later ones may be made like.
type Model struct {
	Listed
	// IsTitleReusable is set if the heading says nothing of the release but its version, the one before it and its date.
	IsTitleReusable bool
}

// Models is Releases for a file at a path. One that is named after a release holds just that, with a title or without.
func Models(path string, file []byte) []Model {
	d := parse(file)
	if own, isNamed := parseName(strings.TrimSuffix(filepath.Base(path), ".md")); isNamed && !own.short {
		return []Model{d.onlyModel(own)}
	}
	titles := d.releases
	var forms []headingForm
	uses := map[stencil.Stencil]int{}
	for i, h := range titles {
		forms = append(forms, d.formOf(h))
		uses[forms[i].text]++
	}
	var models []Model
	for i, h := range titles {
		isShared := uses[forms[i].text] > 1
		models = append(models, Model{Listed: d.listed(h, d.section(h).stored().Body), IsTitleReusable: forms[i].isReusable(isShared)})
	}
	return models
}

func (d *document) onlyModel(own name) Model {
	isOwn := func(h heading) bool { return h.leads && h.names[0].version.Equal(own.version) }
	at := slices.IndexFunc(d.releases, isOwn)
	if at < 0 {
		return Model{Listed: Listed{Name: own.written, Names: []string{own.written, tagname.Written(own.version)}, Body: d.text(0, len(d.lines))}}
	}
	title := d.releases[at]
	listed := d.listed(title, d.text(title.end, len(d.lines)))
	listed.Names = append(listed.Names, own.written)
	return Model{Listed: listed, IsTitleReusable: d.formOf(title).isReusable(false)}
}

func (d *document) listed(h heading, body string) Listed {
	listed := Listed{Name: h.names[0].written, Title: d.text(h.line, h.end), Body: body, Level: h.level, Date: stencil.DateIn(h.text)}
	for _, n := range h.names {
		listed.Names = append(listed.Names, n.written)
	}
	if h.line > 0 && isAnchor(d.lines[h.line-1]) {
		listed.Anchor = d.lines[h.line-1]
	}
	return listed
}

// Head returns what a changelog has above its first release. It is empty if there is none, or if that is a table of contents.
func Head(file []byte) string {
	d := parse(file)
	if len(d.releases) == 0 || d.findMarker(beginTOC, 0) >= 0 {
		return ""
	}
	return d.text(0, d.releases[0].line)
}

// Dropped returns the releases that one text has and another lacks.
func Dropped(before, after []byte) []string {
	kept := parse(after)
	var dropped []string
	for _, old := range parse(before).releases {
		if _, found := kept.findTitle(old.names[0], false); !found {
			dropped = append(dropped, old.names[0].written)
		}
	}
	return dropped
}

// Title returns the first heading or table of contents above a changelog's releases, or "".
func Title(file []byte) string {
	d := parse(file)
	if d.findMarker(beginTOC, 0) >= 0 {
		return beginTOC
	}
	if len(d.headings) == 0 || d.headings[0].role == starts {
		return ""
	}
	return strings.ToLower(d.headings[0].text)
}

// NewestStamped returns the name of the highest release that has a stamp, or "".
func NewestStamped(file []byte) string {
	var newest name
	for _, listed := range Releases(file) {
		n, _ := parseName(listed.Name) // it was read as one
		if merge.ReadStamp(listed.Body).Exists() && (newest.version == nil || tagname.Compare(n.version, newest.version) > 0) {
			newest = n
		}
	}
	return newest.written
}
