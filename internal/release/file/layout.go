package file

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// isFlat reports whether the parts of a release have headings at the level of its title, as in Kueue.
func (d *document) isFlat(level int) bool {
	releases := d.releases()
	return len(releases) > 0 && slices.ContainsFunc(d.headings, func(h heading) bool {
		return h.line > releases[0].line && h.level == level && h.role != starts && ownPart.MatchString(h.text)
	})
}

// layOut parts a release's title from the rest, moves it to the section's level, and moves its other headings below that.
func (s *section) layOut(fresh merge.Fresh, release name) merge.Fresh {
	lines := withTitle(fresh, release)
	own := parse([]byte(merge.Fresh{Lines: lines}.Body()))
	title, level := own.headings[0], s.title.level
	highest := level + 1
	s.depth = level - title.level
	if s.file.isFlat(level) {
		s.depth, highest = 0, level
	}
	for i, h := range own.headings {
		moved := max(h.level+s.depth, highest)
		if i == 0 {
			moved = level
		}
		if h.bare && i > 0 {
			moved = max(moved, 4) // so that no tool takes it for a release
		}
		if !h.informal && h.end == h.line+1 {
			lines[h.line].Text = strings.Repeat("#", min(moved, 6)) + lines[h.line].Text[h.level:]
		}
	}
	fresh.Title, fresh.Lines = merge.Fresh{Lines: lines[:title.end]}.Body(), lines[title.end:]
	return fresh
}

// withTitle adds a title where a template has none, since the section could not be found again without one.
func withTitle(fresh merge.Fresh, release name) []merge.Line {
	if startsWithTitle(fresh.Body(), release) {
		return slices.Clone(fresh.Lines)
	}
	title := merge.Lines("# " + inert.Plain(release.written) + "\n")
	if start := slices.IndexFunc(fresh.Lines, func(line merge.Line) bool { return line.Text != "\n" }); start >= 0 {
		return slices.Concat(title, merge.Lines("\n"), fresh.Lines[start:])
	}
	return title
}

// IsTitled reports whether a rendered release starts with a heading by which it can be found again.
func (r Release) IsTitled(markdown string) bool {
	release, err := r.name()
	return err == nil && startsWithTitle(markdown, release)
}

func startsWithTitle(markdown string, release name) bool {
	own := parse([]byte(markdown)).headings
	return len(own) > 0 && own[0].line == 0 && !own[0].informal && own[0].has(release)
}

// WithoutTitle drops the first line of a rendered release, and the blank lines after it.
func WithoutTitle(release []byte) []byte {
	_, rest, _ := strings.Cut(string(release), "\n")
	return []byte(strings.TrimLeft(rest, "\n"))
}
