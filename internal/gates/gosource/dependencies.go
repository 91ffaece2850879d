package gosource

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
)

// readDependencies reads one "Gate: {Needed, ...}" of a map of dependencies.
func (r *reader) readDependencies(key, value ast.Expr, in scope) {
	name, _, keyErr := r.gateName(key, in)
	list, listScope, listErr := r.literal(value, in)
	needsNothing := baseName(value) == "nil" || (listErr == nil && len(list.Elts) == 0)
	if keyErr == nil && needsNothing {
		r.set.Dependencies = append(r.set.Dependencies, decl.Dependency{
			Gate:    name,
			Foreign: r.isForeign(key, in),
			Span:    r.span(key),
		})
		return
	}
	if err := cmp.Or(keyErr, listErr); err != nil {
		r.problem(cmp.Or(name, baseName(key)), key, nil,
			fmt.Sprintf("the dependencies of %s cannot be read: %v; list them as constants", types.ExprString(key), err))
		return
	}
	for _, item := range list.Elts {
		needs, _, err := r.gateName(item, listScope)
		if err != nil {
			r.problem(baseName(item), item, nil,
				fmt.Sprintf("a dependency of %s cannot be read: %v; use a string constant", name, err))
			continue
		}
		r.set.Dependencies = append(r.set.Dependencies, decl.Dependency{
			Gate:    name,
			Needs:   needs,
			Foreign: r.isForeign(key, in) || r.isForeign(item, listScope),
			Key:     r.span(key),
			Span:    r.span(item),
		})
	}
}

// isForeign reports whether a gate's name comes from another package, and one that is vendored or not in the tree.
func (r *reader) isForeign(name ast.Expr, in scope) bool {
	_, owner, _ := r.follow(name, in)
	_, isUpstream, _ := r.gateName(name, in)
	return isUpstream || owner.file.pkg != in.file.pkg && IsVendored(owner.file.path)
}

// dependenciesByGate returns what the edges say that each gate needs, sorted and without repeats.
func dependenciesByGate(edges []decl.Dependency) map[string][]featuregates.Dependency {
	byGate := map[string][]featuregates.Dependency{}
	for _, edge := range edges {
		if edge.Needs != "" {
			byGate[edge.Gate] = append(byGate[edge.Gate], featuregates.Dependency{Name: edge.Needs})
		}
	}
	for gate, needs := range byGate {
		slices.SortFunc(needs, func(a, b featuregates.Dependency) int { return cmp.Compare(a.Name, b.Name) })
		byGate[gate] = slices.Clip(slices.Compact(needs))
	}
	return byGate
}
