// Package inert keeps text from a pull request as text wherever it is shown.
package inert

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
)

// Printable drops the characters that steer a terminal or reorder text.
// Tabs and line feeds stay.
func Printable(text string) string {
	plain := 0
	for plain < len(text) && (' ' <= text[plain] && text[plain] <= '~' || text[plain] == '\n') {
		plain++
	}
	if plain == len(text) { // nearly always, and several times as fast
		return text
	}
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text)
}

var workflowCommand = regexp.MustCompile(`(?m)^([\s\p{Z}\p{Cf}]*)(::[A-Za-z].*::)`)

// Log makes text safe for a terminal and for the log of GitHub Actions, which
// obeys "::name::" at the start of a line and "##[name]" anywhere. A backslash
// breaks both, and Markdown does not show it.
func Log(text string) string {
	text = strings.ReplaceAll(Printable(text), "##[", `##\[`)
	if !strings.Contains(text, "::") {
		return text
	}
	return workflowCommand.ReplaceAllString(text, `$1\$2`)
}

// Line is Log for text that must fit on one line.
func Line(text string) string {
	return Log(strings.Join(strings.Fields(text), " "))
}

// JSON encodes a value, indented, so that printing it in a workflow's log
// runs no command. It decodes to the same value.
func JSON[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return bytes.ReplaceAll(out.Bytes(), []byte("##["), []byte(`##\u005b`)), err
}
