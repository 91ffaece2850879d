package edit

import (
	"bytes"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// AddLink gives a gate a link to its KEP. The text is that of the gate's home. It returns nil if the gate shares its line.
func AddLink(text []byte, d decl.Declaration, link string) []textedit.Edit {
	if d.IsInGo() {
		return addLinkToComment(text, d, link)
	}
	return addLinkToRegistry(text, d, link)
}

// addLinkToComment puts the link above the gate, or below its owner if it has one.
func addLinkToComment(text []byte, d decl.Declaration, link string) []textedit.Edit {
	if !startsLine(text, d.Home()) {
		return nil
	}
	start := textedit.LineStart(text, d.Home().Start.Offset)
	for _, line := range commentAbove(text, d) {
		if tag, _ := line.Tag(); tag == "owner" {
			start = textedit.LineEnd(text, line.Start.Offset)
			break
		}
	}
	return []textedit.Edit{textedit.Insert(start, "// kep: "+link+"\n")}
}

// startsLine reports whether a comment can stand directly above a name in Go.
func startsLine(text []byte, name decl.Span) bool {
	lead := strings.TrimSpace(textedit.Lead(text, name.Start.Offset))
	return lead == "" || lead == "const" || lead == "var"
}

// commentAbove returns the lines with "//" above a gate's home.
func commentAbove(text []byte, d decl.Declaration) decl.Comment {
	home := d.Home().Start
	isAtEntries := d.Home() == d.Key
	var above decl.Comment
	for _, line := range d.Comment {
		isAbove := line.Start.Filename == home.Filename && line.Start.Line < home.Line && line.OnEntries == isAtEntries
		if isAbove && strings.Contains(textedit.Lead(text, line.Start.Offset), "//") {
			above = append(above, line)
		}
	}
	return above
}

// addLinkToRegistry puts the link below the gate's name.
func addLinkToRegistry(text []byte, d decl.Declaration, link string) []textedit.Edit {
	start, _, alone := ownLines(text, d.Whole)
	inBraces := text[d.Whole.Start.Offset] == '{'
	if !alone || inBraces || bytes.Contains(text[start:d.Whole.End.Offset], []byte("links:")) {
		return nil
	}
	indent := strings.Repeat(" ", d.Whole.Start.Column-1)
	return []textedit.Edit{textedit.InsertLines(text, textedit.LineEnd(text, d.Key.Start.Offset), indent+"links: ["+link+"]\n")}
}
