package prbody

import (
	"regexp"
	"strings"
)

var (
	actionWords = regexp.MustCompile(`(?i)(\b(?:no|not|without)\s+(?:[\w/-]+\s+){0,3})?(?:\b|_)action\s+required(\W{0,4}:\W{0,4}(?:none|no|n/a)\W*$)?`)
	// The words go only where they are a heading, not where they start a sentence.
	actionPrefix = regexp.MustCompile(`^[*_]*(?:(?i:[\[(]action required[\])])[*_:]*|(?i:action required)[*_]*[ ]*(?:[:!.–—]+[*_]*|-\s|\n)|ACTION REQUIRED[*_]*\s)[ ]*(?:-\s)?\s*`)
)

// Urgency reports whether a note says "action required", and whether it says
// that none is.
func Urgency(note string) (required, denied bool) {
	if !strings.Contains(strings.ToLower(note), "required") {
		return false, false
	}
	for _, match := range actionWords.FindAllStringSubmatch(note, -1) {
		if match[1] == "" && match[2] == "" {
			required = true
		} else {
			denied = true
		}
	}
	return required, denied
}

// CutUrgency drops "action required" from the very start of a note.
func CutUrgency(note string) string {
	prefix := actionPrefix.FindString(note)
	if prefix == "" || prefix == note {
		return note
	}
	if strings.Contains(prefix, "\n") { // what follows may be a list, with its first bullet
		return Tidy(note[strings.IndexByte(prefix, '\n'):])
	}
	return note[len(prefix):]
}
