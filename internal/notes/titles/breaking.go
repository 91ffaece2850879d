package titles

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/fence"
)

// breakingMark matches "BREAKING CHANGE:" anywhere, "[breaking]", and "Breaking change:" at the start.
// It captures the word before capitals, which may deny them.
var breakingMark = regexp.MustCompile(`^(?i:breaking(?:[ -]changes?)?) ?[:!]\s*` +
	`|\s*[\[(](?i:breaking(?:[ -]changes?)?)!?[\])]:?` +
	`|(?:^|(\S+)[ -])BREAKING(?:[ -]CHANGES?\b)?(?: ?[:!]+| -|$)\s*|^BREAKING(?:[ -]CHANGES?)?\s+`)

// breakingLead matches "Breaking change:" at the start of a note, in any dress.
var breakingLead = regexp.MustCompile(`(?i)^[^\pL\d]{0,12}breaking(?:[ -]changes?)?[*_]*(?:[:!\]]| -)`)

// SaysBreaking reports whether a note starts by calling itself a breaking change.
func SaysBreaking(note string) bool { return breakingLead.MatchString(note) }

var denial = regexp.MustCompile(`(?i)^(?:no|non|not|avoid|without|of|the|a|for)$`)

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
	breakingFooter = regexp.MustCompile(`^(?:\*\*)?BREAKING[ -]CHANGES?(?:\*\*)?:(?:\*\*)?[ \t]*`)
	// footerEnd matches the start of a line that is no part of it: another footer, a heading, a rule, a command, a checkbox or HTML.
	footerEnd = regexp.MustCompile(`^(?:[A-Z][A-Za-z]*(?:-[A-Za-z]+)+: |(?:Refs?|Fixes|Closes|Resolves):? \S*(?:#|https?:)|Refs?: |` +
		`\(cherry picked|#+ |-{3,}|/\w|[-*] \[[ xX]\]|</?\w|\*\*.*\*\*:?\s*$|(?:\*\*)?BREAKING[ -]CHANGE)`)
	noBreaking = regexp.MustCompile(`(?i)^(?:there (?:are|is) )?no breaking changes?\b[^.]*\.?$`)
)

// Footers returns the text of each "BREAKING CHANGE:" in a description or a commit, up to the next footer.
// One in a code block or in <details> is a quotation.
func Footers(description string) []string {
	var footers []string
	var isOpen bool
	var code fence.Block
	details := 0
	for line := range strings.Lines(description) {
		lead := breakingFooter.FindString(line)
		switch {
		case code.IsOpen():
		case lead != "" && details <= 0:
			footers, isOpen = append(footers, ""), true
			line = line[len(lead):]
		case isOpen:
			isOpen = goesOn(footers[len(footers)-1], line)
		}
		if isOpen {
			footers[len(footers)-1] += line
		}
		code.Read(line)
		details += strings.Count(line, "<details") - strings.Count(line, "</details>")
	}
	for i, footer := range footers {
		footers[i] = strings.TrimSpace(footer)
	}
	return slices.DeleteFunc(footers, noBreaking.MatchString)
}

// goesOn reports whether a line belongs to a footer. In a squash's message, a star after a blank line starts the next commit.
func goesOn(footer, line string) bool {
	text := strings.TrimSpace(footer)
	isAwaited := text == "" || strings.HasSuffix(text, ":")
	isFenceAtMargin := fence.Is(line) && fence.Parse(line).Indent == ""
	isNew := strings.HasPrefix(line, "* ") && strings.HasSuffix(footer, "\n\n") || isFenceAtMargin
	return !footerEnd.MatchString(line) && (isAwaited || !isNew)
}

// bracketedKinds captures the "CHANGE/BUGFIX" of "[CHANGE/BUGFIX] Text".
var bracketedKinds = regexp.MustCompile(`^(?:\*\*)?\[([A-Z]+(?:[/ -][A-Z]+)*)\](?:\*\*)?:?[ \t]*`)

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
