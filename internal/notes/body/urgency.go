package body

import (
	"regexp"
	"strings"
)

var (
	actionWords = regexp.MustCompile(`(?i)(?:\b|_)action\s+required`)
	denial      = regexp.MustCompile(`(?i)\b(?:no|not|without)[ \n](?:(?:any|an|user|operator|admin\w*|further|immediate|additional|manual|special|specific|other|extra|explicit)[ \n]){0,3}` +
		`actions?[ \n](?:is |are )?required|action required\W{0,4}:\W{0,4}(?:none|no|n/a)\W*$`)
	// The words go only where they are a heading, not where they start a sentence.
	actionPrefix = regexp.MustCompile(`^[*_]*(?:(?i:[\[(]action required[\])])[*_:]*|(?i:action required)[*_]*[ ]*(?:[:!.–—]+[*_]*|-\s|\n)|ACTION REQUIRED[*_]*\s)[ ]*(?:-\s)?\s*`)
)

// Urgency reports whether a note says "action required", and whether it says
// that none is.
func Urgency(note string) (required, denied bool) {
	if !strings.Contains(strings.ToLower(note), "required") {
		return false, false
	}
	rest := denial.ReplaceAllString(note, " ")
	return actionWords.MatchString(rest), rest != note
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
