package gosource

import (
	"go/ast"
	"slices"
	"strings"
)

// shape is what a type means to this package.
type shape int

const (
	unrelated      shape = iota
	oneSpec              // FeatureSpec
	wrappedSpec          // a struct that embeds FeatureSpec
	versionedSpecs       // VersionedSpecs
	featureList          // []Feature
)

// mapShape returns the shape of the values of a map of gates.
func (l *loader) mapShape(typ ast.Expr, in scope) shape {
	for range maxHops {
		if m, ok := typ.(*ast.MapType); ok {
			values := l.valueShape(m.Value, in, 0)
			if values == wrappedSpec || l.isFeature(m.Key, in) || values != featureList && mentionsFeatures(m.Value) {
				return values
			}
			return unrelated
		}
		// Following every foreign type would parse most of vendor/.
		if qualifier, name := splitName(typ); qualifier != "" && !mentionsFeatures(typ) && !slices.Contains(l.gateTypes, name) {
			break
		}
		d, ok := l.lookupType(typ, in)
		if !ok {
			break
		}
		typ, in = d.value, d.scope
	}
	return unrelated
}

func mentionsFeatures(typ ast.Expr) bool {
	qualifier, name := splitName(typ)
	return strings.Contains(strings.ToLower(qualifier), "feature") || strings.Contains(name, "Feature") && name != "FeatureSpec"
}

func (l *loader) isFeature(typ ast.Expr, in scope) bool {
	if qualifier, name := splitName(typ); name == "Feature" || qualifier != "" {
		return name == "Feature"
	}
	alias, ok := l.lookupType(typ, in)
	return ok && baseName(alias.value) == "Feature"
}

func (l *loader) valueShape(typ ast.Expr, in scope, hops int) shape {
	if hops > maxHops {
		return unrelated
	}
	switch typ := typ.(type) {
	case *ast.ArrayType:
		if l.valueShape(typ.Elt, in, hops+1) == oneSpec {
			return versionedSpecs
		} else if l.isFeature(typ.Elt, in) {
			return featureList
		}
		return unrelated
	case *ast.StructType:
		if slices.ContainsFunc(typ.Fields.List, func(f *ast.Field) bool { return f.Names == nil && baseName(f.Type) == "FeatureSpec" }) {
			return wrappedSpec
		}
		return unrelated
	}
	qualifier, name := splitName(typ)
	if name == "VersionedSpecs" {
		return versionedSpecs
	}
	if qualifier != "" && name == "FeatureSpec" {
		return oneSpec
	} else if qualifier != "" && !slices.Contains(l.gateTypes, name) {
		return unrelated
	}
	d, defined := l.lookupType(typ, in)
	if name == "FeatureSpec" && (!defined || hasField(d.value, "Default")) {
		return oneSpec
	}
	if defined {
		return l.valueShape(d.value, d.scope, hops+1)
	}
	return unrelated
}

func hasField(typ ast.Expr, name string) bool {
	fields, ok := typ.(*ast.StructType)
	return ok && slices.ContainsFunc(fields.Fields.List, func(f *ast.Field) bool {
		return slices.ContainsFunc(f.Names, func(n *ast.Ident) bool { return n.Name == name })
	})
}

// variableShape is mapShape for the map that expr denotes.
func (l *loader) variableShape(expr ast.Expr, in scope) shape {
	if d, ok := l.lookup(expr, in); ok && d.spec != nil && d.spec.Type != nil {
		return l.mapShape(d.spec.Type, d.scope)
	}
	switch value, in, _ := l.follow(expr, in); value := value.(type) {
	case *ast.CompositeLit:
		return l.mapShape(value.Type, in)
	case *ast.CallExpr:
		if baseName(value.Fun) == "make" && len(value.Args) > 0 {
			return l.mapShape(value.Args[0], in)
		}
	}
	return unrelated
}
