package edit

import (
	"bytes"
	"go/scanner"
	"go/token"
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

func isGo(file string) bool { return strings.HasSuffix(file, ".go") }

var (
	itemLead    = regexp.MustCompile(`^\s*(?:- +|const +|var +)?$`)
	itemTrail   = regexp.MustCompile(`^,?\s*(?:(?://|#).*)?\s*$`)
	yamlComment = regexp.MustCompile(`(?m)(?:^|\s)(#.*?)\r?$`)
)

// ownLines returns the lines of a list item, if it shares them with nothing but comments.
func ownLines(text []byte, item decl.Span) (start, end int, ok bool) {
	start = textedit.LineStart(text, item.Start.Offset)
	end = textedit.LineEnd(text, item.End.Offset)
	lead := text[start:item.Start.Offset]
	trail := text[item.End.Offset:end]
	// In YAML, an item with no dash before it is part of a list in brackets.
	isItem := isGo(item.Start.Filename) || bytes.Contains(lead, []byte("-"))
	return start, end, isItem && itemLead.Match(lead) && itemTrail.Match(trail)
}

// DeleteEntry removes an entry from its file's text, and leaves its comments where it stood. It returns nil if it cannot.
func DeleteEntry(text []byte, entry decl.Span) []textedit.Edit {
	start, end, alone := ownLines(text, entry)
	if !alone && !isGo(entry.Start.Filename) {
		return nil
	}
	if !alone {
		start, end = entry.Start.Offset, pastComma(text, entry.End.Offset)
	}
	deleted := string(text[start:end])
	var kept strings.Builder
	for _, comment := range comments(entry.Start.Filename, deleted) {
		kept.WriteString(indentOf(deleted) + comment + "\n")
	}
	return []textedit.Edit{{Start: start, End: end, Text: kept.String()}}
}

// pastComma moves the end of an item past the comma that follows it, if one does.
func pastComma(text []byte, end int) int {
	if after := bytes.TrimLeft(text[end:], " "); bytes.HasPrefix(after, []byte(",")) {
		return len(text) - len(after) + 1
	}
	return end
}

func indentOf(line string) string { return strings.TrimSuffix(line, strings.TrimLeft(line, " \t")) }

// comments returns those in a piece of a file.
func comments(file, text string) []string {
	var found []string
	if !isGo(file) {
		for _, match := range yamlComment.FindAllStringSubmatch(text, -1) {
			found = append(found, match[1])
		}
		return found
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(file, -1, len(text)), []byte(text), nil, scanner.ScanComments)
	for {
		switch _, kind, literal := s.Scan(); kind {
		case token.EOF:
			return found
		case token.COMMENT:
			found = append(found, literal)
		}
	}
}
