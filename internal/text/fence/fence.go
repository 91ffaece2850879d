// Package fence recognises the lines that open and close a block of code in Markdown. What to do
// with a block that is left open differs by the kind of text, so that is for each reader to say.
package fence

import "strings"

// Blanks includes the invisible characters that editors and pasting leave behind.
const Blanks = " \t\u00a0\u200b\u200c\u200d\u2060"

// Fence is a line such as "  ```yaml". The zero Fence is any other line.
type Fence struct {
	Indent string
	// Mark is the run of backticks or tildes, and Info all that follows it.
	Mark, Info string
}

// Parse reads a line, with or without its ending.
func Parse(line string) Fence {
	rest := strings.TrimLeft(line, Blanks)
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return Fence{}
	}
	info := strings.TrimLeft(rest, rest[:1])
	if strings.Contains(info, "`") {
		return Fence{} // a code span
	}
	return Fence{Indent: line[:len(line)-len(rest)], Mark: rest[:len(rest)-len(info)], Info: strings.TrimRight(info, "\r\n")}
}

// Is reports whether a line is a fence.
func Is(line string) bool { return Parse(line).Exists() }

// Exists reports whether the line was a fence.
func (f Fence) Exists() bool { return f.Mark != "" }

// MayClose reports whether a fence has the character of an opening one, and is at least as long.
func (f Fence) MayClose(opening Fence) bool { return strings.HasPrefix(f.Mark, opening.Mark) }

// Block follows the lines of a text whose fences are all closed.
type Block struct{ opening Fence }

// IsOpen reports whether the lines so far end inside a block of code.
func (b *Block) IsOpen() bool { return b.opening.Exists() }

// Read takes the next line.
func (b *Block) Read(line string) {
	switch f := Parse(line); {
	case !b.IsOpen():
		b.opening = f
	case f.MayClose(b.opening):
		b.opening = Fence{}
	}
}
