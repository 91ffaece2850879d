package titles

import (
	"strings"

	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

// breakingMark matches "BREAKING CHANGE:" anywhere, "[breaking]", and "Breaking change:" at the start.
// It captures the word before capitals, which may deny them.
var breakingMark = lazyregexp.New(`^(?i:breaking(?:[ -]changes?)?) ?[:!]\s*` +
	`|\s*[\[(](?i:breaking(?:[ -]changes?)?)!?[\])]:?` +
	`|(?:^|(\S+)[ -])BREAKING(?:[ -]CHANGES?\b)?(?: ?[:!]+| -|$)\s*|^BREAKING(?:[ -]CHANGES?)?\s+`)

var denial = lazyregexp.New(`(?i)^(?:no|non|not|avoid|without|of|the|a|for)$`)

// cutBreaking takes off the words with which a title says that it is a breaking change.
func (t *Title) cutBreaking() {
	if !strings.Contains(strings.ToLower(t.Text), "breaking") {
		return // far cheaper than the pattern
	}
	at := breakingMark.FindStringSubmatchIndex(t.Text)
	if at == nil {
		return
	}
	before, after := t.Text[:at[0]], t.Text[at[1]:]
	if at[2] >= 0 {
		if denial.MatchString(t.Text[at[2]:at[3]]) {
			return
		}
		before = t.Text[:at[3]] + " "
	}
	t.Breaking = true
	if rest := strings.Trim(before+after, " -"); rest != "" {
		t.Text = rest
	}
}

var (
	// breakingFooter matches the words that start one, plain or in bold.
	breakingFooter = lazyregexp.New(`(?m)^(?:\*\*)?BREAKING[ -]CHANGES?(?:\*\*)?:(?:\*\*)?[ \t]*`)
	// footerEnd matches the start of a line that is no part of it: another footer, a heading, a rule or a fence.
	footerEnd = lazyregexp.New("^(?:[A-Z][A-Za-z]*(?:-[A-Za-z]+)+: |(?:Refs?|Fixes|Closes|Resolves):? \\S*(?:#|https?:)|Refs?: |" +
		`\(cherry picked|#+ |-{3,}|` + "```" + `|(?:\*\*)?BREAKING[ -]CHANGE)`)
)

// Footers returns the text of each "BREAKING CHANGE:" in a description or a commit. That is the
// rest of its paragraph, and the next paragraph too if the first is empty or ends with a colon.
func Footers(description string) []string {
	var footers []string
	for _, at := range breakingFooter.FindAllStringIndex(description, -1) {
		var lines []string
		for i, line := range strings.Split(description[at[1]:], "\n") {
			text := strings.TrimSpace(strings.Join(lines, "\n"))
			isWhole := text != "" && !strings.HasSuffix(text, ":")
			if i > 0 && (footerEnd.MatchString(line) || strings.TrimSpace(line) == "" && isWhole) {
				break
			}
			lines = append(lines, line)
		}
		footers = append(footers, strings.TrimSpace(strings.Join(lines, "\n")))
	}
	return footers
}

// bracketedKinds captures the "CHANGE/BUGFIX" of "[CHANGE/BUGFIX] Text".
var bracketedKinds = lazyregexp.New(`^\[([A-Z]+(?:[/ -][A-Z]+)*)\]:?[ \t]*`)

// CutBrackets takes kinds such as "[BUGFIX]" from the start of a line, and returns their meanings. Those are nil if it has none.
func CutBrackets(line string, known map[string]string) (meanings []string, rest string) {
	match := bracketedKinds.FindStringSubmatch(line)
	if match == nil {
		return nil, line
	}
	for kind := range strings.SplitSeq(strings.ToLower(match[1]), "/") {
		if known[kind] == "" {
			return nil, line
		}
		meanings = append(meanings, known[kind])
	}
	more, rest := CutBrackets(line[len(match[0]):], known)
	return append(meanings, more...), rest
}
