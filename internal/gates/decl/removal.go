package decl

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
)

var (
	// removal matches "remove in 1.36", "drop the gate after v1.35", "removal: 1.36" and
	// "removed (1.38)". Its groups are the preposition, if there is one, and the version.
	removal = regexp.MustCompile(`(?i)\b(?:remove?d?|removal|deleted?|drop(?:ped)?)\b` +
		`(?:\s+(?:it|this|the|feature|gate|flag|completely|entirely|planned|scheduled|is))*` +
		`\s*(?:(in|at|by|for|with|from|after)\s+(?:the\s+)?(?:release\s+|version\s+|kubernetes\s+|k8s\s+)?` +
		`|:\s*|in \+\d+ releases \(|\()v?(\d+\.\d+)`)
	// notAPlan matches the end of the words before a removal that is in the past,
	// denied or about something else: "was ", "should not be ", "an API that is ".
	notAPlan = regexp.MustCompile(`(?i)(?:\b(?:was|were|been|not|never|(?:which|that)(?: \w+){0,2})|n't)(?: be)?\s+$`)
	// tombstone matches the comment of a gate that is kept only so that setting it does no harm.
	tombstone = regexp.MustCompile(`(?i)\bnow[- ]removed\b|\b(?:gate|flag|feature) (?:was|has been) removed\b|\btombstone\b`)
)

// RemoveIn returns the version of a remark such as "remove in 1.36". Of
// several, the latest counts, since a plan is put off more often than brought forward.
func (c Comment) RemoveIn() (version featuregates.Version) {
	isTombstone := slices.ContainsFunc(c, func(line Line) bool { return tombstone.MatchString(line.Text) })
	for i, line := range c {
		// A remark that starts on this line may wrap onto the next.
		text := line.Text
		if i+1 < len(c) && c[i+1].Start.Line == line.Start.Line+1 {
			text += " " + c[i+1].Text
		}
		for _, match := range removal.FindAllStringSubmatchIndex(text, -1) {
			start := match[0]
			isRecord := isTombstone && strings.HasPrefix(strings.ToLower(text[start:]), "removed") && !strings.HasSuffix(text[:start], "be ")
			if start >= len(line.Text) || isRecord || notAPlan.MatchString(text[:start]) {
				continue
			}
			if planned, ok := removalVersion(text, match); ok && version.Before(planned) {
				version = planned
			}
		}
	}
	return version
}

// removalVersion returns the first release without the gate, given the offsets
// of a match of removal in text.
func removalVersion(text string, match []int) (featuregates.Version, bool) {
	version, err := featuregates.ParseVersion(text[match[4]:match[5]])
	if err != nil {
		return featuregates.Version{}, false
	}
	hasPreposition := match[2] >= 0
	if hasPreposition && strings.EqualFold(text[match[2]:match[3]], "after") {
		return version.AddMinor(1), true
	}
	return version, true
}
