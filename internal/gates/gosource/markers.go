package gosource

import (
	"bytes"
	"go/ast"
	"go/parser"
	"regexp"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// Marker is one gate's name in an API marker.
type Marker struct {
	Gate string
	decl.Span
}

// Field is a serialized struct field.
type Field struct {
	Name, Comment string
	decl.Span
}

var (
	markerList = regexp.MustCompile(`^\+featureGate=([\w, ]+)|\+k8s:if(?:En|Dis)abled\(\s*"?(\w+)`)
	markerName = regexp.MustCompile(`(?:^|,)\s*(\w+)`)
	gateWords  = regexp.MustCompile(`(?i)feature[\s/-]*(?:gate|flag)|gated`)
)

func (s *surveyor) findMarkers(name string, text []byte) {
	mentions := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	if !mentions("+featureGate") && !mentions("+k8s:if") && (!mentions(`json:"`) || !mentions("gate") && !mentions("Gate")) {
		return
	}
	file, err := parser.ParseFile(s.loader.fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return // the compiler will say so
	}
	for _, group := range file.Comments {
		s.Markers = append(s.Markers, markersIn(s.loader.lines(group))...)
	}
	for node := range ast.Preorder(file) {
		field, ok := node.(*ast.Field)
		if ok && field.Tag != nil && len(field.Names) > 0 && strings.Contains(field.Tag.Value, `json:"`) &&
			gateWords.MatchString(field.Doc.Text()) && markersIn(s.loader.lines(field.Doc)) == nil {
			s.Fields = append(s.Fields, Field{Name: field.Names[0].Name, Comment: field.Doc.Text(), Span: s.loader.span(field.Names[0])})
		}
	}
}

func markersIn(comment decl.Comment) []Marker {
	var markers []Marker
	for _, line := range comment {
		if !strings.HasPrefix(line.Text, "+") {
			continue
		}
		for _, list := range markerList.FindAllStringSubmatchIndex(line.Text, -1) {
			start, end := max(list[2], list[4]), max(list[3], list[5])
			for _, at := range markerName.FindAllStringSubmatchIndex(line.Text[start:end], -1) {
				markers = append(markers, Marker{Gate: line.Text[start+at[2] : start+at[3]], Span: line.Part(start+at[2], start+at[3])})
			}
		}
	}
	return markers
}
