package gosource

import (
	"fmt"
	"go/ast"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
)

func (l *loader) literal(expr ast.Expr, in scope) (*ast.CompositeLit, scope, error) {
	value, in, _ := l.follow(expr, in)
	if literal, ok := value.(*ast.CompositeLit); ok {
		if value != expr {
			l.namedLiterals = append(l.namedLiterals, literal)
		}
		return literal, in, nil
	}
	return nil, in, notConstant(expr)
}

// entries reads the value of one gate in a map.
func (l *loader) entries(expr ast.Expr, in scope, values shape) ([]featuregates.Spec, []decl.Entry, error) {
	items := []ast.Expr{expr}
	if values != oneSpec {
		literal, inner, err := l.literal(expr, in)
		if err != nil {
			return nil, nil, err
		}
		if items, in = literal.Elts, inner; values == wrappedSpec {
			items = []ast.Expr{embeddedSpec(literal)}
		}
	}
	var specs []featuregates.Spec
	var entries []decl.Entry
	for _, item := range items {
		spec, hasPatch, err := l.spec(item, in)
		if err != nil {
			return nil, nil, err
		}
		if values != versionedSpecs {
			// Add overwrites the version of an unversioned spec.
			spec.Version, hasPatch = featuregates.Version{}, false
		}
		specs, entries = append(specs, spec), append(entries, decl.Entry{Span: l.span(item), PatchVersion: hasPatch})
	}
	if len(specs) == 0 {
		return nil, nil, fmt.Errorf("it has no entries")
	}
	return specs, entries, nil
}

func embeddedSpec(wrapper *ast.CompositeLit) ast.Expr {
	for _, element := range wrapper.Elts {
		field, keyed := element.(*ast.KeyValueExpr)
		if !keyed {
			return element
		} else if baseName(field.Key) == "FeatureSpec" {
			return field.Value
		}
	}
	return &ast.CompositeLit{Lbrace: wrapper.Lbrace, Rbrace: wrapper.Rbrace}
}

func (l *loader) spec(expr ast.Expr, in scope) (spec featuregates.Spec, hasPatch bool, err error) {
	literal, in, err := l.literal(expr, in)
	if err != nil {
		return spec, false, err
	}
	spec.Stage = featuregates.GA
	for _, element := range literal.Elts {
		field, keyed := element.(*ast.KeyValueExpr)
		if !keyed {
			return spec, false, fmt.Errorf("its fields are not named, and their order differs between libraries")
		}
		patch := false
		switch baseName(field.Key) {
		case "Default":
			spec.Default, err = l.boolean(field.Value, in)
		case "LockToDefault":
			spec.Locked, err = l.boolean(field.Value, in)
		case "PreRelease":
			spec.Stage, err = l.stage(field.Value, in)
		case "Version":
			spec.Version, patch, err = l.version(field.Value, in)
		case "MinCompatibilityVersion":
			spec.MinCompatibilityVersion, patch, err = l.version(field.Value, in)
		}
		if err != nil {
			return spec, false, err
		}
		hasPatch = hasPatch || patch
	}
	return spec, hasPatch, nil
}
