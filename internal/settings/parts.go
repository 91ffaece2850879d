package settings

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// part is a file within a text: a here-document of a script, or a part of a machine's user data.
type part struct {
	text string
	// line is the line of the text on which it starts.
	line  int
	owner Owner
}

var (
	// hereDocument captures the word that ends one.
	hereDocument = regexp.MustCompile(`(?:^|[^<])<<-?\s*["'\\]?([A-Za-z_]\w*)`)
	mimeBoundary = regexp.MustCompile(`(?i)^Content-Type:\s*multipart/.*boundary="?([^"\s;]+)`)
)

// takeOutParts returns the parts of a text, and the text with blank lines in their place.
func takeOutParts(text string) (string, []part) {
	lines := strings.Split(text, "\n")
	var parts []part
	boundary := ""
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if match := mimeBoundary.FindStringSubmatch(line); match != nil {
			boundary = "--" + match[1]
		}
		start, end := i+1, -1
		var owner Owner
		switch here := hereDocument.FindStringSubmatch(line); {
		case boundary != "" && line == boundary:
			start = max(start, nextLine(lines, start, "")+1) // after the part's headers
			end = nextLine(lines, start, boundary, boundary+"--")
		case here != nil && !strings.HasPrefix(line, "#"):
			end = nextLine(lines, start, here[1])
			owner = ownerOfTarget(line)
		}
		if end < 0 {
			continue
		}
		parts = append(parts, part{text: strings.Join(lines[start:end], "\n"), line: start + 1, owner: owner})
		clear(lines[start:end])
		i = end - 1
	}
	return strings.Join(lines, "\n"), parts
}

// nextLine returns the index of the first line from start on that is one of some texts, or -1.
func nextLine(lines []string, start int, texts ...string) int {
	for i := start; i < len(lines); i++ {
		if slices.Contains(texts, strings.TrimSpace(lines[i])) {
			return i
		}
	}
	return -1
}

// ownerOfTarget returns the component after which a command's file is named, if any.
func ownerOfTarget(command string) Owner {
	var owner Owner
	for name := range strings.FieldsSeq(command) {
		owner = cmp.Or(owner, ownerOfFile(strings.Trim(name, `>"'`)))
	}
	return owner
}
