package body

import (
	"regexp"
	"strings"
)

var (
	actionWords = regexp.MustCompile(`(?i)(?:\b|_)action\s+required`)

	// denial matches "no action required", "no further user action is required" and "Action required: none".
	denial = regexp.MustCompile(`(?i)\b(?:no|not|without)[ \n]` +
		`(?:(?:any|an|user|operator|admin\w*|further|immediate|additional|manual|special|specific|other|extra|explicit)[ \n]){0,3}` +
		`actions?[ \n](?:is |are )?required` +
		`|action required\W{0,4}:\W{0,4}(?:none|no|n/a)\W*$`)

	// actionPrefix matches the words where they head a note. It does not match
	// the start of a sentence, such as "Action required if you use X".
	actionPrefix = regexp.MustCompile(`^[*_]*(?:` +
		`(?i:[\[(]action required[\])])[*_:]*` + // "[Action required]"
		`|(?i:action required)[*_]*[ ]*(?:[:!.–—]+[*_]*|-\s|\n)` + // "**Action required:**"
		`|ACTION REQUIRED[*_]*\s` + // capitals need no punctuation
		`)[ ]*(?:-\s)?\s*`)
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
	// If a list follows, the prefix includes its first bullet. Cutting at the line's end keeps that.
	if lineEnd := strings.IndexByte(prefix, '\n'); lineEnd >= 0 {
		return Tidy(note[lineEnd:])
	}
	return note[len(prefix):]
}
