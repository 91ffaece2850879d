package file

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

const (
	beginTOC = "<!-- BEGIN MUNGE: GENERATED_TOC -->"
	endTOC   = "<!-- END MUNGE: GENERATED_TOC -->"
)

func rebuildTOC(file []byte) ([]byte, error) {
	before, rest, found := bytes.Cut(file, []byte("\n"+beginTOC))
	if before = append(slices.Clip(before), '\n'); bytes.HasPrefix(file, []byte(beginTOC)) {
		before, rest, found = nil, file[len(beginTOC):], true
	}
	if !found {
		return file, nil
	}
	old, after, closed := bytes.Cut(rest, []byte(endTOC))
	if !closed || slices.ContainsFunc(scan(old), func(h heading) bool { return h.version != nil }) {
		return nil, errors.New("the table of contents has no end; add " + endTOC + " below it")
	}
	toc := textfile.EndLinesLike(file, []byte(beginTOC+"\n\n"+TableOfContents(before, after)+"\n"+endTOC))
	return slices.Concat(before, toc, after), nil
}

var (
	inlineLink = regexp.MustCompile(`\[([^\]]*)\](?:\([^)]*\))?`)
	htmlTag    = regexp.MustCompile(`</?[a-zA-Z][^>]*>`)
)

// TableOfContents lists the headings of text with GitHub's anchors. Those of
// above, which precedes it on the page, are not listed but use up anchors.
func TableOfContents(above, text []byte) string {
	headings := scan(above)
	skipped := len(headings)
	headings = append(headings, scan(text)...)
	var out strings.Builder
	var parents []int
	used := map[string]int{}
	for i, h := range headings {
		label := htmlTag.ReplaceAllString(inlineLink.ReplaceAllString(strings.TrimSuffix(h.text, " "+strings.Repeat("#", h.level)), "$1"), "")
		link := anchor(label)
		for base := link; used[link] > 0; used[base]++ {
			link = fmt.Sprintf("%s-%d", base, used[base])
		}
		if used[link]++; i < skipped {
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
