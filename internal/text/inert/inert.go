// Package inert keeps text from a pull request as text wherever it is shown.
package inert

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable drops the characters that steer a terminal or reorder text.
// Tabs and line feeds stay.
func Printable(text string) string {
	// Nearly all text is plain, and this check is several times as fast as strings.Map.
	if isPlainASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if isUnprintable(r) {
			return -1
		}
		return r
	}, text)
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < ' ' || c > '~') && c != '\n' {
			return false
		}
	}
	return true
}

func isUnprintable(r rune) bool {
	if r > unicode.MaxLatin1 {
		return unicode.Is(unicode.Bidi_Control, r)
	}
	return unicode.IsControl(r) && r != '\n' && r != '\t'
}

// workflowCommand matches a line such as "::error::text", even after spaces or invisible characters.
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

// compilerError matches the part of a line that makes it an error to the problem matcher of actions/setup-go.
var compilerError = regexp.MustCompile(`(\.go(?::\d+:\d+)?): `)

// Unmatched keeps plain lines of a workflow's log from being shown as errors of the Go compiler.
func Unmatched(text string) string { return compilerError.ReplaceAllString(text, "$1 - ") }

// Line is Log for text that must fit on one line.
func Line(text string) string {
	return Log(strings.Join(strings.Fields(text), " "))
}

// HTML is Log for a page, in which an entity looks the same to a reader.
func HTML(page string) string {
	page = strings.ReplaceAll(Printable(page), "##[", "##&#91;")
	return workflowCommand.ReplaceAllStringFunc(page, func(command string) string {
		return strings.Replace(command, "::", "&#58;:", 1)
	})
}

// steering matches what the JSON encoder leaves as it is, and a log or a terminal would obey.
var steering = regexp.MustCompile(`##\[|[\x{7f}-\x{9f}\x{61c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

// JSON encodes a value, indented, so that printing it runs no workflow command
// and steers no terminal. It decodes to the same value.
func JSON[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return steering.ReplaceAllFunc(out.Bytes(), func(match []byte) []byte {
		last, size := utf8.DecodeLastRune(match)
		return fmt.Appendf(nil, `%s\u%04x`, match[:len(match)-size], last)
	}), err
}
