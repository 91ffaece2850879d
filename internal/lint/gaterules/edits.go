package gaterules

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
)

func isGo(file string) bool { return strings.HasSuffix(file, ".go") }

func lineStart(text []byte, offset int) int { return bytes.LastIndexByte(text[:offset], '\n') + 1 }

// lineEnd is past the line feed.
func lineEnd(text []byte, offset int) int {
	if i := bytes.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}

var (
	itemLead    = regexp.MustCompile(`^\s*(?:- +)?$`)
	itemTrail   = regexp.MustCompile(`^,?\s*(?:(?://|#).*)?\s*$`)
	commentText = regexp.MustCompile(`(?m)(?:^|\s)((?://|#).*?|/\*(?s:.*?)\*/.*?)\r?$`)
)

// ownLines returns the lines of a list item, if it shares them with nothing but comments.
func (p *pass) ownLines(item decl.Span) (start, end int, ok bool) {
	text := p.text(item.Start.Filename)
	start, end = lineStart(text, item.Start.Offset), lineEnd(text, item.End.Offset)
	lead := text[start:item.Start.Offset]
	return start, end, itemLead.Match(lead) && itemTrail.Match(text[item.End.Offset:end]) && (isGo(item.Start.Filename) || bytes.Contains(lead, []byte("-")))
}

// deletion removes a list item, and leaves its comments where it stood.
func (p *pass) deletion(item decl.Span) []lint.Edit {
	text := p.text(item.Start.Filename)
	start, end, ok := p.ownLines(item)
	if !ok && !isGo(item.Start.Filename) {
		return nil
	} else if !ok {
		start, end = item.Start.Offset, item.End.Offset
		if after := bytes.TrimLeft(text[end:], " "); bytes.HasPrefix(after, []byte(",")) {
			end = len(text) - len(after) + 1
		}
	}
	indent := text[start : start+len(text[start:end])-len(bytes.TrimLeft(text[start:end], " \t"))]
	var kept strings.Builder
	for _, comment := range commentText.FindAllSubmatch(text[start:end], -1) {
		kept.WriteString(string(indent) + string(comment[1]) + "\n")
	}
	return []lint.Edit{{Start: start, End: end, Text: kept.String()}}
}

// linkAddition puts a link into a gate's comment, below its owner if it has one.
func (p *pass) linkAddition(d decl.Declaration, link string) []lint.Edit {
	home := d.Home().Start
	text := p.text(home.Filename)
	start := lineStart(text, home.Offset)
	if !isGo(home.Filename) {
		first, _, ok := p.ownLines(d.Whole)
		whole := text[first:d.Whole.End.Offset]
		if !ok || text[d.Whole.Start.Offset] == '{' || bytes.Contains(whole, []byte("links:")) || bytes.Contains(whole, []byte("versionedSpecs:")) {
			return nil
		}
		end := lineEnd(text, home.Offset)
		return []lint.Edit{{Start: end, End: end, Text: strings.Repeat(" ", d.Whole.Start.Column-1) + "links: [" + link + "]\n"}}
	}
	if lead := strings.TrimSpace(string(text[start:home.Offset])); lead != "" && lead != "const" && lead != "var" {
		return nil
	}
	for _, line := range d.Comment {
		if tag, _ := line.Tag(); tag == "owner" && line.Start.Filename == home.Filename && line.Start.Line < home.Line &&
			bytes.Contains(text[lineStart(text, line.Start.Offset):line.Start.Offset], []byte("//")) {
			start = lineEnd(text, line.Start.Offset)
			break
		}
	}
	return []lint.Edit{{Start: start, End: start, Text: "// kep: " + link + "\n"}}
}
