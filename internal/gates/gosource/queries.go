package gosource

import (
	"bytes"
	"go/ast"
	"go/token"
	"path"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// Query is the first call such as Enabled(features.Cache) for a constant that was never declared as a gate.
type Query struct {
	Gate string
	decl.Span
	// Comment is that of the constant.
	Comment decl.Comment
}

// enabledCall captures the last name in the argument of a call such as "Enabled(features.Cache)".
var enabledCall = regexp.MustCompile(`Enabled\(\s*(\w+\.)?(\w+),?\s*\)`)

// findQueries parses a file only if it passes some unknown name to Enabled.
func (s *surveyor) findQueries(name string, text []byte) {
	if !bytes.Contains(text, []byte("Enabled(")) {
		return
	}
	hasUnknown := false
	for _, call := range enabledCall.FindAllSubmatch(text, -1) {
		if word := string(call[2]); !s.constants[word] && (token.IsExported(word) || s.gateDirs[path.Dir(name)] && call[1] == nil) {
			s.Undeclared[word], hasUnknown = true, true
		}
	}
	if !hasUnknown {
		return
	}
	for _, file := range s.loader.load(path.Dir(name)).files {
		if file.path == name {
			s.findQueriesIn(file)
		}
	}
}

func (s *surveyor) findQueriesIn(file *goFile) {
	for _, topLevel := range file.Decls {
		in := functionScope(file, topLevel)
		for node := range ast.Preorder(topLevel) {
			call, ok := node.(*ast.CallExpr)
			if !ok || len(call.Args) != 1 || !isEnabled(call.Fun) {
				continue
			}
			if query, ok := s.query(call.Args[0], in); ok {
				s.Queries = append(s.Queries, query)
			}
		}
	}
}

func isEnabled(function ast.Expr) bool {
	selector, isMethod := function.(*ast.SelectorExpr)
	return isMethod && selector.Sel.Name == "Enabled" || baseName(function) == "Enabled"
}

// query reports false for anything but a constant of the tree's own that is meant as a gate, and that has not been seen.
func (s *surveyor) query(argument ast.Expr, in scope) (Query, bool) {
	name, err := s.loader.text(argument, in)
	_, _, definitions := s.loader.follow(argument, in)
	if err != nil || len(definitions) == 0 || slices.ContainsFunc(s.Queries, func(q Query) bool { return q.Gate == name }) {
		return Query{}, false
	}
	def := definitions[len(definitions)-1]
	if def.spec == nil || IsVendored(def.scope.file.path) {
		return Query{}, false
	}
	isBesideGates := def.spec.Type == nil && s.gateDirs[path.Dir(def.scope.file.path)]
	qualifier, typ := splitName(def.spec.Type)
	// A type called Feature in a package with no gates is that package's own idea.
	isFeature := typ == "Feature" && (qualifier != "" || s.gateDirs[path.Dir(def.scope.file.path)])
	return Query{Gate: name, Span: s.loader.span(argument), Comment: s.loader.constantComment(def)}, isFeature || isBesideGates
}
