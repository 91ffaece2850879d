package inert

import "strings"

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

// Link returns a Markdown link, or the label alone if url is no web address.
func Link(label, url string) string {
	if !StartsWithURL(url) {
		return label
	}
	escape := strings.NewReplacer(
		" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E",
		"|", "%7C", "`", "%60", `\`, "%5C", `"`, "%22",
	)
	return "[" + label + "](" + escape.Replace(Line(url)) + ")"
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
