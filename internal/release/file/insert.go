// Package file puts a release into a file that holds many.
package file

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// Insert returns a changelog with a release's Markdown in its place: instead of
// the section for that version, or else before the first older one. All else
// stays byte for byte, except a generated table of contents.
func Insert(file, release []byte, name string) ([]byte, error) {
	_, version := tagname.Split(name)
	if version == nil {
		return nil, fmt.Errorf("%q is no version, and a release in a changelog file needs one", name)
	}
	if len(bytes.TrimSpace(file)) == 0 {
		file = []byte(beginTOC + "\n\n" + endTOC + "\n")
	}
	// A template of the user's may have no title, and the section could not be found again without one.
	if own := scan(release); len(own) == 0 || own[0].offset > 0 || own[0].version == nil || !own[0].version.Equal(version) {
		release = slices.Concat([]byte("# "+name+"\n\n"), bytes.TrimLeft(release, "\n"))
	}
	headings := scan(file)
	style := styleOf(headings)
	start, end := place(file, headings, version, style)
	section := append(bytes.TrimRight(style.apply(release), "\n"), '\n')
	if end < len(file) {
		section = append(section, '\n')
	}
	if before := textfile.LF(file[:start]); start == len(file) && start > 0 && !bytes.HasSuffix(before, []byte("\n\n")) {
		section = append([]byte("\n"), section...)
		if !bytes.HasSuffix(before, []byte("\n")) {
			section = append([]byte("\n"), section...)
		}
	}
	return rebuildTOC(slices.Concat(file[:start], textfile.EndLinesLike(file, section), file[end:]))
}

// footer matches link definitions and comments after a section, which belong to the file.
var footer = regexp.MustCompile(`(?m)(?:^(?:\[[^\]\n]+\]: \S+|<!--[^\n]*-->)\s*)+\z`)

func place(file []byte, headings []heading, version *semver.Version, s style) (start, end int) {
	if i := slices.IndexFunc(headings, func(h heading) bool { return h.version != nil && h.version.Equal(version) }); i >= 0 {
		start, end = headings[i].offset, sectionEnd(file, headings, i, s)
		if at := footer.FindIndex(file[start:end]); at != nil {
			end = start + at[0]
		}
		return start, end
	}
	start = len(file)
	for i, h := range headings {
		if h.version != nil && h.version.LessThan(version) {
			return h.offset, h.offset
		} else if h.version != nil {
			start = sectionEnd(file, headings, i, s)
		}
	}
	return start, start
}

func sectionEnd(file []byte, headings []heading, i int, s style) int {
	for _, h := range headings[i+1:] {
		if h.version != nil || h.level < headings[i].level || h.level == headings[i].level && !s.flat {
			return h.offset
		}
	}
	return len(file)
}

// style is how a file lays out its releases.
type style struct {
	level int
	// flat means that a release's sections have headings of its own level, as in Kueue.
	flat bool
}

var ownSection = regexp.MustCompile(`(?i)^(?:changes by|changelog since|urgent upgrade|actions? required|feature gates$|dependencies$|downloads for)`)

func styleOf(headings []heading) style {
	i := slices.IndexFunc(headings, func(h heading) bool { return h.version != nil })
	switch {
	case i >= 0:
		return style{level: headings[i].level, flat: slices.ContainsFunc(headings[i:], func(h heading) bool {
			return h.level == headings[i].level && h.version == nil && ownSection.MatchString(h.text)
		})}
	case len(headings) > 0 && headings[0].level == 1:
		return style{level: 2} // below the file's own title
	}
	return style{level: 1}
}

// apply moves a release's headings to the file's levels. All but the title end
// up below it, so that none can be taken for the end of the section.
func (s style) apply(release []byte) []byte {
	headings := scan(release)
	for i, h := range slices.Backward(headings) {
		if h.underlined {
			continue
		}
		level := s.level
		if i > 0 && s.flat {
			level = max(h.level, s.level)
		} else if i > 0 {
			level = min(6, max(h.level+s.level-headings[0].level, s.level+1))
		}
		if i > 0 && h.version != nil {
			level = max(level, 4)
		}
		release = slices.Concat(release[:h.offset], []byte(strings.Repeat("#", level)), release[h.offset+h.level:])
	}
	return release
}

// WithoutTitle drops the first line of a rendered release, and the blank lines after it.
func WithoutTitle(release []byte) []byte {
	_, rest, _ := bytes.Cut(release, []byte("\n"))
	return bytes.TrimLeft(rest, "\n")
}
