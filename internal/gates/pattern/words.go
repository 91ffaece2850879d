package pattern

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// MayMatch is a quick test that spares most files from being parsed.
func (p Pattern) MayMatch(text []byte) bool {
	isMissing := func(word string) bool { return !hasWord(text, word) }
	return !slices.ContainsFunc(p.words, isMissing) && (p.NamedFor == "" || p.mayBeNamed(string(text)))
}

// hasWord first looks for the word from its first capital or sign. A search stops
// wherever the first byte fits, and source is mostly small letters.
func hasWord(text []byte, word string) bool {
	rarerPart := strings.TrimLeftFunc(word, unicode.IsLower)
	return bytes.Contains(text, []byte(rarerPart)) && bytes.Contains(text, []byte(word))
}

// mayBeNamed looks for NamedFor in the package clause, and where the pattern is a variable's value or is returned.
func (p Pattern) mayBeNamed(text string) bool {
	isNamed := func(line string) bool { return strings.Contains(strings.ToLower(line), p.NamedFor) }
	function := ""
	for line := range strings.Lines(text) {
		before, _, isInLine := strings.Cut(line, p.words[0])
		switch {
		case strings.HasPrefix(line, "package ") && isNamed(line):
			return true
		case strings.HasPrefix(line, "func "):
			function = line
		case strings.HasPrefix(line, "var "):
			function = ""
		}
		if isInLine && (function == "" && isNamed(before) || strings.Contains(line, "return ") && isNamed(function)) {
			return true
		}
	}
	return false
}

func longestFirst(words []string) []string {
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" || strings.Contains(word, holePrefix) })
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	return words
}

func requiredWords(node ast.Node) []string {
	switch node := node.(type) {
	case *ast.ValueSpec:
		words := requiredWords(node.Type)
		for _, value := range node.Values {
			words = append(words, requiredWords(value)...)
		}
		return words
	case *ast.UnaryExpr:
		return requiredWords(node.X)
	case *ast.CompositeLit:
		// A package may be imported under any name, so the whole type counts only if it names none.
		if text := types.ExprString(node.Type); !strings.Contains(text, ".") {
			return []string{text + "{"}
		}
		return []string{lastName(node.Type)}
	case *ast.CallExpr:
		root, methods := chain(node)
		words := []string{nameOf(root.Fun)}
		for _, argument := range positional(root) {
			words = append(words, requiredWords(argument)...)
		}
		if len(methods) > 0 {
			words = append(words, nameOf(methods[len(methods)-1].Fun))
		}
		return words
	case *ast.Ident, *ast.SelectorExpr:
		return []string{nameOf(node)}
	}
	return nil
}

func lastName(within ast.Node) string {
	name := ""
	for node := range ast.Preorder(within) {
		name = cmp.Or(nameOf(node), name)
	}
	return name
}
