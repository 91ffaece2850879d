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
	var parts []string
	if f.PR != nil {
		parts = append(parts, fmt.Sprintf("#%d", *f.PR))
	}
	if f.File != "" {
		parts = append(parts, fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column))
	}
	if f.PR != nil && f.File != "" {
		return parts[1] + ": " + parts[0] // editors look for the file first
	}
	return strings.Join(parts, "")
}

// Text renders findings for people, each with its source line.
func Text(findings []Finding, colour bool) string {
	paint := func(code, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + code + "m" + text + "\x1b[0m"
	}
	var out strings.Builder
	for _, f := range findings {
		tint := map[Severity]string{Error: "1;31", Warning: "1;33", Note: "1;36"}[f.Severity]
		if where := f.Where(); where != "" {
			out.WriteString(paint("1", inert.Line(where)+":") + " ")
		}
		fmt.Fprintf(&out, "%s %s %s\n", paint(tint, string(f.Severity)+":"), inert.Line(f.Message), paint("2", "["+f.Rule+"]"))
		if strings.TrimSpace(f.Source) != "" {
			line, indent, width := f.excerpt()
			fmt.Fprintf(&out, "%s %s\n", paint("2", fmt.Sprintf("%5d |", f.Line)), line)
			fmt.Fprintf(&out, "%s %s%s\n", paint("2", "      |"), strings.Repeat(" ", indent), paint(tint, "^"+strings.Repeat("~", width-1)))
		}
		for line := range strings.Lines(f.Detail) {
			out.WriteString(strings.TrimRight("    "+inert.Log(line), " \n") + "\n")
		}
	}
	return out.String()
}

// excerpt returns the source line, trimmed around the finding, and where the marker goes.
func (f Finding) excerpt() (line string, indent, width int) {
	const context = 100
	clean := func(text string) []rune { return []rune(inert.Log(strings.ReplaceAll(text, "\t", " "))) }
	start, end := f.byteRange()
	// A line may be a whole file, so only what could be shown is cleaned.
	from, to := max(0, start-4*context-4), min(len(f.Source), start+4*context+4)
	end = min(end, to)
	before, marked, after := clean(strings.TrimLeft(f.Source[from:start], " \t")), clean(f.Source[start:end]), clean(f.Source[end:to])
	if len(before) > context {
		before = append([]rune("…"), before[len(before)-context/4:]...)
	}
	rest := slices.Concat(marked, after)
	if len(rest) > context {
		rest = append(rest[:context], '…')
	}
	return inert.Log(strings.TrimRight(string(before)+string(rest), " ")), len(before), max(1, min(len(marked), context))
}

// byteRange returns the part of Source that the finding is about.
func (f Finding) byteRange() (start, end int) {
	start, end = min(max(f.Column-1, 0), len(f.Source)), len(f.Source)
	if f.EndColumn > f.Column {
		end = min(f.EndColumn-1, end)
	}
	return start, end
}

// characterRange is byteRange in the characters, counted from 1, that GitHub counts.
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
