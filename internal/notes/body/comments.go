package body

import "strings"

const (
	commentStart = "<!--"
	commentEnd   = "-->"
)

// withoutComments removes HTML comments. It keeps a "<!--" that is never closed
// or that is only part of the text, since dropping what follows could lose the note.
func withoutComments(text string) string {
	if !strings.Contains(text, commentStart) {
		return text
	}
	var kept strings.Builder
	inCode := false
	for {
		before, rest, found := strings.Cut(text, commentStart)
		kept.WriteString(before)
		if !found {
			return kept.String()
		}

		lineStart := strings.LastIndexByte(before, '\n') + 1
		sameLine := before[lineStart:]
		if lineStart > 0 {
			inCode = false // a code span is not followed past the end of its line
		}
		if hasUnpairedTick(sameLine) {
			inCode = !inCode
		}
		quoted := inCode && hasTickOnFirstLine(rest)
		stray := strings.TrimSpace(sameLine) != "" && crossesFenceUnclosed(rest)
		if quoted || stray {
			kept.WriteString(commentStart)
			text = rest
			continue
		}

		_, after, closed := strings.Cut(rest, commentEnd)
		if !closed {
			return kept.String() + commentStart + rest
		}
		// A comment on lines of its own leaves no blank line behind.
		if strings.HasSuffix(before, "\n") {
			after = strings.TrimPrefix(after, "\n")
		}
		text = after
	}
}

// hasUnpairedTick reports whether text opens or closes a code span. Fence marks do not count.
func hasUnpairedTick(text string) bool {
	return strings.Count(strings.ReplaceAll(text, "```", ""), "`")%2 == 1
}

func hasTickOnFirstLine(text string) bool {
	next := strings.IndexAny(text, "`\n")
	return next >= 0 && text[next] == '`'
}

// crossesFenceUnclosed reports whether the text after a "<!--" passes a fence
// and reaches the next comment, with no "-->" on the way.
func crossesFenceUnclosed(text string) bool {
	between, _, another := strings.Cut(text, commentStart)
	return another && !strings.Contains(between, commentEnd) && strings.Contains(between, "\n```")
}
