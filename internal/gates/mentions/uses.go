package mentions

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// Kind is what a line does with a gate.
type Kind string

// The kinds, in the order in which they are listed.
const (
	Declaration Kind = "declaration"
	Reads       Kind = "read"
	// Code is any other reference in Go, outside tests.
	Code    Kind = "code"
	Test    Kind = "test"
	Setting Kind = "setting"
	Row     Kind = "table"
	// Prose is a line of docs, or a comment in Go.
	Prose Kind = "docs"
	Other Kind = "other"
)

// Use is a line that names a gate.
type Use struct {
	Kind   Kind   `json:"kind"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Text   string `json:"text"`
}

// uses keeps one use for each line: the first that is added.
type uses struct {
	lines map[string][]string
	found []Use
	seen  map[Use]bool
}

func (u *uses) add(kind Kind, file string, line, column int) {
	key := Use{File: file, Line: line}
	if lines := u.lines[file]; !u.seen[key] && line <= len(lines) {
		u.seen[key] = true
		u.found = append(u.found, Use{Kind: kind, File: file, Line: line, Column: column, Text: strings.TrimSpace(lines[line-1])})
	}
}

// Uses lists the lines that name a gate, which the index must follow. declared are its declarations, if it has any.
func (x *Index) Uses(gate string, declared []decl.Declaration) []Use {
	u := uses{lines: map[string][]string{}, seen: map[Use]bool{}}
	for name, text := range x.Texts {
		u.lines[name] = strings.Split(string(text), "\n")
	}
	for _, d := range declared {
		u.add(Declaration, d.Key.Start.Filename, d.Key.Start.Line, d.Key.Start.Column)
		for _, constant := range d.Identifiers() {
			u.add(Declaration, constant.Start.Filename, constant.Start.Line, constant.Start.Column)
		}
		for _, line := range d.Comment {
			u.seen[Use{File: line.Start.Filename, Line: line.Start.Line}] = true
		}
	}
	isAlsoAType := x.isAlsoAType(gate)
	for _, reference := range x.References {
		at := reference.Start
		mayBeTheType := isAlsoAType && !reference.IsRead && x.Texts[at.Filename][at.Offset] == '"'
		if !mayBeTheType {
			u.add(kindOf(at.Filename, reference.IsRead), at.Filename, at.Line, at.Column)
		}
	}
	for _, group := range x.Settings {
		for _, setting := range group.Settings {
			if setting.Gate == gate {
				u.add(Setting, setting.File, setting.Line, setting.Column)
			}
		}
	}
	for _, list := range x.Lists {
		for _, row := range list.RowsOf(gate) {
			u.add(Row, list.File, row.Line, row.Column)
		}
	}
	u.addText(gate, isAlsoAType)
	order := []Kind{Declaration, Reads, Code, Test, Setting, Row, Prose, Other}
	slices.SortFunc(u.found, func(a, b Use) int {
		return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	return u.found
}

func kindOf(file string, isRead bool) Kind {
	switch {
	case IsTest(file):
		return Test
	case isRead:
		return Reads
	}
	return Code
}

// isAlsoAType reports whether an API has a kind or a field that is named like a gate, as many do.
func (x *Index) isAlsoAType(gate string) bool {
	name := regexp.QuoteMeta(gate)
	typeOf := regexp.MustCompile(`(?m)^type ` + name + ` |\bkind: ` + name + `\s*$|^\s+` + name + ` .*\bjson:"`)
	return slices.ContainsFunc(slices.Collect(maps.Values(x.Texts)), typeOf.Match)
}

var (
	speaksOfGates = regexp.MustCompile(`(?i)feature[\s_-]?(?:gate|flag)|\bgates?\b`)
	// switchedTo matches what follows a name in a setting, which may be commented out.
	switchedTo = regexp.MustCompile(`^"?(?:: *|=)(?:true|false)\b`)
	plainWord  = regexp.MustCompile(`^[A-Za-z][a-z]*$`)
)

// addText adds the other lines that have the name as a word. One that may mean something else counts only near talk of gates.
func (u *uses) addText(gate string, isAlsoAType bool) {
	word := regexp.MustCompile(`(?:^|\W)(` + regexp.QuoteMeta(gate) + `)(?:\W|$)`)
	for file, lines := range u.lines {
		for i, line := range lines {
			if !strings.Contains(line, gate) || !word.MatchString(line) {
				continue
			}
			at := word.FindStringSubmatchIndex(line)[2]
			isClear := !isAlsoAType && (!plainWord.MatchString(gate) || strings.Contains(line, "`"+gate+"`"))
			isNear := speaksOfGates.MatchString(file+" "+strings.Join(lines[max(0, i-1):min(len(lines), i+2)], " ")) || switchedTo.MatchString(line[at+len(gate):])
			if kind := kindOfText(file, line[:at]); kind != "" && (isClear || isNear) {
				u.add(kind, file, i+1, at+1)
			}
		}
	}
}

// kindOfText returns "" for a name in Go code that is no reference, and so belongs to something else.
func kindOfText(file, before string) Kind {
	isGo := path.Ext(file) == ".go"
	switch {
	case isPage.MatchString(file), isGo && strings.Contains(before, "//") && !IsTest(file):
		return Prose
	case !isGo:
		return Other
	case strings.Count(before, `"`)%2 == 1, strings.Contains(before, "//"), strings.Contains(before, "`"):
		return kindOf(file, false)
	}
	return ""
}
