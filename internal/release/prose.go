package release

import (
	"context"
	"strings"

	"github.com/gatelog/gatelog/internal/htmlpage"
	"github.com/gatelog/gatelog/internal/runlog"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// The files of prose, in a folder of maps.
const (
	HighlightsFile  = "highlights.md"
	KnownIssuesFile = "known-issues.md"
)

// Prose names the files of the sections that people write. For one that is
// not named, the folders of maps are searched.
type Prose struct {
	Highlights, KnownIssues string
	// isPast is set for an older release. A highlights.md outside any release's folder is for the newest, and is then left out.
	isPast bool
}

func (b *builder) addProse(context.Context) (err error) {
	files := b.request.Prose
	if files == nil {
		return nil
	}
	b.Parts.Highlights, err = b.readProse(files.Highlights, HighlightsFile)
	if err != nil {
		return err
	}
	b.Parts.KnownIssues, err = b.readProse(files.KnownIssues, KnownIssuesFile)
	return err
}

func (b *builder) readProse(named, usual string) (string, error) {
	var text []byte
	var err error
	switch {
	case named != "":
		text, err = textfile.Read(named)
	case b.request.Prose.isPast && !b.Folders.DependOnRelease:
		text, err = b.Folders.Prose(usual, b.Range.Version)
	default:
		text, err = b.Folders.Prose(usual, b.Range.Version, "")
	}
	return strings.TrimSpace(string(textfile.LF(text))), err
}

// warnOfProse names what the HTML page cannot hold of a section that people wrote.
func warnOfProse(log runlog.Log, section, markdown string) {
	prose := htmlpage.ReadProse(markdown)
	for _, element := range prose.Dropped {
		log.Warnf("the page leaves out <%s> in the %s; link to its content instead, or put the tag in backticks", element, section)
	}
	for _, address := range prose.Images {
		if !strings.HasPrefix(address, "data:") {
			log.Warnf("the image %s in the %s is not part of the page; publish it where the page can load it, or readers get a link", address, section)
		}
	}
}
