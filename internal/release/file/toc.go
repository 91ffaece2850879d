package file

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	beginTOC = "<!-- BEGIN MUNGE: GENERATED_TOC -->"
	endTOC   = "<!-- END MUNGE: GENERATED_TOC -->"
)

var tocEntry = regexp.MustCompile(`^\s*[-*] \[.*\]\(#[^)]*\)\s*$`)

// withTOC returns the file with its table of contents, if it has one, up to date.
// Any other text between the markers stays, above the entries.
func (d *document) withTOC() ([]byte, error) {
	whole := []byte(d.text(0, len(d.lines)))
	begin := d.findMarker(beginTOC, 0)
	if begin < 0 {
		return whole, nil
	}
	end := d.findMarker(endTOC, begin)
	if end < 0 || slices.ContainsFunc(d.releases, func(h heading) bool { return begin < h.line && h.line < end }) {
		return nil, fmt.Errorf("the table of contents at line %d has no end; add %s below it", begin+1, endTOC)
	}
	kept := slices.DeleteFunc(slices.Clone(d.lines[begin+1:end]), tocEntry.MatchString)
	last := len(kept)
	for last > 0 && strings.TrimSpace(kept[last-1]) == "" {
		last--
	}
	entries := "\n" + d.listHeadings(end) + "\n"
	change := splice{from: begin + 1, to: end, lines: slices.AppendSeq(kept[:last:last], strings.Lines(entries))}
	return d.apply(change), nil
}

func (d *document) findMarker(marker string, from int) int {
	for i := from; i < len(d.lines); i++ {
		if d.kinds[i] == inComment && strings.HasPrefix(d.lines[i], marker) {
			return i
		}
	}
	return -1
}

// TableOfContents lists the headings of a text, with GitHub's anchors.
func TableOfContents(text []byte) string { return parse(text).listHeadings(0) }

// listHeadings lists the headings from a line on. Those above it use up anchors.
func (d *document) listHeadings(from int) string {
	var out strings.Builder
	var parents []int
	used := map[string]int{}
	for _, h := range d.headings {
		if h.informal {
			continue
		}
		label := strings.TrimSuffix(h.text, " "+strings.Repeat("#", h.level))
		label = htmlTag.ReplaceAllString(inlineLink.ReplaceAllString(label, "$1"), "")
		link := anchor(label)
		for base := link; used[link] > 0; used[base]++ {
			link = fmt.Sprintf("%s-%d", base, used[base])
		}
		used[link]++
		if h.line < from {
			continue
		}
		parents = append(slices.DeleteFunc(parents, func(level int) bool { return level >= h.level }), h.level)
		fmt.Fprintf(&out, "%s- [%s](#%s)\n", strings.Repeat("  ", len(parents)-1), label, link)
	}
	return out.String()
}

func anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-', r == '_', unicode.IsLetter(r), unicode.IsNumber(r), unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return -1
	}, html.UnescapeString(heading))
}
