package inert

import (
	"html"
	"regexp"
	"slices"
	"strings"
)

// Code returns text as a Markdown code span.
func Code(text string) string {
	text = Line(text)
	longest := longestTicks(text)
	if longest > 0 {
		text = " " + text + " "
	}
	mark := strings.Repeat("`", longest+1)
	return mark + text + mark
}

// CodeBlock returns text as a fenced Markdown block that it cannot close.
func CodeBlock(language, text string) string {
	fence := strings.Repeat("`", max(3, longestTicks(text)+1))
	return fence + language + "\n" + Log(strings.TrimRight(text, "\n")) + "\n" + fence
}

// Cell returns text as one cell of a Markdown table.
func Cell(text string) string {
	return strings.ReplaceAll(Markdown(Line(text)), "|", `\|`)
}

// markup matches what Markdown could read as more than text. "[bot]" is matched only to be left alone.
var markup = regexp.MustCompile("\\[bot\\]$|[][\\\\*`|<@]|~~|&#?\\w+;|\\b_|_\\b|^[#>+-]")

// Plain returns a name, such as a label or a tag, as Markdown that shows just that name.
func Plain(name string) string {
	name = strings.Join(strings.Fields(Printable(name)), " ")
	var out strings.Builder
	end := 0
	for _, at := range markup.FindAllStringIndex(name, -1) {
		out.WriteString(name[end:at[0]])
		end = at[1]
		switch mark := name[at[0]:end]; {
		case mark == "[bot]", mark == "@" && endsInWord.MatchString(name[max(0, at[0]-1):at[0]]):
			out.WriteString(mark)
		case mark == "@":
			out.WriteString("@" + zeroWidthSpace)
		case mark == "<":
			out.WriteString("&lt;")
		default:
			out.WriteString(`\` + mark)
		}
	}
	return Log(out.String() + name[end:])
}

var endsInWord = regexp.MustCompile(`[A-Za-z0-9]$`)

// scheme captures "javascript" in "javascript:a".
var scheme = regexp.MustCompile(`^([a-z][a-z0-9+.-]*):`)

// IsSafeURL reports whether an address can only lead to a page or to mail, wherever it is made a link.
func IsSafeURL(address string) bool {
	// Browsers skip spaces and control characters, and pages decode entities.
	bare := strings.Join(strings.Fields(Printable(html.UnescapeString(address))), "")
	match := scheme.FindStringSubmatch(strings.ToLower(bare))
	return match == nil || slices.Contains([]string{"http", "https", "mailto"}, match[1])
}

// Link returns a Markdown link, or the label alone if url is no web address.
func Link(label, url string) string {
	if !StartsWithURL(url) {
		return label
	}
	return "[" + label + "](" + URL(url) + ")"
}

// URL returns a web address in the form that a Markdown link needs, and "" for anything else.
func URL(url string) string {
	if !StartsWithURL(url) {
		return ""
	}
	escape := strings.NewReplacer(
		" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E",
		"|", "%7C", "`", "%60", `\`, "%5C", `"`, "%22",
	)
	return escape.Replace(Line(url))
}

// StartsWithURL reports whether text starts with a web address, the only kind that is made a link.
func StartsWithURL(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

// longestTicks returns the length of the longest run of backticks.
func longestTicks(text string) int {
	longest := 0
	for _, run := range ticks.FindAllString(text, -1) {
		longest = max(longest, len(run))
	}
	return longest
}

// numberOrSafe matches "#12", and the code spans, links and addresses in which that is to stay as it is.
var numberOrSafe = regexp.MustCompile(`\x60+[^\x60]*\x60+|\[[^\]]*\]\([^)]*\)|https?://\S+|[\w&\\/!]?#\d+\b`)

// LinkNumbers makes a link of each "#12" in some Markdown. address is what stands before the number in it.
func LinkNumbers(address, markdown string) string {
	return numberOrSafe.ReplaceAllStringFunc(markdown, func(match string) string {
		if match[0] != '#' {
			return match
		}
		return Link(match, address+match[1:])
	})
}
