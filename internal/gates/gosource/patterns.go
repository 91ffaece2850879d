package gosource

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/pattern"
)

// A strict pattern, such as a call of MustRegister, can only be a declaration. A loose one, such as a map from
// names to booleans, is as often a list of settings, or nothing to do with gates. It has a NamedFor, and needs more evidence.

// sighting is a piece of code that matches a pattern, with its surroundings.
type sighting struct {
	pattern.Match
	by pattern.Pattern
	in scope
	// around are the nodes that hold it, outermost first.
	around []ast.Node
	// isNearMiss is set for a call that only resembles the pattern, and for an assignment to its map.
	// Those are read only in a package that also has a full match.
	isNearMiss bool
}

// readPatterns reads the gates that a package declares in ways other than component-base's.
func (r *reader) readPatterns(pkg *goPackage) {
	all := r.sightings(pkg)
	isInPackage := func(node ast.Node) bool {
		return slices.ContainsFunc(pkg.files, func(file *goFile) bool { return file.FileStart <= node.Pos() && node.Pos() < file.FileEnd })
	}
	isStrict := func(s sighting) bool { return s.by.NamedFor == "" && !s.isNearMiss }
	// Where the package declares gates in a sure way too, a loose match only holds settings for those.
	hasOthers := len(all) > 0 && (slices.ContainsFunc(all, isStrict) || slices.ContainsFunc(r.handled, isInPackage))
	var read []sighting
	for _, s := range all {
		if isStrict(s) || !s.isNearMiss && !hasOthers && r.isMeantAsGate(s, all) {
			r.readSighting(s)
			read = append(read, s)
		}
	}
	for _, s := range all {
		isBeside := func(other sighting) bool { return other.by.Name == s.by.Name && other.List == s.List }
		if s.isNearMiss && slices.ContainsFunc(read, isBeside) && !r.isOverride(s) {
			r.readSighting(s)
		}
	}
}

// isOverride reports whether `gates[name] = value` sets a gate that exists. It declares one only if the name is new, and it is in func init.
func (r *reader) isOverride(s sighting) bool {
	if s.List == nil {
		return false
	}
	function, _ := s.around[0].(*ast.FuncDecl)
	name, err := r.text(s.First(pattern.Name), s.in)
	isDeclared := slices.ContainsFunc(r.set.Declarations, func(d decl.Declaration) bool { return d.Name == name })
	return err != nil || isDeclared || function == nil || function.Name.Name != "init"
}

func (r *reader) sightings(pkg *goPackage) []sighting {
	var syntax []*ast.File
	for _, file := range pkg.files {
		syntax = append(syntax, file.File)
	}
	var found []sighting
	for _, file := range pkg.files {
		patterns := slices.DeleteFunc(slices.Clone(file.mayMatch), func(p pattern.Pattern) bool { return !p.AppliesTo(syntax) })
		if len(patterns) == 0 {
			continue
		}
		for _, topLevel := range file.Decls {
			found = append(found, r.sightingsIn(topLevel, patterns, file)...)
		}
	}
	return found
}

func (r *reader) sightingsIn(topLevel ast.Decl, patterns []pattern.Pattern, file *goFile) []sighting {
	in := scope{file: file}
	if _, isFunction := topLevel.(*ast.FuncDecl); isFunction {
		in = functionScope(file, topLevel)
	}
	follow := func(expr ast.Expr) ast.Expr {
		value, _, _ := r.follow(expr, in)
		return value
	}
	var found []sighting
	ast.PreorderStack(topLevel, nil, func(node ast.Node, stack []ast.Node) bool {
		for _, p := range patterns {
			matches := p.Find(node, follow)
			for _, match := range matches {
				found = append(found, sighting{Match: match, by: p, in: in, around: slices.Clone(stack)})
			}
			if matches != nil {
				return false
			}
		}
		for _, p := range patterns {
			match, isAssigned := p.FindAssigned(node, follow)
			if !isAssigned {
				match = pattern.Match{Whole: node, IsOdd: true}
			}
			if isAssigned || p.Resembles(node) {
				found = append(found, sighting{Match: match, by: p, in: in, around: slices.Clone(stack), isNearMiss: true})
			}
		}
		return true
	})
	return found
}

// isMeantAsGate looks for evidence that a loose match declares a gate. Any two of these will do: the package
// has a word such as "feature" in its name, the variable has, and the keys are the package's own constants.
func (r *reader) isMeantAsGate(s sighting, all []sighting) bool {
	isNamedFor := func(name string) bool { return strings.Contains(strings.ToLower(name), s.by.NamedFor) }
	holder := s.holder()
	switch {
	case holder == "" || IsTestSupport(s.in.file.path):
		return false
	case isNamedFor(s.in.file.pkg.name) && (isNamedFor(holder) || r.isOwnConstant(s)):
		return true
	}
	isStranger := func(other sighting) bool { return other.List == s.List && !other.isNearMiss && !r.isOwnConstant(other) }
	return isNamedFor(holder) && !slices.ContainsFunc(all, isStranger)
}

func (r *reader) isOwnConstant(s sighting) bool {
	key, isIdent := s.First(pattern.Name).(*ast.Ident)
	if !isIdent {
		return false
	}
	name, err := r.text(key, s.in)
	return err == nil && !r.isUpstream(name)
}

// holder returns the name of the top-level variable that holds the matched list, or of the function that returns it, or "".
func (s sighting) holder() string {
	const depthOfVariable = 2 // the block, and the variable
	switch outer := s.around[len(s.around)-1].(type) {
	case *ast.ValueSpec:
		if len(s.around) == depthOfVariable {
			return outer.Names[0].Name
		}
	case *ast.ReturnStmt:
		if function, ok := s.around[0].(*ast.FuncDecl); ok {
			return function.Name.Name
		}
	}
	return ""
}

// withoutSettings drops the matches of loose patterns whose gates are declared properly elsewhere.
func (r *reader) withoutSettings() {
	isLoose := func(d decl.Declaration) bool {
		return slices.ContainsFunc(r.patterns, func(p pattern.Pattern) bool { return p.Name == d.Pattern && p.NamedFor != "" })
	}
	declared := map[string]bool{}
	for _, d := range r.set.Declarations {
		declared[d.Name] = declared[d.Name] || !isLoose(d)
	}
	r.set.Declarations = slices.DeleteFunc(r.set.Declarations, func(d decl.Declaration) bool { return isLoose(d) && declared[d.Name] })
}
