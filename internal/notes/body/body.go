// Package body reads what a pull request's description says. It is not a
// Markdown parser: real bodies leave fences open, and their notes still count.
package body

import (
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/internal/text/inert"
)

// MaxSize is the longest body that gatelog accepts, four times what GitHub does.
const MaxSize = 1 << 20

// Body is a description without its HTML comments.
type Body struct {
	// Text has LF line endings and no control characters.
	Text string
	// Notes and DeveloperNotes are the blocks that hold a note, tidied.
	Notes, DeveloperNotes []string
	// SaysNone is set if a release-note block says that there is no note.
	SaysNone bool
	docs     []string
}

// Parse reads a description.
func Parse(description string) Body {
	text := strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(description, "\r\n", "\n"), "\r", "\n"), "\ufeff", "")
	body := Body{Text: withoutComments(inert.Printable(text))}
	for _, block := range blocks(strings.Split(body.Text, "\n")) {
		switch note := Tidy(block.text); {
		case note == "":
		case block.tag == "docs":
			body.docs = append(body.docs, block.text)
		case IsNone(note):
			body.SaysNone = body.SaysNone || !strings.HasPrefix(block.tag, "dev-")
		case strings.HasPrefix(block.tag, "dev-"):
			body.DeveloperNotes = append(body.DeveloperNotes, note)
		default:
			body.Notes = append(body.Notes, note)
		}
	}
	return body
}

// withoutComments keeps a comment that is never closed, and one that is only
// quoted in backticks, since dropping either could lose the note.
func withoutComments(text string) string {
	if !strings.Contains(text, "<!--") {
		return text
	}
	var kept strings.Builder
	inCode := false
	for {
		before, rest, found := strings.Cut(text, "<!--")
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		lineStart := strings.LastIndexByte(before, '\n') + 1
		opensCode := strings.Count(strings.ReplaceAll(before[lineStart:], "```", ""), "`")%2 == 1
		inCode = (inCode && lineStart == 0) != opensCode
		if next := strings.IndexAny(rest, "`\n"); inCode && next >= 0 && rest[next] == '`' {
			kept.WriteString("<!--")
			text = rest
			continue
		}
		// One that starts within a line, and would run on past a fence into the next comment, is only text.
		if inside, _, more := strings.Cut(rest, "<!--"); more && strings.TrimSpace(before[lineStart:]) != "" && !strings.Contains(inside, "-->") && strings.Contains(inside, "\n```") {
			kept.WriteString("<!--")
			text = rest
			continue
		}
		_, after, closed := strings.Cut(rest, "-->")
		if !closed {
			return kept.String() + "<!--" + rest
		}
		// A comment on lines of its own takes them with it.
		if text = after; strings.HasSuffix(before, "\n") {
			text = strings.TrimPrefix(after, "\n")
		}
	}
}

var (
	none       = regexp.MustCompile(`(?i)^[^\pL\pN]*(?:(?:none|no|n/?a)(?:[^\pL\pN]+|$))+$`)
	starBullet = regexp.MustCompile(`^(\s*)\*\s`)
)

// IsNone reports whether a note says only that there is none.
func IsNone(note string) bool { return len(note) < 100 && none.MatchString(note) }

// Tidy trims a note, turns "*" bullets into "-", and unwraps a lone bullet.
func Tidy(note string) string {
	note = strings.Trim(note, "\n"+blanks)
	lines := strings.Split(note, "\n")
	bullets, inSample := 0, false
	for i, line := range lines {
		if mark, _ := fence(line); mark != "" {
			inSample = !inSample
		} else if !inSample {
			lines[i] = starBullet.ReplaceAllString(line, "$1- ")
			if strings.HasPrefix(strings.TrimPrefix(lines[i], " "), "- ") {
				bullets++
			}
		}
	}
	if bullets == 1 && strings.HasPrefix(lines[0], "- ") {
		lines[0] = strings.TrimSpace(lines[0][2:])
		for i, line := range lines {
			lines[i] = strings.TrimPrefix(line, "  ")
		}
	}
	if note = strings.Join(lines, "\n"); note == "-" || note == "*" {
		return ""
	}
	return note
}
