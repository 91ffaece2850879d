// Package titles reads a note from the title of a pull request, or the subject of a commit.
package titles

import (
	"regexp"
	"strings"
)

// Prefixes give the meaning of each type, such as "feat", each symbol, such as "✨", and each kind in brackets, such as "[BUGFIX]".
type Prefixes struct{ Types, Symbols, Brackets map[string]string }

// Title is a title taken apart.
type Title struct {
	// Text lacks the prefixes, and what marks a backport.
	Text, Scope string
	// Meanings are those of the symbols, or else of the type.
	Meanings []string
	// Breaking is set by the "!" of "feat!:", or by words such as "BREAKING CHANGE:".
	Breaking           bool
	HasType, HasSymbol bool
}

var (
	// typePrefix matches "feat(api)!: ". It captures the type, the scope and any "!".
	typePrefix = regexp.MustCompile(`^([A-Za-z][\w-]*)(!?) ?(?:\(([^()]*)\))?(!?) ?:\s*`)
	bracketed  = regexp.MustCompile(`^\[(\w+)\]`)
	// bareScope matches "(command line): " and "(api) ". Several words with no colon are an aside.
	bareScope = regexp.MustCompile(`^(?:\(([^()]+)\) ?:|\(([^()\s]+)\)) `)
)

// Parse takes a title apart.
func (p Prefixes) Parse(title string) Title {
	t := Title{Text: WithoutBackportMarks(title)}
	const mostSymbols = 5
	for range mostSymbols {
		if !p.cutSymbol(&t) {
			break
		}
		t.Text = WithoutBackportMarks(t.Text)
	}
	t.cutBreaking()
	if match := typePrefix.FindStringSubmatch(t.Text); match != nil {
		t.Breaking = t.Breaking || match[2]+match[4] != "" || strings.EqualFold(match[3], "breaking")
		if meaning := p.Types[strings.ToLower(match[1])]; meaning != "" {
			t.HasType = true
			t.Scope = strings.TrimSpace(match[3])
			t.Text = t.Text[len(match[0]):]
			t.addUnlessSymbol(meaning)
			t.cutBreaking()
		}
	}
	if meanings, text := CutBrackets(t.Text, p.Brackets); meanings != nil && text != "" && !t.HasType {
		t.Text, t.HasType = text, true
		t.Meanings = append(t.Meanings, meanings...)
	}
	if t.HasSymbol && !t.HasType {
		t.cutBareScope()
	}
	// "[Bug] Text" is no convention that can be cut off safely, but it tells the kind.
	if match := bracketed.FindStringSubmatch(t.Text); match != nil && !t.HasType {
		t.addUnlessSymbol(p.Types[strings.ToLower(match[1])])
	}
	return t
}

// cutBareScope takes off the scope of "🐛 (api): Text", where the symbol stands for the type.
func (t *Title) cutBareScope() {
	match := bareScope.FindStringSubmatch(t.Text)
	if match == nil {
		return
	}
	t.Scope = strings.TrimSpace(match[1] + match[2])
	t.Text = t.Text[len(match[0]):]
}

func (t *Title) addUnlessSymbol(meaning string) {
	if !t.HasSymbol && meaning != "" {
		t.Meanings = append(t.Meanings, meaning)
	}
}

// variationSelector follows "⚠" or not, by the keyboard.
const variationSelector = "\ufe0f"

// cutSymbol takes off the longest symbol that the text starts with, and reports whether there is one.
func (p Prefixes) cutSymbol(t *Title) bool {
	longest, meaning := "", ""
	for symbol, its := range p.Symbols {
		symbol = strings.TrimSuffix(symbol, variationSelector)
		starts := len(t.Text) >= len(symbol) && strings.EqualFold(t.Text[:len(symbol)], symbol)
		// Of two that differ only in how they are typed, the same one must win each time.
		if starts && its != "" && (len(symbol) > len(longest) || len(symbol) == len(longest) && its < meaning) {
			longest, meaning = symbol, its
		}
	}
	if longest == "" {
		return false
	}
	rest := strings.TrimLeft(t.Text[len(longest):], " "+variationSelector)
	t.Text = strings.TrimSpace(strings.TrimPrefix(rest, ": "))
	t.Meanings = append(t.Meanings, meaning)
	t.HasSymbol = true
	return true
}

const branch = `(?:release[-/][\w./-]+|release v?\d[\w.-]*|v?\d+\.\d+[\w.-]*|v\d+\.x|main|master)`

var (
	// backportLead matches what backport tools put before a title.
	backportLead = regexp.MustCompile(`(?i)^(?:` + strings.Join([]string{
		`\[` + branch + `\]:?`, // [release-1.4]
		`\[(?:PR #\S+ )?(?:backport|cherry[- ]?pick)\b[^\]]*\]:?`, // [Backport 2.x]
		`release-\d[\w.-]*:`, // release-22.2:
		`(?:automated )?(?:cherry[- ]?pick|backport)(?: of| PR)?(?:,? #\d+)+(?::|$)`, // Automated cherry pick of #12:
	}, "|") + `)\s*`)
	// backportTail matches "(backport #12)", "(cherry-pick #12 for 3.1)", "[backport: release/v1.4]" and "(GH-12)".
	backportTail = regexp.MustCompile(`(?i)\s*(?:\((?:(?:backport|copy|cherry[- ]?pick) #\d+[^()]*|GH-\d+)\)|\[backport:? [^\]]*\])$`)
	// backportFrame captures the title in "Backport PR #12 on branch 1.x (TITLE)" and "Backport of TITLE into release/1.4".
	backportFrame = regexp.MustCompile(`^Backport (?:PR #\d+ on branch \S+ \((.+)\)|of (.+) into \S+)$`)
)

// WithoutBackportMarks returns a backport's title as its original had it, and any other title as it is.
func WithoutBackportMarks(title string) string {
	const longest = 1000 // four times what GitHub allows, which bounds the loops
	title = strings.Join(strings.Fields(title), " ")
	if len(title) > longest {
		return title
	}
	title = backportFrame.ReplaceAllString(title, "$1$2")
	for backportLead.MatchString(title) {
		title = backportLead.ReplaceAllString(title, "")
	}
	if !strings.HasSuffix(title, ")") && !strings.HasSuffix(title, "]") {
		return title // far cheaper than the pattern
	}
	return backportTail.ReplaceAllString(title, "")
}
