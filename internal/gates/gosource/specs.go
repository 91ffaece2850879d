package gosource

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
)

// literal returns the composite literal that expr is or names, and the scope in which it is written.
func (l *loader) literal(expr ast.Expr, in scope) (*ast.CompositeLit, scope, error) {
	value, in, _ := l.follow(expr, in)
	literal, ok := value.(*ast.CompositeLit)
	if !ok {
		return nil, in, notConstant(expr)
	}
	if value != expr {
		l.namedLiterals = append(l.namedLiterals, literal)
	}
	return literal, in, nil
}

// errVersion is wrapped in the error for an entry whose version is not constant, and whose other fields can be read.
var errVersion = errors.New("a version cannot be read")

// entries reads the value of one gate in a map. With errVersion it returns the last entry, with no version.
func (l *loader) entries(expr ast.Expr, in scope, values shape) ([]featuregates.Spec, []decl.Entry, error) {
	items, in, err := l.specExpressions(expr, in, values)
	if err != nil {
		return nil, nil, err
	}
	if len(items) == 0 {
		return nil, nil, errors.New("it has no entries")
	}
	var specs []featuregates.Spec
	var entries []decl.Entry
	var versionErr error
	for _, item := range items {
		spec, hasPatch, err := l.spec(item, in)
		if err != nil && !errors.Is(err, errVersion) {
			return nil, nil, err
		}
		versionErr = cmp.Or(versionErr, err)
		if values != versionedSpecs {
			// The library's Add overwrites the version of an unversioned spec.
			spec.Version = featuregates.Version{}
			hasPatch = false
		}
		specs = append(specs, spec)
		entries = append(entries, decl.Entry{Span: l.span(item), PatchVersion: hasPatch})
	}
	if versionErr == nil {
		return specs, entries, nil
	}
	last := specs[len(specs)-1]
	state := featuregates.Spec{Stage: last.Stage, Default: last.Default, Locked: last.Locked}
	return []featuregates.Spec{state}, []decl.Entry{{Span: entries[len(entries)-1].Span}}, versionErr
}

// specExpressions returns each FeatureSpec within a gate's value, and the scope in which they are written.
func (l *loader) specExpressions(value ast.Expr, in scope, values shape) ([]ast.Expr, scope, error) {
	if values == oneSpec {
		return []ast.Expr{value}, in, nil
	}
	literal, in, err := l.literal(value, in)
	if err != nil {
		return nil, in, err
	}
	if values == wrappedSpec {
		return []ast.Expr{embeddedSpec(literal)}, in, nil
	}
	return literal.Elts, in, nil
}

// embeddedSpec returns the FeatureSpec in the literal of a struct that embeds one.
// It is taken to come first if the fields are not named, and is empty if it is left out.
func embeddedSpec(wrapper *ast.CompositeLit) ast.Expr {
	for _, element := range wrapper.Elts {
		field, keyed := element.(*ast.KeyValueExpr)
		if !keyed {
			return element
		}
		if baseName(field.Key) == "FeatureSpec" {
			return field.Value
		}
	}
	return &ast.CompositeLit{Lbrace: wrapper.Lbrace, Rbrace: wrapper.Rbrace}
}

// spec reads one FeatureSpec. It also reports whether either of its versions has a patch number.
func (l *loader) spec(expr ast.Expr, in scope) (spec featuregates.Spec, hasPatch bool, err error) {
	literal, in, err := l.literal(expr, in)
	if err != nil {
		return spec, false, err
	}
	spec.Stage = featuregates.GA // An empty PreRelease means GA.
	var versionErr error
	for _, element := range literal.Elts {
		field, keyed := element.(*ast.KeyValueExpr)
		if !keyed {
			return spec, false, errors.New("its fields are not named, and their order differs between libraries")
		}
		fieldHasPatch := false
		switch baseName(field.Key) {
		case "Default":
			spec.Default, err = l.boolean(field.Value, in)
		case "LockToDefault":
			spec.Locked, err = l.boolean(field.Value, in)
		case "PreRelease":
			spec.Stage, err = l.stage(field.Value, in)
		case "Version":
			spec.Version, fieldHasPatch, err = l.version(field.Value, in)
		case "MinCompatibilityVersion":
			spec.MinCompatibilityVersion, fieldHasPatch, err = l.version(field.Value, in)
		}
		if err != nil && strings.HasSuffix(baseName(field.Key), "Version") {
			versionErr = fmt.Errorf("%w: %w", errVersion, err)
			err = nil
		}
		if err != nil {
			return spec, false, err
		}
		hasPatch = hasPatch || fieldHasPatch
	}
	return spec, hasPatch, versionErr
}
