package gosource

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/pattern"
	"github.com/gatelog/gatelog/internal/text/inert"
)

// readSighting adds a declaration to the set, or else a problem that says why it cannot be read.
func (r *reader) readSighting(s sighting) {
	key := s.First(pattern.Name)
	if key == nil {
		r.problem("", s.Whole, nil, fmt.Sprintf("this is not written as the pattern %q says, so its gate cannot be read; write it like the others", s.by.Name))
		return
	}
	name, err := r.text(key, s.in)
	if r.isField(key, s) {
		name, err = baseName(key), nil
	}
	r.handled = append(r.handled, s.Whole)
	constants, comment := r.constantsOf(key, s.in)
	comment = append(comment, r.commentOnSighting(s)...)
	if err != nil {
		r.problem(baseName(key), key, comment, unreadableName(err))
		return
	}
	spec, err := r.stateOf(s)
	if err != nil {
		r.problem(name, key, comment, fmt.Sprintf("%s cannot be read by the pattern %q: %v", name, s.by.Name, err))
		return
	}
	d := decl.Declaration{
		Gate:       featuregates.Gate{Name: name, Specs: []featuregates.Spec{spec}, Syntax: s.by.Syntax, File: s.in.file.path, Line: r.span(key).Start.Line},
		Key:        r.span(key),
		Whole:      r.span(s.Whole),
		Entries:    []decl.Entry{{Span: r.span(s.Whole)}},
		Constants:  constants,
		Variable:   r.variableOf(s),
		Comment:    comment,
		Pattern:    s.by.Name,
		HasMessage: s.First(pattern.Message) != nil,
	}
	if _, isPair := s.Whole.(*ast.KeyValueExpr); isPair {
		d.List = r.position(s.List.Pos())
	}
	r.memo.describe(&d.Gate, comment)
	r.addDetails(&d.Gate, s)
	r.set.Declarations = append(r.set.Declarations, d)
}

// variableOf returns the Cache of `var Cache = Register(…)`, by which the rest of the code then refers to the gate.
func (r *reader) variableOf(s sighting) decl.Constant {
	if len(s.around) == 0 {
		return decl.Constant{}
	}
	spec, ok := s.around[len(s.around)-1].(*ast.ValueSpec)
	if !ok || len(spec.Values) != 1 || spec.Names[0].Name == "_" {
		return decl.Constant{}
	}
	return decl.Constant{Name: spec.Names[0].Name, Span: r.span(spec.Names[0])}
}

// isField reports whether a gate is a field of a struct, and so has that field's name.
func (r *reader) isField(key ast.Expr, s sighting) bool {
	if s.List == nil {
		return false
	}
	def, _ := r.lookupType(s.List.Type, s.in)
	return hasField(def.value, baseName(key))
}

// commentOnSighting returns the comment of the constant or the variable that holds a gate, or else the one beside it.
func (r *reader) commentOnSighting(s sighting) decl.Comment {
	nodes := append(slices.Clone(s.around), s.Whole)
	for i, node := range slices.Backward(nodes) {
		if spec, ok := node.(*ast.ValueSpec); ok && s.List == nil {
			return r.constantComment(definition{spec: spec, block: nodes[i-1].(*ast.GenDecl), scope: s.in})
		}
		if statement, ok := node.(ast.Stmt); ok && s.List == nil {
			return r.entryComment(s.in.file, statement)
		}
	}
	return r.entryComment(s.in.file, s.Whole)
}

func (r *reader) stateOf(s sighting) (spec featuregates.Spec, err error) {
	if s.IsOdd {
		return spec, errors.New("it is written in another way; write it like the others, or change gates.declarations")
	}
	var words []string
	for _, expr := range s.Holes[pattern.Stage] {
		words = append(words, r.wordsFor(expr, s.in)...)
	}
	spec, known := s.by.State(words)
	if !known && s.First(pattern.Stage) != nil {
		return spec, fmt.Errorf("the stage %s is not known; add it to the stages in gates.declarations", types.ExprString(s.First(pattern.Stage)))
	}
	if expr := s.First(pattern.Default); expr != nil {
		spec.Default, err = r.boolean(expr, s.in)
	}
	if expr := s.First(pattern.Locked); expr != nil && err == nil {
		spec.Locked, err = r.boolean(expr, s.in)
	}
	return spec, err
}

// wordsFor returns the words in which to look for a stage. For `StageBeta` those are that name, the names of
// any constants behind it, and its value. For `Beta()` it is the function's name.
func (r *reader) wordsFor(expr ast.Expr, in scope) []string {
	if call, ok := expr.(*ast.CallExpr); ok && !r.isConversion(call, in) {
		return []string{baseName(call.Fun)}
	}
	words := []string{baseName(expr)}
	value, _, definitions := r.follow(expr, in)
	for _, def := range definitions {
		words = append(words, baseName(def.value))
	}
	if text, err := r.text(value, in); err == nil {
		words = append(words, text)
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// addDetails reads a gate's description, links and the like. It skips a value that is not constant, since the gate is usable without it.
func (r *reader) addDetails(gate *featuregates.Gate, s sighting) {
	texts := func(hole pattern.Hole) []string {
		var all []string
		for _, expr := range s.Holes[hole] {
			if text, err := r.text(expr, s.in); err == nil && text != "" {
				all = append(all, text)
			}
		}
		return all
	}
	for _, link := range texts(pattern.Link) {
		if inert.StartsWithURL(link) && !slices.Contains(gate.Links, link) {
			gate.Links = append(gate.Links, link)
		}
	}
	for _, owner := range texts(pattern.Owner) {
		gate.Owners = append(gate.Owners, strings.TrimPrefix(owner, "@"))
	}
	if words := strings.Fields(strings.Join(texts(pattern.Description), " ")); len(words) > 0 {
		gate.Description = strings.Join(words, " ")
	}
}
