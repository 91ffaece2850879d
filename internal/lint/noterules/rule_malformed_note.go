package noterules

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var malformedNote = rule{
	Rule: lint.Rule{
		Name: "malformed-note", Severity: lint.Error,
		Summary: "The note is there, but would be lost.",
		Doc: "It is in a misspelt fence, or is an untagged fence or bare text under the template's user-facing-change heading. " +
			"With the `release-note-none` label it is only a warning, and only for a real note.",
	},
	each: func(p *pass, pr *pull) {
		note, found := p.strayNote(pr)
		if !found || pr.reason == changelog.ReasonNone && note == "NONE" {
			return
		}
		f := lint.Finding{Message: "the note is not in a release-note block, so it would be lost; write it like this", Detail: block(note)}
		if pr.reason == changelog.ReasonNone {
			f.Severity = lint.Warning
			f.Message = "the note is not in a release-note block, and the pull request is labelled as having none; to publish it, remove the label and write it like this"
		}
		p.add(pr.Number, f)
	},
}

var (
	fencedText  = regexp.MustCompile("(?ms)^[ \t]*(?:```+|~~~+|''')[ \t]*([^\n`]*)\n(.*?)(?:^[ \t]*(?:```+|~~~+|''')|\\z)")
	noteHeading = regexp.MustCompile(`(?im)^(?:#+ *|\*\*)(?:[^\n]*user[- ]facing change[^\n*]*|release[- ]notes?)[*:? ]*`)
	nextHeading = regexp.MustCompile(`(?m)^(?:#+ |\*\*[^\n]*\*\*:?\s*$|---+\s*$|/[a-z-]+(?: |$)|Signed-off-by:|Kubernetes-commit:)`)
	saysNo      = regexp.MustCompile(`(?i)^\W*(?:(?:no|none|n/a|nope)\s*(?:$|[^\w\s])|no (?:user|change|release|func|behav))`)
)

// strayNote returns what the author seems to have meant as the note.
func (p *pass) strayNote(pr *pull) (string, bool) {
	if len(pr.notes) > 0 || len(pr.body.Notes) > 0 || pr.body.SaysNone {
		return "", false
	}
	note := ""
	for _, fence := range fencedText.FindAllStringSubmatch(pr.body.Text, -1) {
		if isNearlyTag(fence[1]) && note == "" {
			note = fence[2]
		}
	}
	if at := noteHeading.FindStringIndex(pr.body.Text); at != nil && strings.TrimSpace(note) == "" {
		note = p.withoutTemplate(pr.body.Text[at[1]:])
		if end := nextHeading.FindStringIndex(note); end != nil {
			note = note[:end[0]]
		}
		if fence := fencedText.FindStringSubmatch(note); fence != nil && fence[1] != "docs" && strings.TrimSpace(fence[2]) != "" {
			note = fence[2]
		} else {
			note = fencedText.ReplaceAllString(note, "")
		}
	}
	if first, rest, _ := strings.Cut(strings.TrimSpace(note), "\n"); isNearlyTag(first) {
		note = rest
	}
	if note = body.Tidy(note); body.IsNone(note) || saysNo.MatchString(note) {
		note = "NONE"
	}
	return note, strings.ContainsFunc(note, unicode.IsLetter)
}

func isNearlyTag(tag string) bool {
	_, edits := spelling.Nearest(strings.TrimSpace(tag), []string{"release-note", "release-notes"})
	return edits <= 3
}

// withoutTemplate drops the template's own prose, which is nobody's note.
func (p *pass) withoutTemplate(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !p.isTemplateProse(line) || nextHeading.MatchString(line) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func (p *pass) isTemplateProse(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) > 20 && (strings.Contains(p.Template, line) || stockPhrases.MatchString(line))
}

var stockPhrases = regexp.MustCompile(`(?i)enter your (?:extended )?release note|just write .?none.? in|a release note is required:|^additional documentation e\.g\.`)
