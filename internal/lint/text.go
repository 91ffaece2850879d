package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gatelog/gatelog/internal/text/english"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// Where returns "file:line:col", "#12", both, or nothing.
func (f Finding) Where() string {
	switch {
	case f.File != "" && f.PR != nil:
		return fmt.Sprintf("%s:%d:%d: #%d", f.File, f.Line, f.Column, *f.PR) // editors look for the file first
	case f.File != "":
		return fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column)
	case f.PR != nil:
		return fmt.Sprintf("#%d", *f.PR)
	}
	return ""
}

// ansiStyle is the code of a terminal's text style.
type ansiStyle string

const (
	ansiBold   ansiStyle = "1"
	ansiFaint  ansiStyle = "2"
	ansiRed    ansiStyle = "1;31"
	ansiYellow ansiStyle = "1;33"
	ansiCyan   ansiStyle = "1;36"
)

func (s Severity) style() ansiStyle {
	switch s {
	case Error:
		return ansiRed
	case Warning:
		return ansiYellow
	case Note:
		return ansiCyan
	}
	return ""
}

// Text renders findings for people, each with its source line.
func Text(findings []Finding, colour bool) string {
	out := textWriter{colour: colour}
	for _, f := range findings {
		out.writeHeadline(f)
		out.writeSource(f)
		out.writeDetail(f)
	}
	return out.String()
}

type textWriter struct {
	strings.Builder
	colour bool
}

func (w *textWriter) paint(style ansiStyle, text string) string {
	if !w.colour {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

func (w *textWriter) writeHeadline(f Finding) {
	if where := f.Where(); where != "" {
		w.WriteString(w.paint(ansiBold, inert.Line(where)+":") + " ")
	}
	severity := w.paint(f.Severity.style(), string(f.Severity)+":")
	rule := w.paint(ansiFaint, "["+f.Rule+"]")
	fmt.Fprintf(w, "%s %s %s\n", severity, inert.Line(f.Message), rule)
}

// writeSource writes the finding's line, with a marker such as "^~~~" below it.
func (w *textWriter) writeSource(f Finding) {
	if strings.TrimSpace(f.Source) == "" {
		return
	}
	line, indent, width := f.excerpt()
	marker := w.paint(f.Severity.style(), "^"+strings.Repeat("~", width-1))
	fmt.Fprintf(w, "%s %s\n", w.paint(ansiFaint, fmt.Sprintf("%5d |", f.Line)), line)
	fmt.Fprintf(w, "%s %s%s\n", w.paint(ansiFaint, "      |"), strings.Repeat(" ", indent), marker)
}

func (w *textWriter) writeDetail(f Finding) {
	for line := range strings.Lines(f.Detail) {
		w.WriteString(strings.TrimRight("    "+inert.Log(line), " \n") + "\n")
	}
}

// excerpt returns the source line, trimmed around the finding, and where the marker goes.
func (f Finding) excerpt() (line string, indent, width int) {
	// At most maxRunes are shown on each side of the finding's start.
	const maxRunes = 100
	// A line may be a whole file, so it is first cut to the bytes that could be shown.
	const maxBytes = (maxRunes + 1) * utf8.UTFMax
	start, end := f.byteRange()
	from := max(0, start-maxBytes)
	to := min(len(f.Source), start+maxBytes)
	end = min(end, to)

	clean := func(text string) []rune { return []rune(inert.Log(strings.ReplaceAll(text, "\t", " "))) }
	before := clean(strings.TrimLeft(f.Source[from:start], " \t"))
	marked := clean(f.Source[start:end])
	after := clean(f.Source[end:to])

	if len(before) > maxRunes {
		before = append([]rune("…"), before[len(before)-maxRunes/4:]...)
	}
	rest := slices.Concat(marked, after)
	if len(rest) > maxRunes {
		rest = append(rest[:maxRunes], '…')
	}
	// The parts are each safe, but together they could still spell a workflow command.
	line = inert.Log(strings.TrimRight(string(before)+string(rest), " "))
	width = max(1, min(len(marked), maxRunes))
	return line, len(before), width
}

// byteRange returns the part of Source that the finding is about.
func (f Finding) byteRange() (start, end int) {
	start = min(max(f.Column-1, 0), len(f.Source))
	end = len(f.Source)
	if f.EndColumn > f.Column {
		end = min(f.EndColumn-1, end)
	}
	return start, end
}

// characterRange is byteRange as GitHub counts columns: in characters, from 1.
func (f Finding) characterRange() (start, end int) {
	from, to := f.byteRange()
	start = utf8.RuneCountInString(f.Source[:from]) + 1
	return start, start + max(1, utf8.RuneCountInString(f.Source[from:to]))
}

// Tally returns "1 error and 2 warnings", or "no findings".
func Tally(findings []Finding) string {
	var counts []string
	for _, severity := range []Severity{Error, Warning, Note} {
		if n := Count(findings, severity); n > 0 {
			counts = append(counts, english.Count(n, string(severity)))
		}
	}
	if counts == nil {
		return "no findings"
	}
	return english.List(counts)
}
