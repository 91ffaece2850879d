package file

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/release/merge"
	"github.com/gatelog/gatelog/internal/text/fence"
)

// openingFence also finds one that starts a list item.
func openingFence(line string) fence.Fence { return fence.Parse(strings.TrimLeft(line, " \t-*+")) }

// markHidden finds the front matter, the fences and the comments, in which nothing is a heading.
func (d *document) markHidden() {
	start := d.frontMatterEnd()
	d.mark(0, start, inFrontMatter)
	releases := d.lonelyReleases()
	for i := start; i < len(d.lines); {
		end := i
		switch {
		case strings.HasPrefix(d.lines[i], "<!--"):
			end = d.commentEnd(i)
			d.mark(i, end, inComment)
		case openingFence(d.lines[i]).Exists():
			end = d.fenceEnd(i, releases)
			d.mark(i, end, inFence)
		}
		i = max(end, i+1)
	}
}

func (d *document) mark(from, to int, kind lineKind) {
	for i := from; i < to; i++ {
		d.kinds[i] = kind
	}
}

var frontMatterKey = regexp.MustCompile(`^["']?[\w.-]+["']?\s*[:=]`)

func (d *document) frontMatterEnd() int {
	if len(d.lines) < 3 {
		return 0
	}
	mark := strings.TrimSpace(d.lines[0])
	if mark != "---" && mark != "+++" {
		return 0
	}
	rest := d.lines[1:]
	end := slices.IndexFunc(rest, func(line string) bool { return strings.TrimSpace(line) == mark })
	if end < 0 || !frontMatterKey.MatchString(rest[0]) {
		return 0 // it is a rule
	}
	return end + 2
}

// commentEnd returns the line after a comment, or start if the comment is left open.
func (d *document) commentEnd(start int) int {
	for i := start; i < len(d.lines); i++ {
		if i > start && strings.HasPrefix(d.lines[i], "<!--") {
			break
		}
		if strings.Contains(d.lines[i], "-->") {
			return i + 1
		}
	}
	return start
}

// fenceEnd returns the line after a fenced block, or start if the fence is left
// open. It is open if a release, a stamp or another opening fence comes before its end.
func (d *document) fenceEnd(start int, releases map[int]bool) int {
	opening := openingFence(d.lines[start])
	for i := start + 1; i < len(d.lines); i++ {
		if releases[i] && i > start+1 || merge.IsStamp(d.lines[i]) {
			break
		}
		// The credit after a closing fence may have code in it.
		line, _, _ := strings.Cut(d.lines[i], " (")
		closing := fence.Parse(line)
		if !closing.MayClose(opening) {
			continue
		}
		// A credit may follow the closing fence of a note. A language follows an opening one.
		if language.MatchString(closing.Info) {
			break
		}
		return i + 1
	}
	return start
}

var language = regexp.MustCompile(`^ ?\pL`)

// lonelyReleases returns the lines that are releases even between two fences.
// Taking a sample for a release loses nothing, and the opposite could. So only
// a version that comes twice, or comes before all others, is taken for a sample.
func (d *document) lonelyReleases() map[int]bool {
	var titles []heading
	count := map[string]int{}
	for i := range d.lines {
		h, ok := d.headingAt(i)
		if !ok || len(h.names) == 0 || h.names[0].short {
			continue
		}
		isLikeFirst := len(titles) > 0 && h.level == titles[0].level && h.leads
		if h.bare || isLikeFirst && d.isBlank(i-1) {
			titles = append(titles, h)
			count[h.names[0].String()]++
		}
	}
	lines := map[int]bool{}
	for i, h := range titles {
		lines[h.line] = i > 0 && count[h.names[0].String()] == 1
	}
	return lines
}
