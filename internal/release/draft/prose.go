package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/release"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// compareProse returns the files of highlights and known issues, if people changed those.
func (d *draft) compareProse() ([]textfile.Change, error) {
	var files []textfile.Change
	kinds := []struct {
		part                  part
		heading, named, usual string
		text                  *string
	}{
		{highlights, "Highlights", d.request.Prose.Highlights, release.HighlightsFile, &d.parts.Highlights},
		{knownIssues, "Known Issues", d.request.Prose.KnownIssues, release.KnownIssuesFile, &d.parts.KnownIssues},
	}
	for _, kind := range kinds {
		have := proseOf(d.fresh, kind.part, kind.heading)
		want := d.wantedProse(kind.part, kind.heading, have)
		if slices.EqualFunc(have, want, func(a, b placed) bool { return a.Text == b.Text }) {
			continue
		}
		if kind.named == "" && d.parts.Version == "" {
			d.project.Log.Warnf("new prose is kept in a folder that is named after the release, and %w", release.ErrNoVersion)
			continue
		}
		text := d.join(want)
		path := cmp.Or(kind.named, d.result.Folders.ProsePath(d.parts.Version, kind.usual))
		change, err := textfile.Rewrite(path, func([]byte) ([]byte, error) { return []byte(text), nil })
		if err != nil {
			return nil, err
		}
		files = append(files, change)
		*kind.text = strings.TrimSpace(text)
		d.carried("%s: changed", kind.heading)
	}
	return files, nil
}

// proseOf returns the blocks of a part, less its heading.
func proseOf(blocks []placed, in part, heading string) []placed {
	return slices.DeleteFunc(slices.Clone(blocks), func(b placed) bool { return b.part != in || b.isHeading(heading) })
}

func (b placed) isHeading(text string) bool { return b.Level > 0 && b.Text == text }

// wantedProse merges what the draft has in a part with what its file has gained and lost since.
func (d *draft) wantedProse(in part, heading string, have []placed) []placed {
	var want []placed
	hasPart := false
	for i, b := range d.edited {
		switch {
		case b.part == in && b.isHeading(heading):
			hasPart = true
		case b.part == in && (hasText(have, b) || !d.wasWritten(b)):
			want = append(want, b)
		case in == highlights && d.isStrayProse(i):
			want = append(want, b)
			if b.IsItem && (b.part == ordinary || b.part == urgent) {
				d.project.Log.Infof("%s:%d: this names no pull request, so it goes into the highlights", d.report.File, b.Line)
			}
		}
	}
	edited := want
	for _, b := range have {
		wasSeen := d.wasWritten(b) || hasPart && !d.section.HasStamp()
		if !wasSeen && !hasText(edited, b) {
			want = append(want, b)
		}
	}
	return want
}

func hasText(blocks []placed, b placed) bool {
	return slices.ContainsFunc(blocks, func(other placed) bool { return other.Text == b.Text })
}

// isStrayProse reports whether a block of the draft is a person's, and belongs to no note and no other part.
func (d *draft) isStrayProse(i int) bool {
	b := d.edited[i]
	if b.entry != nil || b.part.isProse() || b.part == records || b.part == lists && b.IsItem || d.wasWritten(b) {
		return false
	}
	if b.IsGenerated() && (b.Level == 0 || b.part == lists || !d.hasOwnText(i)) {
		return false
	}
	if b.Level > 0 {
		return d.hasOwnText(i) && !slices.ContainsFunc(d.fresh, func(f placed) bool { return !f.part.isProse() && f.isHeading(b.Text) })
	}
	return !slices.ContainsFunc(d.fresh, func(f placed) bool { return f.Text == b.Text && !f.part.isProse() })
}

// hasOwnText reports whether a heading of the draft stands above prose, and above no note.
func (d *draft) hasOwnText(i int) bool {
	found := false
	for _, b := range d.edited[i+1:] {
		if b.Level > 0 && b.Level <= d.edited[i].Level {
			break
		}
		if b.entry != nil {
			return false
		}
		found = found || b.Level == 0
	}
	return found
}

// join writes blocks as a file of their own, with the gaps that they had.
func (d *draft) join(blocks []placed) string {
	var out strings.Builder
	for i, b := range blocks {
		if i > 0 && b.Line != blocks[i-1].Last+1 {
			out.WriteString("\n")
		}
		source := b.Source()
		if b.Level > 0 && source[0] == '#' {
			source = strings.Repeat("#", max(b.Level-d.section.Depth, 1)) + strings.TrimLeft(source, "#")
		}
		out.WriteString(source)
	}
	return out.String()
}
