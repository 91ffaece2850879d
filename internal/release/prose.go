package release

import (
	"context"
	"strings"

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
	// isPast leaves out the files that name no release, which are about the newest.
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
