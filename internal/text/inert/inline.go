package inert

import (
	"regexp"
	"strings"
)

const zeroWidthSpace = "&#8203;"

// inlineToken matches what escapeInline must look at. In a pattern, \x60 is a backtick.
var inlineToken = regexp.MustCompile(strings.Join([]string{
	// GitHub looks for mentions in the rendered text, where each of these is one.
	`(?:\\@|&#0*64;|&#[xX]0*40;|&commat;)[A-Za-z0-9][\w/-]*`, // \@dev-a
	`_@[A-Za-z0-9][\w/-]*`, // _@dev-a_
	`\B@&#?\w+;`,           // @&#100;ev-a

	// These are safe. They are matched only so that nothing inside them is escaped.
	`\\[[:punct:]]`,                                 // \<
	`<https?://[^\s<>\x60]+>`,                       // <https://example.com>
	`https?://[^\s<>()\[\]\\\x60]+`,                 // https://example.com/@dev-a
	`\(#\d+, @[\w-]+(?:\[bot\])?\)(?:\.?$| \[SIG )`, // a backport's note may end with its original's credit
	`\[@[\w-]+\]\(https?://[^\s<>()\x60]*`,          // [@dev-a](https://example.com

	// These may need escaping.
	`\x60+`,                                 // the start of a code span
	`<`,                                     // HTML
	`!\[`,                                   // an image
	`\]\(\s*(?i:javascript|vbscript|data):`, // a link that runs a script
	`\B@[A-Za-z0-9][\w/-]*`,                 // a mention
}, "|"))

var ticks = regexp.MustCompile("`+")

// escapeInline turns the HTML, images, script links and mentions of a paragraph
// into text. It leaves code spans as they are.
func escapeInline(paragraph string) string {
	if !strings.ContainsAny(paragraph, "@&`<[]") {
		return paragraph // all that needs escaping has one of these, and the pattern is slow
	}
	var out strings.Builder
	rest := paragraph
	for {
		at := inlineToken.FindStringIndex(rest)
		if at == nil {
			return out.String() + rest
		}
		out.WriteString(rest[:at[0]])
		token := rest[at[0]:at[1]]
		rest = rest[at[1]:]
		if token[0] == '`' {
			if end := closingTicks(rest, len(token)); end >= 0 {
				out.WriteString(token + rest[:end])
				rest = rest[end:]
				continue
			}
		}
		out.WriteString(escapeToken(token, out.String(), rest))
	}
}

// escapeToken returns the safe form of a match of inlineToken that opens no code span.
func escapeToken(token, before, after string) string {
	switch {
	case token[0] == '`':
		return strings.Repeat("\\`", len(token))
	case token == "<" && after != "" && strings.ContainsRune("0123456789=", rune(after[0])):
		return token // as in "<1.2", which starts no tag
	case token == "<":
		return "&lt;"
	case token == "![":
		return `\![`
	case token[0] == ']':
		return `]\` + token[1:]
	case strings.HasPrefix(token, "@&"):
		return "@" + zeroWidthSpace + strings.TrimPrefix(token[1:], zeroWidthSpace)
	case token[0] == '@':
		return escapeMention(token, before, after)
	case strings.HasPrefix(token, `\@`):
		return escapeMention(token[1:], before, after)
	case token[0] == '&':
		_, login, _ := strings.Cut(token, ";")
		return escapeMention("@"+login, before, after)
	case token[0] == '_' && !mailDomain.MatchString(after):
		mention := strings.TrimRight(token[1:], "_")
		closing := token[1+len(mention):]
		return "_" + escapeMention(mention, "_", closing+after[:min(1, len(after))]) + closing
	}
	return token
}

// mailDomain matches what follows "dev_@example" in a mail address.
var mailDomain = regexp.MustCompile(`^\.\pL`)

// escapeMention keeps "@dev-a" from notifying anyone, as a rule by making it a code span.
func escapeMention(mention, before, after string) string {
	// Next to a backtick the span would merge with its neighbour, and after a backslash it would not open.
	touchesTick := strings.HasSuffix(before, "`") || strings.HasPrefix(after, "`")
	if touchesTick || strings.HasSuffix(before, `\`) {
		return "@" + zeroWidthSpace + mention[1:]
	}
	return "`" + mention + "`"
}

// closingTicks returns the end of the first run of exactly n backticks, or -1.
func closingTicks(text string, n int) int {
	offset := 0
	for {
		run := ticks.FindStringIndex(text[offset:])
		if run == nil {
			return -1
		}
		offset += run[1]
		if run[1]-run[0] == n {
			return offset
		}
	}
}
