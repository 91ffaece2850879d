package body

import (
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/internal/text/fence"
)

var (
	// none matches "NONE", "No", "N/A" and "None required", in any case, repeated or with punctuation around them.
	none        = regexp.MustCompile(`(?i)^[^\pL\pN]*(?:(?:none|no|n/?a|not applicable|(?:none|not|no release notes?) (?:is )?(?:required|needed))(?:[^\pL\pN]+|$))+$`)
	placeholder = regexp.MustCompile(`(?i)^[^\pL\pN]*(?:tbd|tba|to ?do|wip|fixme|to be (?:done|added|written|determined))[^\pL\pN]*$`)
	starBullet  = regexp.MustCompile(`^(\s*)\*\s`)
)

// IsNone reports whether a note says only that there is none.
func IsNone(note string) bool { return len(note) < 100 && none.MatchString(note) }

// isPlaceholder reports whether a note says only that one is to come.
func isPlaceholder(note string) bool { return len(note) < 100 && placeholder.MatchString(note) }

// Tidy trims a note, turns "*" bullets into "-", and unwraps a lone bullet.
func Tidy(note string) string {
	lines := strings.Split(strings.Trim(note, "\n"+blanks), "\n")
	bullets := useDashBullets(lines)
	if bullets == 1 && strings.HasPrefix(lines[0], "- ") {
		unwrapBullet(lines)
	}
	note = strings.Join(lines, "\n")
	if note == "-" || note == "*" {
		return ""
	}
	return note
}

// useDashBullets rewrites the "*" bullets outside code samples, in place. It
// returns how many bullets there are at the top level.
func useDashBullets(lines []string) (bullets int) {
	inSample := false
	for i, line := range lines {
		if fence.Is(line) {
			inSample = !inSample
			continue
		}
		if inSample {
			continue
		}
		lines[i] = starBullet.ReplaceAllString(line, "$1- ")
		if strings.HasPrefix(lines[i], "- ") || strings.HasPrefix(lines[i], " - ") {
			bullets++
		}
	}
	return bullets
}

// unwrapBullet turns a list of one item into plain text, in place.
func unwrapBullet(lines []string) {
	lines[0] = strings.TrimSpace(strings.TrimPrefix(lines[0], "- "))
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, "  ")
	}
}
