package gaterules

import (
	"bytes"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

func isGo(file string) bool { return strings.HasSuffix(file, ".go") }

func lineStart(text []byte, offset int) int { return bytes.LastIndexByte(text[:offset], '\n') + 1 }

// lineEnd is past the line feed.
func lineEnd(text []byte, offset int) int {
	if i := bytes.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}

var (
	itemLead    = lazyregexp.New(`^\s*(?:- +)?$`)
	itemTrail   = lazyregexp.New(`^,?\s*(?:(?://|#).*)?\s*$`)
	yamlComment = lazyregexp.New(`(?m)(?:^|\s)(#.*?)\r?$`)
)

// ownLines returns the lines of a list item, if it shares them with nothing but comments.
func ownLines(text []byte, item decl.Span) (start, end int, ok bool) {
	start = lineStart(text, item.Start.Offset)
	end = lineEnd(text, item.End.Offset)
	lead := text[start:item.Start.Offset]
	trail := text[item.End.Offset:end]
	// In YAML, an item with no dash before it is part of a list in brackets.
	isItem := isGo(item.Start.Filename) || bytes.Contains(lead, []byte("-"))
	return start, end, isItem && itemLead.Match(lead) && itemTrail.Match(trail)
}

// deletion removes a list item from its file's text, and leaves its comments where it stood.
func deletion(text []byte, item decl.Span) []lint.Edit {
	start, end, alone := ownLines(text, item)
	if !alone && !isGo(item.Start.Filename) {
		return nil
	}
	if !alone {
		start, end = item.Start.Offset, item.End.Offset
		if after := bytes.TrimLeft(text[end:], " "); bytes.HasPrefix(after, []byte(",")) {
			end = len(text) - len(after) + 1
		}
	}
	deleted := string(text[start:end])
	indent := strings.TrimSuffix(deleted, strings.TrimLeft(deleted, " \t"))
	var kept strings.Builder
	for _, comment := range comments(item.Start.Filename, deleted) {
		kept.WriteString(indent + comment + "\n")
	}
	return []lint.Edit{{Start: start, End: end, Text: kept.String()}}
}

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

// insertion puts whole lines at the start of a line, or below a last one that has no line feed.
func insertion(file []byte, offset int, text string) []lint.Edit {
	if offset > 0 && file[offset-1] != '\n' {
		text = "\n" + text
	}
	return []lint.Edit{{Start: offset, End: offset, Text: text}}
}

// isKubernetesList reports whether a gate is in the format that has no place for links or prose.
func (in *input) isKubernetesList(d decl.Declaration) bool {
	if isGo(d.File) {
		return false
	}
	return bytes.Contains(in.Texts[d.File][d.Whole.Start.Offset:d.Whole.End.Offset], []byte("versionedSpecs"))
}
