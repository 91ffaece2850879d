package gosource

import (
	"bytes"
	"go/scanner"
	"go/token"
	"path"
	"slices"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// findUses marks the gates that a file refers to outside their declarations.
func (s *surveyor) findUses(name string, text []byte, imports []string) {
	gatesByToken := s.possibleUses(name, text, imports)
	if len(gatesByToken) == 0 {
		return
	}
	// Scanning rules out the matches in comments and within longer names.
	file := token.NewFileSet().AddFile(name, -1, len(text))
	var tokens scanner.Scanner
	tokens.Init(file, text, nil, 0)
	for {
		pos, kind, word := tokens.Scan()
		if kind == token.EOF {
			return
		}
		for _, gate := range gatesByToken[word] {
			if !s.Used[gate] {
				s.Used[gate] = !s.isInDeclaration(name, file.Offset(pos))
			}
		}
	}
}

// possibleUses searches a file's raw text, which is much faster than scanning it,
// for the gates not yet known to be used. It maps each word found to the gates that it names.
func (s *surveyor) possibleUses(name string, text []byte, imports []string) map[string][]string {
	gatesByToken := map[string][]string{}
	for _, d := range s.set.Declarations {
		if s.Used[d.Name] {
			continue
		}
		words := []string{`"` + d.Name + `"`}
		if len(d.Constants) == 0 {
			words = append(words, d.Name)
		}
		for _, constant := range d.Constants {
			// The same identifier in a file that cannot see the constant is something else.
			if maySee(name, imports, path.Dir(constant.Start.Filename)) {
				words = append(words, constant.Name)
			}
		}
		for _, word := range words {
			if bytes.Contains(text, []byte(word)) {
				gatesByToken[word] = append(gatesByToken[word], d.Name)
			}
		}
	}
	return gatesByToken
}

// maySee reports whether a file is in the package in dir, or seems to import it.
// The root folder has no name to compare imports with, so every file may see it.
func maySee(file string, imports []string, dir string) bool {
	if dir == "." || dir == path.Dir(file) {
		return true
	}
	return slices.ContainsFunc(imports, func(target string) bool { return path.Base(target) == path.Base(dir) })
}

// isInDeclaration reports whether a place lies in a gate's key, its constant or a map of dependencies.
func (s *surveyor) isInDeclaration(file string, offset int) bool {
	for _, d := range s.set.Declarations {
		if d.Key.Contains(file, offset) {
			return true
		}
		for _, constant := range d.Constants {
			if constant.Whole.Contains(file, offset) {
				return true
			}
		}
	}
	return slices.ContainsFunc(s.set.Dependencies, func(edge decl.Dependency) bool {
		return edge.Contains(file, offset) || edge.Key.Contains(file, offset)
	})
}
