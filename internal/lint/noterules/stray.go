package noterules

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var (
	// fencedText matches a fenced block, closed or not. Its groups are the tag and the text.
	fencedText  = regexp.MustCompile("(?ms)^[ \t]*(?:```+|~~~+|''')[ \t]*([^\n`]*)\n(.*?)(?:^[ \t]*(?:```+|~~~+|''')|\\z)")
	noteHeading = regexp.MustCompile(`(?im)^(?:#+ *|\*\*)(?:[^\n]*user[- ]facing change[^\n*]*|release[- ]notes?)[*:? ]*`)
	// nextHeading matches what ends the text under a heading: another one, a rule, a bot's command or a commit's trailer.
	nextHeading = regexp.MustCompile(`(?m)^(?:#+ |\*\*[^\n]*\*\*:?\s*$|---+\s*$|/[a-z-]+(?: |$)|[\w-]+-(?:by|commit):)`)
	saysNo      = regexp.MustCompile(`(?i)^\W*(?:(?:no|none|n/a|nope)\s*(?:$|[^\w\s])|no (?:user|change|release|func|behav))`)
)

// findStrayNote returns what the author seems to have meant as the note, or "".
func findStrayNote(pr *pull, template string) string {
	if len(pr.notes) > 0 || len(pr.description.Notes) > 0 || pr.description.SaysNone || pr.description.Placeholder != "" {
		return ""
	}
	note := inMisspeltFence(pr.description.Text)
	if strings.TrimSpace(note) == "" {
		note = underNoteHeading(pr.description.Text, template)
	}
	// The tag may have slipped onto the line below the fence.
	if first, rest, _ := strings.Cut(strings.TrimSpace(note), "\n"); isNearlyTag(first) {
		note = rest
	}
	note = body.Tidy(note)
	if body.IsNone(note) || saysNo.MatchString(note) {
		return "NONE"
	}
	if !strings.ContainsFunc(note, unicode.IsLetter) {
		return ""
	}
	return note
}

func inMisspeltFence(text string) string {
	for _, fence := range fencedText.FindAllStringSubmatch(text, -1) {
		if tag, content := fence[1], fence[2]; isNearlyTag(tag) && content != "" {
			return content
		}
	}
	return ""
}

func isNearlyTag(tag string) bool {
	_, edits := spelling.Nearest(strings.TrimSpace(tag), []string{"release-note", "release-notes"})
	return edits <= 3
}

// underNoteHeading returns the first fenced block, or else the bare text, below the heading that asks for a note.
func underNoteHeading(text, template string) string {
	heading := noteHeading.FindStringIndex(text)
	if heading == nil {
		return ""
	}
	section := withoutTemplate(text[heading[1]:], template)
	if end := nextHeading.FindStringIndex(section); end != nil {
		section = section[:end[0]]
	}
	if fence := fencedText.FindStringSubmatch(section); fence != nil && fence[1] != "docs" && strings.TrimSpace(fence[2]) != "" {
		return fence[2]
	}
	return fencedText.ReplaceAllString(section, "")
}

// withoutTemplate drops the template's own prose, which is nobody's note.
func withoutTemplate(text, template string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !isTemplateProse(line, template) || nextHeading.MatchString(line) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func isTemplateProse(line, template string) bool {
	const shortest = 20 // a shorter line could be the author's too
	line = strings.TrimSpace(line)
	return len(line) > shortest && (strings.Contains(template, line) || stockPhrases.MatchString(line))
}

// stockPhrases are those of Kubernetes' template, which many projects copy.
var stockPhrases = regexp.MustCompile(`(?i)enter your (?:extended )?release note|just write .?none.? in|a release note is required:|^additional documentation e\.g\.`)
