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
type Prose struct{ Highlights, KnownIssues string }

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
	if named != "" {
		text, err = textfile.Read(named)
	} else {
		text, err = b.Folders.Prose(b.Range.Version, usual)
	}
	return strings.TrimSpace(string(textfile.LF(text))), err
}
