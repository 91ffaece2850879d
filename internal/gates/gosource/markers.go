package gosource

import (
	"go/ast"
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
	// markerList matches "+featureGate=A,B" and "+k8s:ifEnabled(A)". Each form has a group for its names.
	markerList = regexp.MustCompile(`^\+featureGate=([\w, ]+)|\+k8s:if(?:En|Dis)abled\(\s*"?(\w+)`)
	// markerName matches each name in "A, B".
	markerName = regexp.MustCompile(`(?:^|,)\s*(\w+)`)
	// gateWords matches prose such as "feature gate", "feature-flag" and "gated".
	gateWords = regexp.MustCompile(`(?i)feature[\s/-]*(?:gate|flag)|gated`)
)

// findMarkers records a file's markers, and the fields that seem to lack one.
func (s *surveyor) findMarkers(name string, text []byte) {
	if !mayHoldMarkers(text) {
		return
	}
	// The parse is not kept for the next tree, since that would hold every API type in memory.
	file := s.loader.parseAnew(name, text)
	if file.err != nil {
		return // The compiler reports syntax errors.
	}
	for _, group := range file.syntax.Comments {
		s.Markers = append(s.Markers, markersIn(s.loader.lines(group))...)
	}
	for node := range ast.Preorder(file.syntax) {
		field, ok := node.(*ast.Field)
		if !ok || !s.lacksMarker(field) {
			continue
		}
		ident := field.Names[0]
		s.Fields = append(s.Fields, Field{Name: ident.Name, Comment: field.Doc.Text(), Span: s.loader.span(ident)})
	}
}

// mayHoldMarkers is a quick test that spares most files from being parsed.
func mayHoldMarkers(text []byte) bool {
	if containsAny(text, "+featureGate", "+k8s:if") {
		return true
	}
	return containsAny(text, `json:"`) && containsAny(text, "gate", "Gate", "eature flag", "eature-flag")
}

// lacksMarker reports whether a serialized field's comment speaks of a gate and has no marker.
func (s *surveyor) lacksMarker(field *ast.Field) bool {
	isSerialized := field.Tag != nil && strings.Contains(field.Tag.Value, `json:"`)
	if !isSerialized || len(field.Names) == 0 {
		return false
	}
	return gateWords.MatchString(field.Doc.Text()) && markersIn(s.loader.lines(field.Doc)) == nil
}

func markersIn(comment decl.Comment) []Marker {
	var markers []Marker
	for _, line := range comment {
		if !strings.HasPrefix(line.Text, "+") {
			continue
		}
		for _, list := range markerList.FindAllStringSubmatchIndex(line.Text, -1) {
			// Only one of the two groups matches, and the offsets of the other are -1.
			listStart := max(list[2], list[4])
			listEnd := max(list[3], list[5])
			for _, name := range markerName.FindAllStringSubmatchIndex(line.Text[listStart:listEnd], -1) {
				start, end := listStart+name[2], listStart+name[3]
				markers = append(markers, Marker{Gate: line.Text[start:end], Span: line.Part(start, end)})
			}
		}
	}
	return markers
}
