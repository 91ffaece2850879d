package body

import (
	"regexp"
	"slices"
	"strings"
)

// blanks includes the invisible characters that editors and pasting leave behind.
const blanks = " \t\u00a0\u200b\u200c\u200d\u2060"

type block struct{ tag, text string }

var (
	opener = regexp.MustCompile("(?i)(`{3,}|~{3,})[" + blanks + "]*((?:dev-)?release-notes?|docs)(?:[" + blanks + "]+(.*))?$")
	// endsProse matches a heading or a command, neither of which a note runs on into.
	endsProse  = regexp.MustCompile(`^(?:#{1,6}\s|/(?:kind|sig|area|cc|assign|priority|hold)\b|\*\*.*\*\*:?$)`)
	listMarker = regexp.MustCompile(`^\s*(?:[-*+]|\d+[.)]) +$`)
)

// fence splits a line such as "```yaml" into its mark and the rest.
func fence(line string) (mark, info string) {
	line = strings.Trim(line, blanks)
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "```") {
		return "", "" // a code span
	}
	return line[:len(line)-len(info)], strings.TrimLeft(info, blanks)
}

// opening is a line that starts one of our blocks.
type opening struct{ mark, tag, indent, rest string }

func parseOpening(line string) (opening, bool) {
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
		return opening{}, false
	}
	at := opener.FindStringSubmatchIndex(line)
	if at == nil {
		return opening{}, false
	}
	before := line[:at[0]]
	o := opening{mark: line[at[2]:at[3]], tag: strings.ToLower(line[at[4]:at[5]])}
	if at[6] >= 0 {
		o.rest = strings.Trim(line[at[6]:at[7]], blanks)
	}
	if listMarker.MatchString(before) {
		before = strings.Repeat(" ", len(before))
	}
	if strings.Trim(before, blanks) == "" {
		if len(before) > 1 { // the block is nested in a list; one space is only a slip
			o.indent = before
		}
		return o, true
	}
	// After other text it counts only as "Release note: ```release-note", never as a mention or a quotation.
	return o, strings.HasSuffix(strings.TrimRight(before, blanks+"*_"), ":") && !strings.HasPrefix(strings.TrimSpace(before), ">") &&
		(o.rest == "" || strings.HasSuffix(o.rest, o.mark))
}

func blocks(lines []string) []block {
	var found []block
	mayQuote := true
	for i := 0; i < len(lines); i++ {
		o, ok := parseOpening(lines[i])
		if !ok {
			// A longer fence is how people quote a whole example block.
			if mark, _ := fence(lines[i]); len(mark) > 3 && mayQuote {
				end := slices.IndexFunc(lines[i+1:], func(line string) bool { m, _ := fence(line); return strings.HasPrefix(m, mark) })
				i, mayQuote = i+end+1, end >= 0
			}
			continue
		}
		if text, closed := strings.CutSuffix(o.rest, o.mark); closed {
			found = append(found, block{o.tag, text})
			continue
		}
		content, used := o.content(lines[i+1:])
		text := []string{o.rest}
		for _, line := range content {
			text = append(text, strings.TrimPrefix(line, o.indent))
		}
		found = append(found, block{o.tag, strings.Join(text, "\n")})
		i += used
	}
	return found
}

// content returns the lines of the block, and how many lines it takes up.
func (o opening) content(lines []string) (content []string, used int) {
	if next := slices.IndexFunc(lines, func(line string) bool { _, ok := parseOpening(line); return ok }); next >= 0 {
		lines = lines[:next]
	}
	var fences []int
	for i, line := range lines {
		line = strings.TrimRight(line, blanks)
		if mark, _ := fence(line); strings.HasPrefix(mark, o.mark) || strings.HasSuffix(line, o.mark) && strings.Count(line, "```") <= 1 {
			fences = append(fences, i)
		}
	}
	for len(fences) > 2 && opensSample(lines, fences[0]) {
		fences = fences[2:]
	}
	if len(fences) > 1 && isTagged(lines[fences[0]]) {
		// One fence closed both the sample and the block.
		return lines[:fences[1]+1], fences[1] + 1
	}
	if len(fences) > 0 {
		end := fences[0]
		if mark, _ := fence(lines[end]); mark == "" {
			return append(slices.Clip(lines[:end]), strings.TrimSuffix(strings.TrimRight(lines[end], blanks), o.mark)), end + 1
		}
		return lines[:end], end + 1
	}
	if end := slices.IndexFunc(lines, endsProse.MatchString); end >= 0 {
		lines = lines[:end]
	}
	return lines, len(lines)
}

func isTagged(line string) bool {
	_, info := fence(line)
	return info != "" && !strings.ContainsAny(info, " /#*")
}

// opensSample tells the start of a code sample inside a note from the end of
// the note: it names a language, or it interrupts a sentence and has code right after it.
func opensSample(lines []string, at int) bool {
	if isTagged(lines[at]) {
		return true
	}
	previous := at - 1
	for previous > 0 && strings.TrimSpace(lines[previous]) == "" {
		previous--
	}
	if previous < 0 {
		return false
	}
	before, after := strings.TrimSpace(lines[previous]), strings.TrimSpace(lines[at+1])
	if mark, _ := fence(lines[at]); mark == "" || after == "" || IsNone(before) {
		return false
	}
	next, _ := fence(after)
	return strings.HasSuffix(before, ":") ||
		before != "" && !strings.HasSuffix(before, ".") && !strings.HasSuffix(after, ":") && next == "" && !endsProse.MatchString(after)
}
