package file

import (
	"regexp"
	"slices"
	"strings"
)

// document is a Markdown file, read line by line. A Markdown parser would let
// one unclosed fence in an old release hide every release after it.
type document struct {
	// lines keep their endings.
	lines []string
	// kinds[i] says what lines[i] is part of.
	kinds    []lineKind
	headings []heading
	// releases are the headings that start one, and byVersion has those under each version that they name.
	releases  []heading
	byVersion map[string][]heading
}

type lineKind int

const (
	inText lineKind = iota
	inFrontMatter
	inFence
	inComment
)

type heading struct {
	// The heading is lines[line:end]. One that is underlined takes two.
	line, end int
	level     int
	text      string
	// informal marks a line that serves as a release's title and is no
	// Markdown heading, such as "**v1.2.0**".
	informal bool
	title
	role role
}

var (
	markedHeading = regexp.MustCompile(`^(#{1,6})[ \t]+(.*?)\s*$`)
	underline     = regexp.MustCompile(`^(?:={3,}|-{3,})\s*$`)
	// startsParagraph matches a line that is no list item, quotation, table, HTML or code.
	startsParagraph = regexp.MustCompile("^(?:[\\pL\\[`]|[*_]+[^*_\\s]|\\d+(?:[^\\d.)]|[.)]\\S))")
	// informalHeading matches "<h2>", "<summary>", "##v1" and " ## v1". It captures what gives the level.
	informalHeading = regexp.MustCompile(`^(?: {0,3}(#{1,6})|<h([1-6])\b|(?:<details>\s*)?<summary>)`)
)

func parse(text []byte) *document {
	d := &document{lines: slices.Collect(strings.Lines(string(text)))}
	d.kinds = make([]lineKind, len(d.lines))
	d.markHidden()
	for i := 0; i < len(d.lines); i++ {
		if d.kinds[i] != inText {
			continue
		}
		if h, ok := d.headingAt(i); ok {
			d.headings = append(d.headings, h)
			i = h.end - 1
		}
	}
	d.assignRoles()
	d.indexReleases()
	return d
}

func (d *document) indexReleases() {
	d.byVersion = map[string][]heading{}
	for _, h := range d.headings {
		if h.role != starts {
			continue
		}
		d.releases = append(d.releases, h)
		for _, n := range h.names {
			d.byVersion[n.version.String()] = append(d.byVersion[n.version.String()], h)
		}
	}
}

// headingAt reads a line as a heading, even if it is in a fence.
func (d *document) headingAt(i int) (heading, bool) {
	line := d.lines[i]
	if match := markedHeading.FindStringSubmatch(line); match != nil {
		return heading{line: i, end: i + 1, level: len(match[1]), text: match[2], title: parseTitle(match[2])}, true
	}
	isUnderlined := i+1 < len(d.lines) && underline.MatchString(d.lines[i+1])
	if !isUnderlined && !d.isBlank(i-1) && !isAnchor(d.lines[i-1]) && line[0] != '<' {
		return heading{}, false
	}
	h := heading{line: i, end: i + 1, level: 2, text: strings.TrimSpace(line)}
	mark := informalHeading.FindStringSubmatch(line)
	if mark == nil && (!startsParagraph.MatchString(line) || linkDefinition.MatchString(line)) {
		return heading{}, false
	}
	h.title = parseTitle(h.text)
	if isUnderlined && mark == nil {
		h.end++
		if d.lines[i+1][0] == '=' {
			h.level = 1
		}
		return h, d.isBlank(i-1) || len(h.names) > 0
	}
	h.informal = true
	switch {
	case mark == nil:
	case mark[1] != "":
		h.level = len(mark[1])
	case mark[2] != "":
		h.level = int(mark[2][0] - '0')
	}
	switch {
	case len(h.names) == 0:
		return h, mark != nil && h.archive
	case h.names[0].prefix != "", strings.Contains(line, "](#"):
		return h, false // it is an address, an image or a line of a table of contents
	}
	isBold := strings.HasPrefix(line, "**") || strings.HasPrefix(line, "__")
	return h, mark != nil || isBold && h.leads || h.bare && !h.names[0].short
}

func (d *document) isBlank(i int) bool {
	return i < 0 || i >= len(d.lines) || strings.TrimSpace(d.lines[i]) == ""
}

// text returns lines[from:to].
func (d *document) text(from, to int) string { return strings.Join(d.lines[from:to], "") }
