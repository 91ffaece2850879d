// Package stencil makes a form of a published line, by cutting holes where it speaks of one release or one change.
package stencil

import (
	"regexp"
	"strings"
)

// Stencil is text with holes. Each is named by the template action that fills it.
type Stencil string

// Noncharacters enclose a hole, since Unicode sets them aside for such use.
const (
	Open  = "\ufdd0"
	Close = "\ufdd1"
)

// Of returns a stencil with no holes. Stray bytes are replaced, since they could join up to open one.
func Of(text string) Stencil {
	return Stencil(strings.ToValidUTF8(text, "\ufffd")).Replace(Open, "").Replace(Close, "")
}

// Hole returns a stencil that is only a hole, such as ".Version".
func Hole(action string) Stencil { return Stencil(Open + action + Close) }

var hole = regexp.MustCompile(Open + `[^` + Close + `]*` + Close)

// Has reports whether a stencil has a part, such as a hole.
func (s Stencil) Has(part Stencil) bool { return strings.Contains(string(s), string(part)) }

// HasHoles reports whether anything is cut out.
func (s Stencil) HasHoles() bool { return s.Has(Open) }

// Replace swaps each occurrence of a part for another.
func (s Stencil) Replace(part, with Stencil) Stencil {
	return Stencil(strings.ReplaceAll(string(s), string(part), string(with)))
}

// Cut puts a hole instead of a value, wherever that is no piece of a longer word or number.
func (s Stencil) Cut(value string, with Stencil) Stencil {
	if value == "" {
		return s
	}
	return s.MapText(func(text string) Stencil {
		var out Stencil
		from := 0
		for at := indexFrom(text, value, 0); at >= 0; at = indexFrom(text, value, at+len(value)) {
			if end := at + len(value); !joins(text[:at], value) && !joins(value, text[end:]) {
				out += Stencil(text[from:at]) + with
				from = end
			}
		}
		return out + Stencil(text[from:])
	})
}

func indexFrom(text, value string, from int) int {
	if at := strings.Index(text[from:], value); at >= 0 {
		return from + at
	}
	return -1
}

// joint matches where two texts meet inside one word or number. A "v" may stand before a number.
var joint = regexp.MustCompile(`[^\Wv_]\x00[^\W_]|v\x00[a-zA-Z]|\d\.\x00\d|\d\x00\.\d`)

func joins(left, right string) bool {
	return joint.MatchString(left[max(0, len(left)-2):] + "\x00" + right[:min(2, len(right))])
}

// MapText changes each stretch of text between the holes.
func (s Stencil) MapText(change func(text string) Stencil) Stencil {
	var out Stencil
	from := 0
	for _, at := range hole.FindAllStringIndex(string(s), -1) {
		out += change(string(s[from:at[0]])) + s[at[0]:at[1]]
		from = at[1]
	}
	return out + change(string(s[from:]))
}

// Fill returns the text with a value in each hole.
func (s Stencil) Fill(value func(action string) string) string {
	return hole.ReplaceAllStringFunc(string(s), func(match string) string { return value(match[len(Open) : len(match)-len(Close)]) })
}

// Text returns all but the holes.
func (s Stencil) Text() string { return hole.ReplaceAllString(string(s), "") }

// brace matches what would open an action, by itself or with a hole after it.
var brace = regexp.MustCompile(`\{\{+|\{$`)

// Template returns the stencil as a Go template, in which its text stays text.
func (s Stencil) Template() string {
	quoted := s.MapText(func(text string) Stencil { return Stencil(brace.ReplaceAllString(text, `{{"$0"}}`)) })
	return quoted.Fill(func(action string) string { return "{{" + action + "}}" })
}
