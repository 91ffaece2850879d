// Package english words counts and lists for messages, and splits text into words.
package english

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count returns "1 gate" or "2 gates".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// List returns "a", "a and b" or "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// OnOff returns "on" or "off".
func OnOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// Default describes a gate's default for a table: "on", or "on, locked".
func Default(on, locked bool) string {
	if locked {
		return OnOff(on) + ", locked"
	}
	return OnOff(on)
}

// Numbers returns "#1, #2".
func Numbers(numbers []int) string {
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = fmt.Sprintf("#%d", number)
	}
	return strings.Join(words, ", ")
}

// Capitalize makes the first letter upper-case.
func Capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(first) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Or joins alternatives: "a, b or c".
func Or(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " or " + items[len(items)-1]
}

// Words returns the runs of letters and digits in a text.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
