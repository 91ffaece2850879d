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
		want, isSafe := d.wantedProse(kind.part, kind.heading, have)
		if slices.EqualFunc(have, want, func(a, b placed) bool { return a.Text == b.Text }) {
			continue
		}
		if kind.named == "" && d.parts.Version == "" {
			d.project.Log.Warnf("new prose is kept in a folder that is named after the release, and %w", release.ErrNoVersion)
			continue
		}
		path := cmp.Or(kind.named, d.result.Folders.ProsePath(d.parts.Version, kind.usual))
		if !isSafe {
			d.project.Log.Warnf("%s has changed too; copy the draft's changes into it by hand", path)
			continue
		}
		d.nameStrayItems(want)
		text := d.join(want)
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

// nameStrayItems tells of items that leave a list of notes.
func (d *draft) nameStrayItems(prose []placed) {
	for _, b := range prose {
		if b.IsItem && (b.part == ordinary || b.part == urgent) {
			d.project.Log.Infof("%s:%d: this names no pull request, so it goes into the highlights", d.report.File, b.Line)
		}
	}
}

// proseOf returns the blocks of a part, less its heading.
func proseOf(blocks []placed, in part, heading string) []placed {
	return slices.DeleteFunc(slices.Clone(blocks), func(b placed) bool { return b.part != in || b.isHeading(heading) })
}

func (b placed) isHeading(text string) bool { return b.Level > 0 && strings.EqualFold(b.Text, text) }

// wantedProse returns a part as the draft has it, with any prose from elsewhere in
// the draft. It reports false if that would lose what the part's file has gained since.
func (d *draft) wantedProse(in part, heading string, have []placed) ([]placed, bool) {
	own := proseOf(d.edited, in, heading)
	isEdited := d.isProseEdited(in, own, have)
	var above, below []placed
	for i, b := range d.edited {
		switch {
		case in != highlights || !d.isStrayProse(i):
		case b.part == top:
			above = append(above, b)
		default:
			below = append(below, b)
		}
	}
	// What an earlier import saved is in the draft still, if perhaps reworded.
	typed := slices.DeleteFunc(slices.Concat(above, own, below), d.wasWritten)
	isImported := func(b placed) bool {
		const rewording = 0.6
		return !d.wasWritten(b) && slices.ContainsFunc(typed, func(t placed) bool { return likeness(t.Text, b.Text) >= rewording })
	}
	if !isEdited {
		isInOwn := func(b placed) bool { return hasText(own, b) }
		kept := slices.DeleteFunc(slices.Clone(have), func(b placed) bool { return !isInOwn(b) && isImported(b) })
		return slices.Concat(above, kept, below), true
	}
	isGained := func(b placed) bool {
		return d.section.HasStamp() && !d.wasWritten(b) && !hasText(own, b) && !isImported(b)
	}
	return slices.Concat(above, own, below), !slices.ContainsFunc(have, isGained)
}

// isProseEdited reports whether a person changed a part in the draft.
func (d *draft) isProseEdited(in part, own, have []placed) bool {
	if !d.section.HasStamp() {
		return slices.ContainsFunc(d.edited, func(b placed) bool { return b.part == in })
	}
	isTyped := func(b placed) bool { return !d.wasWritten(b) }
	isDeleted := func(b placed) bool { return d.wasWritten(b) && !hasText(own, b) }
	return slices.ContainsFunc(own, isTyped) || slices.ContainsFunc(have, isDeleted)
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
