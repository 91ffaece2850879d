package file

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/inert"
)

// layout is a rendered release, with its headings at the levels of one file.
type layout struct {
	title []string
	// body is the lines below the title, without blank ones at the end.
	body      []string
	blocks    []Block
	titleText string
	depth     int
}

// isFlat reports whether the parts of a release have headings at the level of its title, as in Kueue.
func (d *document) isFlat(level int) bool {
	releases := d.releases()
	return len(releases) > 0 && slices.ContainsFunc(d.headings, func(h heading) bool {
		return h.line > releases[0].line && h.level == level && h.role != starts && ownPart.MatchString(h.text)
	})
}

// layOut moves a release's title to a level, and its other headings below that.
func (d *document) layOut(markdown []byte, release name, level int) *layout {
	own := parse(withTitle(markdown, release))
	title := own.headings[0]
	flat := d.isFlat(level)
	depth := level - title.level
	if flat {
		depth = 0
	}
	own.setLevel(title, level)
	for _, h := range own.headings[1:] {
		moved := max(h.level+depth, level+1)
		if flat {
			moved = max(h.level, level)
		}
		if h.bare {
			moved = max(moved, 4) // so that no tool takes it for a release
		}
		own.setLevel(h, min(moved, 6))
	}
	moved := parse([]byte(own.text(0, len(own.lines))))
	return &layout{
		title:     moved.lines[:title.end],
		body:      moved.lines[title.end:],
		blocks:    moved.blocks(title.end, len(moved.lines)),
		titleText: title.text,
		depth:     depth,
	}
}

// withTitle adds a title where a template has none, since the section could not be found again without one.
func withTitle(markdown []byte, release name) []byte {
	markdown = append(bytes.Clone(bytes.TrimRight(markdown, "\n")), '\n')
	if startsWithTitle(markdown, release) {
		return markdown
	}
	return append(bytes.TrimRight([]byte("# "+inert.Plain(release.written)+"\n\n"+strings.TrimLeft(string(markdown), "\n")), "\n"), '\n')
}

func startsWithTitle(markdown []byte, release name) bool {
	own := parse(markdown).headings
	return len(own) > 0 && own[0].line == 0 && !own[0].informal && own[0].has(release)
}

func (d *document) setLevel(h heading, level int) {
	if !h.informal && h.end == h.line+1 {
		d.lines[h.line] = strings.Repeat("#", level) + d.lines[h.line][h.level:]
	}
}

// stamp returns the lines that end the section.
func (l *layout) stamp() []string {
	return []string{"\n", formatStamp(slices.Concat([]Block{titleBlock(l.titleText)}, l.blocks, pullBlocks(l.blocks)))}
}

// WithoutTitle drops the first line of a rendered release, and the blank lines after it.
func WithoutTitle(release []byte) []byte {
	_, rest, _ := bytes.Cut(release, []byte("\n"))
	return bytes.TrimLeft(rest, "\n")
}
