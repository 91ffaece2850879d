package body

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/fence"
)

const blanks = fence.Blanks

// block is a fenced block whose tag is one that gatelog reads, such as "release-note".
type block struct {
	header
	text string
}

var (
	// endsProse matches a line that cannot be part of a note: "## Docs", "**Docs**:" or "/kind bug".
	endsProse = regexp.MustCompile(`^(?:#{1,6}\s|/(?:kind|sig|area|cc|assign|priority|hold)\b|\*\*.*\*\*:?$)`)
	// listMarker matches the start of a list item with nothing after it: "- " or "1. ".
	listMarker = regexp.MustCompile(`^\s*(?:[-*+]|\d+[.)]) +$`)
)

// blocks finds the blocks of a description, in order.
func (f Fences) blocks(lines []string) []block {
	var found []block
	// Once a long fence is left open, later ones are not followed. That keeps the work linear.
	skipQuoted := true
	for i := 0; i < len(lines); i++ {
		if !mayHoldFence(lines[i]) {
			continue
		}
		if start, ok := f.parseOpening(lines[i]); ok {
			text, used := start.text(f.beforeNextOpening(lines[i+1:]))
			found = append(found, block{header: start.header, text: text})
			i += used
			continue
		}
		// People quote a whole example block by putting a longer fence around it.
		quote := fence.Parse(lines[i])
		if len(quote.Mark) <= 3 || !skipQuoted {
			continue
		}
		end := slices.IndexFunc(lines[i+1:], func(line string) bool { return fence.Parse(line).MayClose(quote) })
		if end < 0 {
			skipQuoted = false
			continue
		}
		i += end + 1
	}
	return found
}

// mayHoldFence spares most lines the slower tests.
func mayHoldFence(line string) bool {
	return strings.Contains(line, "```") || strings.Contains(line, "~~~")
}

// namesLanguage reports whether a line is a fence such as "```yaml".
func namesLanguage(line string) bool {
	info := strings.Trim(fence.Parse(line).Info, blanks)
	return info != "" && !strings.ContainsAny(info, " /#*")
}

// opening is the line that starts a block.
type opening struct {
	header
	mark string
	// indent is what to take off the start of each line of the block.
	indent string
	// rest is any text that follows the tag on the same line.
	rest string
}

func (f Fences) parseOpening(line string) (opening, bool) {
	before, o, found := f.findOpening(line)
	if !found {
		return opening{}, false
	}
	if listMarker.MatchString(before) {
		before = strings.Repeat(" ", len(before))
	}
	if strings.Trim(before, blanks) != "" {
		return o, o.mayFollow(before)
	}
	// An indent means that the block is nested in a list, but a single space is only a slip.
	if len(before) > 1 {
		o.indent = before
	}
	return o, true
}

func (f Fences) beforeNextOpening(lines []string) []string {
	for i, line := range lines {
		if _, ok := f.parseOpening(line); ok {
			return lines[:i]
		}
	}
	return lines
}

// mayFollow reports whether the opening counts although text stands before it.
// It does in "Release note: ```release-note", but not in a sentence or a quotation.
func (o opening) mayFollow(before string) bool {
	isCaption := strings.HasSuffix(strings.TrimRight(before, blanks+"*_"), ":")
	isQuoted := strings.HasPrefix(strings.TrimSpace(before), ">")
	sentenceGoesOn := o.rest != "" && !strings.HasSuffix(o.rest, o.mark)
	return isCaption && !isQuoted && !sentenceGoesOn
}

// text returns the text of the block, and how many of the following lines it takes up.
func (o opening) text(following []string) (text string, used int) {
	if oneLine, closed := strings.CutSuffix(o.rest, o.mark); closed {
		return oneLine, 0
	}
	content, used := o.content(following)
	lines := []string{o.rest}
	for _, line := range content {
		lines = append(lines, strings.TrimPrefix(line, o.indent))
	}
	return strings.Join(lines, "\n"), used
}

// content finds where the block ends. It returns the lines inside it, and how
// many lines it takes up with its closing fence.
func (o opening) content(lines []string) (content []string, used int) {
	fences := o.possibleEnds(lines)
	if len(fences) == 0 {
		// The block is never closed, so it runs to the next heading or command.
		if end := slices.IndexFunc(lines, endsProse.MatchString); end >= 0 {
			lines = lines[:end]
		}
		return lines, len(lines)
	}
	// Each code sample inside the note accounts for two fences.
	for len(fences) > 2 && opensSample(lines, fences[0]) {
		fences = fences[2:]
	}
	if len(fences) > 1 && namesLanguage(lines[fences[0]]) {
		// One fence closes both the last sample and the block.
		end := fences[1]
		return lines[:end+1], end + 1
	}
	end := fences[0]
	if fence.Is(lines[end]) {
		return lines[:end], end + 1
	}
	// The closing mark is at the end of the note's last line.
	lastLine := strings.TrimSuffix(strings.TrimRight(lines[end], blanks), o.mark)
	return slices.Concat(lines[:end], []string{lastLine}), end + 1
}

// possibleEnds returns the indexes of the lines that could close the block.
func (o opening) possibleEnds(lines []string) []int {
	var ends []int
	for i, line := range lines {
		line = strings.TrimRight(line, blanks)
		startsWithMark := strings.HasPrefix(fence.Parse(line).Mark, o.mark)
		// A line with two marks holds a code span.
		endsWithMark := strings.HasSuffix(line, o.mark) && strings.Count(line, "```") <= 1
		if startsWithMark || endsWithMark {
			ends = append(ends, i)
		}
	}
	return ends
}

// opensSample reports whether the fence at lines[at] starts a code sample inside
// a note, and so does not end the note. It does if it names a language, or if it
// interrupts a sentence and has code right after it.
func opensSample(lines []string, at int) bool {
	if namesLanguage(lines[at]) {
		return true
	}
	before := lastText(lines[:at])
	after := strings.TrimSpace(lines[at+1])
	if !fence.Is(lines[at]) || before == "" || after == "" || IsNone(before) {
		return false
	}
	if strings.HasSuffix(before, ":") {
		return true
	}
	midSentence := !strings.HasSuffix(before, ".")
	codeFollows := !strings.HasSuffix(after, ":") && !fence.Is(after) && !endsProse.MatchString(after)
	return midSentence && codeFollows
}

// lastText returns the last line that is not blank, trimmed, or "" if there is none.
func lastText(lines []string) string {
	for _, line := range slices.Backward(lines) {
		if text := strings.TrimSpace(line); text != "" {
			return text
		}
	}
	return ""
}
