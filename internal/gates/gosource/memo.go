package gosource

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/pattern"
)

// memo is what a Reader keeps from one tree for the next. Trees are mostly read in the order of
// their commits, so it keeps only the last version of each file.
type memo struct {
	files map[string]*parsedFile
	// positions hands out positions that no other version of any file has. Each file is removed from it at once, to free its memory.
	positions *token.FileSet
	// comments has the owners, links and description in each comment, by its text. Most stay the same when a file changes.
	comments map[string]featuregates.Gate
}

func newMemo() memo {
	return memo{files: map[string]*parsedFile{}, positions: token.NewFileSet(), comments: map[string]featuregates.Gate{}}
}

// parsedFile is one version of a file. Trees share it, so nothing may change it.
type parsedFile struct {
	text   []byte
	syntax *ast.File
	lines  *token.File
	err    error
	// mayMatch are the patterns whose identifiers occur in its text. No other can match.
	mayMatch []pattern.Pattern
}

// parsed returns a file's syntax, with positions that the loader can tell the lines of.
func (l *loader) parsed(name string, text []byte) *parsedFile {
	if known := l.memo.files[name]; known != nil && bytes.Equal(known.text, text) {
		l.fset.AddExistingFiles(known.lines)
		return known
	}
	file := l.parseAnew(name, text)
	file.text = slices.Clone(text)
	file.mayMatch = l.mayMatch(text)
	l.memo.files[name] = file
	return file
}

// parseAnew gives only the syntax and its positions, and keeps nothing for the next tree.
func (l *loader) parseAnew(name string, text []byte) *parsedFile {
	file := &parsedFile{}
	positions := l.memo.positions
	start := token.Pos(positions.Base())
	file.syntax, file.err = parser.ParseFile(positions, name, text, parser.ParseComments|parser.SkipObjectResolution)
	file.lines = positions.File(start)
	positions.RemoveFile(file.lines)
	l.fset.AddExistingFiles(file.lines)
	return file
}

// describe gives a gate the owners, links and description that its comment has.
func (m memo) describe(gate *featuregates.Gate, comment decl.Comment) {
	var key strings.Builder
	for _, line := range comment {
		if line.OnEntries {
			key.WriteString("\t") // lines are trimmed, so none starts with a tab of its own
		}
		key.WriteString(line.Text)
		key.WriteString("\n")
	}
	said, known := m.comments[key.String()]
	if !known {
		comment.Describe(&said)
		m.comments[key.String()] = said
	}
	gate.Owners = slices.Clone(said.Owners)
	gate.Links = slices.Clone(said.Links)
	gate.Description = said.Description
}
