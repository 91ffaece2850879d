// Package edit works out the changes to the text that declares gates, in the
// style of the gates around them. It reads and writes no file.
package edit

import (
	"bytes"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textedit"
)

// Texts returns the text of a file.
type Texts func(file string) []byte

// Files holds edits by the names of their files.
type Files map[string][]textedit.Edit

func (f Files) add(file string, edits ...textedit.Edit) { f[file] = append(f[file], edits...) }

// At returns the text of a span.
func (texts Texts) At(span decl.Span) string {
	return string(texts(span.Start.Filename)[span.Start.Offset:span.End.Offset])
}

func replace(span decl.Span, text string) textedit.Edit {
	return textedit.Edit{Start: span.Start.Offset, End: span.End.Offset, Text: text}
}

// IsKubernetesList reports whether a gate is in the registry format of Kubernetes, which has no field for links or prose.
func IsKubernetesList(text []byte, d decl.Declaration) bool {
	return !d.IsInGo() && bytes.Contains(text[d.Whole.Start.Offset:d.Whole.End.Offset], []byte("versionedSpecs"))
}
