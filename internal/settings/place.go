package settings

import (
	"strings"
	"unicode"
)

// place looks for a gate's name in the file, from a line on, and falls back to the
// start of that line. It searches the raw text, which works however the setting
// is quoted, folded or embedded.
func (f *finder) place(gate string, line int) Place {
	const reach = 200 // lines
	if f.encodedAt > 0 {
		return f.placeAt(min(f.encodedAt, len(f.lines)), 0)
	}
	first := min(max(line, 1), len(f.lines))
	last := min(first+reach, len(f.lines))
	if gate == "" || strings.Contains(gate, placeholderMark) {
		return f.placeAt(first, 0)
	}
	for number := first; number <= last; number++ {
		text := f.lines[number-1]
		from := 0
		if number == f.cursor.line {
			from = f.cursor.column
		}
		isComment := strings.HasPrefix(strings.TrimSpace(text), "#")
		if index := indexWord(text, gate, from); index >= 0 && !isComment {
			f.cursor.line = number
			f.cursor.column = index + 1
			return f.placeAt(number, index)
		}
		// A YAML alias makes the same line be read again, when the cursor is past the name.
		if number == first {
			if index := indexWord(text, gate, 0); index >= 0 {
				return f.placeAt(number, index)
			}
		}
	}
	// The name may come from a variable that is set above.
	for number := first - 1; number >= max(first-reach, 1); number-- {
		if index := indexWord(f.lines[number-1], gate, 0); index >= 0 {
			return f.placeAt(number, index)
		}
	}
	return f.placeAt(first, 0)
}

// placeAt returns the place of the byte at an index of a line.
func (f *finder) placeAt(line, index int) Place {
	return Place{File: f.file, Line: line, Column: index + 1, Source: f.lines[line-1]}
}

// indexWord returns the first index, at or after from, where name stands as a whole word, or else -1.
func indexWord(text, name string, from int) int {
	for {
		offset := strings.Index(text[min(from, len(text)):], name)
		if offset < 0 {
			return -1
		}
		start := from + offset
		// The letter of an escape such as \n is not part of the word after it.
		followsEscape := start > 1 && text[start-2] == '\\'
		startsWord := followsEscape || !isAlphanumericAt(text, start-1)
		endsWord := !isAlphanumericAt(text, start+len(name))
		if startsWord && endsWord {
			return start
		}
		from = start + 1
	}
}

func isAlphanumericAt(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	return unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i]))
}
