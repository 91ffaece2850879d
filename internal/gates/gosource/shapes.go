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

// mapShape returns the shape of the values of a map of gates, and unrelated for any other type.
func (l *loader) mapShape(typ ast.Expr, in scope) shape {
	for range maxHops {
		if mapType, ok := typ.(*ast.MapType); ok {
			return l.writtenMapShape(mapType, in)
		}
		if !l.isWorthFollowing(typ) {
			break
		}
		def, ok := l.lookupType(typ, in)
		if !ok {
			break
		}
		typ, in = def.value, def.scope
	}
	return unrelated
}

// writtenMapShape is mapShape for a type that is written as map[K]V.
func (l *loader) writtenMapShape(typ *ast.MapType, in scope) shape {
	values := l.valueShape(typ.Value, in, 0)
	if values == wrappedSpec || l.isFeature(typ.Key, in) {
		return values
	}
	// A key such as string proves nothing, so the name of the values' type must speak of features.
	if values != featureList && mentionsFeatures(typ.Value) {
		return values
	}
	return unrelated
}

// isWorthFollowing reports whether a named type is local or looks like one for
// gates. Following every imported type would parse most of vendor/.
func (l *loader) isWorthFollowing(typ ast.Expr) bool {
	qualifier, name := splitName(typ)
	return qualifier == "" || mentionsFeatures(typ) || slices.Contains(l.gateTypes, name)
}

// mentionsFeatures reports whether a type's name or package speaks of features.
// The name FeatureSpec alone does not count, since unrelated APIs use it too.
func mentionsFeatures(typ ast.Expr) bool {
	qualifier, name := splitName(typ)
	if strings.Contains(strings.ToLower(qualifier), "feature") {
		return true
	}
	return strings.Contains(name, "Feature") && name != "FeatureSpec"
}

// isFeature reports whether a type is called Feature, or is a local name for one that is.
func (l *loader) isFeature(typ ast.Expr, in scope) bool {
	qualifier, name := splitName(typ)
	if name == "Feature" {
		return true
	}
	if qualifier != "" {
		return false
	}
	alias, ok := l.lookupType(typ, in)
	return ok && baseName(alias.value) == "Feature"
}

// valueShape returns the shape of a type. hops counts the types that were followed to reach it.
func (l *loader) valueShape(typ ast.Expr, in scope, hops int) shape {
	if hops > maxHops {
		return unrelated
	}
	switch typ := typ.(type) {
	case *ast.ArrayType:
		if l.valueShape(typ.Elt, in, hops+1) == oneSpec {
			return versionedSpecs
		}
		if l.isFeature(typ.Elt, in) {
			return featureList
		}
		return unrelated
	case *ast.StructType:
		if slices.ContainsFunc(typ.Fields.List, isEmbeddedSpec) {
			return wrappedSpec
		}
		return unrelated
	}
	return l.namedShape(typ, in, hops)
}

// namedShape is valueShape for a type that is written as a name.
func (l *loader) namedShape(typ ast.Expr, in scope, hops int) shape {
	qualifier, name := splitName(typ)
	isImported := qualifier != ""
	switch {
	case name == "VersionedSpecs":
		return versionedSpecs
	case isImported && name == "FeatureSpec":
		return oneSpec
	case isImported && !slices.Contains(l.gateTypes, name):
		return unrelated
	}
	def, defined := l.lookupType(typ, in)
	// A package's own FeatureSpec is about gates only if it has a default.
	if name == "FeatureSpec" && (!defined || hasField(def.value, "Default")) {
		return oneSpec
	}
	if !defined {
		return unrelated
	}
	return l.valueShape(def.value, def.scope, hops+1)
}

func isEmbeddedSpec(field *ast.Field) bool {
	return field.Names == nil && baseName(field.Type) == "FeatureSpec"
}

func hasField(typ ast.Expr, name string) bool {
	structType, ok := typ.(*ast.StructType)
	if !ok {
		return false
	}
	for _, field := range structType.Fields.List {
		if slices.ContainsFunc(field.Names, func(ident *ast.Ident) bool { return ident.Name == name }) {
			return true
		}
	}
	return false
}

// variableShape is mapShape for the map that expr denotes.
func (l *loader) variableShape(expr ast.Expr, in scope) shape {
	def, _ := l.lookup(expr, in)
	if def.spec != nil && def.spec.Type != nil {
		return l.mapShape(def.spec.Type, def.scope)
	}
	// The variable has no declared type, so go by its value.
	value, valueScope, _ := l.follow(expr, in)
	switch value := value.(type) {
	case *ast.CompositeLit:
		return l.mapShape(value.Type, valueScope)
	case *ast.CallExpr:
		if baseName(value.Fun) == "make" && len(value.Args) > 0 {
			return l.mapShape(value.Args[0], valueScope)
		}
	}
	return unrelated
}
