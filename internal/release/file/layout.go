package file

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// isFlat reports whether the parts of a release have headings at the level of its title, as in Kueue.
func (d *document) isFlat(level int) bool {
	return len(d.releases) > 0 && slices.ContainsFunc(d.headings, func(h heading) bool {
		return h.line > d.releases[0].line && h.level == level && h.role != starts && ownPart.MatchString(h.text)
	})
}

// keepsHigh reports whether a file has one of a template's headings that stand as high as its title.
func (d *document) keepsHigh(title heading, parts []heading) bool {
	return slices.ContainsFunc(parts, func(part heading) bool {
		isSame := func(h heading) bool { return h.level == part.level && h.text == part.text }
		return part.level <= title.level && slices.ContainsFunc(d.headings, isSame)
	})
}

// isEmpty reports whether a file has nothing but comments, such as the markers of a table of contents.
func (d *document) isEmpty() bool {
	for i := range d.lines {
		if !d.isBlank(i) && d.kinds[i] != inComment {
			return false
		}
	}
	return true
}

// layOut parts a release's title from the rest, moves it to the section's level, and moves its other headings below that.
// In a new file, all is as the template gives it.
func (s *section) layOut(fresh merge.Fresh, release name) merge.Fresh {
	lines := slices.Clone(fresh.Lines)
	own := parse([]byte(fresh.Body()))
	title, found := own.findOwnTitle(release, lines, s.needsNoTitle())
	if !found {
		lines = withTitle(lines, release)
		own = parse([]byte(merge.Fresh{Lines: lines}.Body()))
		title = own.headings[0]
	}
	s.above = own.text(own.above(title.line), title.line)
	level, parts := s.title.level, own.headings[own.headingsBefore(title.end):]
	if s.file.isEmpty() {
		level, s.above = title.level, own.text(0, title.line)
	}
	s.depth = level - title.level
	isAsGiven := title.end == title.line || found && s.file.isEmpty() || s.file.isFlat(level) || s.depth == 0 && s.file.keepsHigh(title, parts)
	if isAsGiven {
		s.depth = 0
	}
	setLevel(lines, title, level)
	for _, h := range parts {
		moved := max(h.level+s.depth, level+1)
		switch {
		case !isAsGiven:
		case level == title.level && lines[h.line].Input == merge.NoInput:
			moved = h.level
		default:
			moved = max(h.level, level)
		}
		if h.bare {
			moved = max(moved, 4) // so that no tool takes it for a release
		}
		setLevel(lines, h, moved)
	}
	fresh.Title, fresh.Lines = merge.Fresh{Lines: lines[title.line:title.end]}.Body(), lines[title.end:]
	return fresh
}

// needsNoTitle reports whether the section is all of a file that is named after it, and has no title so far.
func (s *section) needsNoTitle() bool { return !s.isNew && s.title.line == s.title.end }

func setLevel(lines []merge.Line, h heading, level int) {
	if !h.informal && h.end == h.line+1 {
		lines[h.line].Text = strings.Repeat("#", min(level, 6)) + lines[h.line].Text[h.level:]
	}
}

// findOwnTitle returns the title in a rendered release. What stands above it is for the top of a file, such as "# Changelog", or an anchor.
func (d *document) findOwnTitle(release name, lines []merge.Line, needsNone bool) (heading, bool) {
	if startsWithTitle(d.text(0, len(d.lines)), release) {
		return d.headings[0], true
	}
	title, found := d.findTitle(release, needsNone)
	if !found || title.informal || title.end > title.line && !title.leads {
		return heading{}, false
	}
	isOfRelease := func(line merge.Line) bool { return line.About != nil || line.Input != merge.NoInput }
	first := slices.IndexFunc(lines[:title.line], func(line merge.Line) bool { return strings.TrimSpace(line.Text) != "" })
	isProse := first >= 0 && d.kinds[first] == inText && !isAnchor(d.lines[first]) && d.headings[0].line != first
	return title, !isProse && !slices.ContainsFunc(lines[:title.line], isOfRelease)
}

// withTitle adds a title where a template has none, since the section could not be found again without one.
func withTitle(lines []merge.Line, release name) []merge.Line {
	title := merge.Lines("# " + inert.Plain(release.written) + "\n")
	if start := slices.IndexFunc(lines, func(line merge.Line) bool { return line.Text != "\n" }); start >= 0 {
		return slices.Concat(title, merge.Lines("\n"), lines[start:])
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
