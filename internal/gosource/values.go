package gosource

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gatedecl"
)

func notConstant(expr ast.Expr) error {
	return fmt.Errorf("the value of %s is not a constant in this tree", types.ExprString(expr))
}

func (l *loader) text(expr ast.Expr, in scope) (string, error) {
	// Bounding the parts, not the depth, keeps "b = a + a" from doubling without end.
	type part struct {
		expr ast.Expr
		in   scope
	}
	var text strings.Builder
	stack := []part{{expr, in}}
	for steps := 0; len(stack) > 0 && steps < 4*maxHops; steps++ {
		value, in, _ := l.follow(stack[len(stack)-1].expr, stack[len(stack)-1].in)
		stack = stack[:len(stack)-1]
		if sum, ok := value.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
			stack = append(stack, part{sum.Y, in}, part{sum.X, in})
			continue
		}
		literal, ok := value.(*ast.BasicLit)
		if !ok || literal.Kind != token.STRING {
			return "", notConstant(expr)
		}
		unquoted, err := strconv.Unquote(literal.Value)
		if err != nil {
			return "", err
		}
		text.WriteString(unquoted)
	}
	if len(stack) > 0 {
		return "", notConstant(expr)
	}
	return text.String(), nil
}

func (l *loader) boolean(expr ast.Expr, in scope) (bool, error) {
	value, negated := expr, false
	for range maxHops {
		value, in, _ = l.follow(value, in)
		if not, ok := value.(*ast.UnaryExpr); ok && not.Op == token.NOT {
			value, negated = not.X, !negated
		} else if name := baseName(value); name == "true" || name == "false" {
			return (name == "true") != negated, nil
		}
	}
	return false, notConstant(expr)
}

func (l *loader) stage(expr ast.Expr, in scope) (featuregates.Stage, error) {
	// The library that defines these names is seldom in the tree.
	for value, in, hops := expr, in, 0; hops < maxHops && value != nil; hops++ {
		qualifier, name := splitName(ast.Unparen(value))
		_, isLocal := in.locals[qualifier]
		switch stage := featuregates.Stage(name); stage {
		case featuregates.Alpha, featuregates.Beta, featuregates.GA, featuregates.Deprecated:
			if !isLocal {
				return stage, nil
			}
		case "PreAlpha":
			return "", fmt.Errorf("%s is not a stage that a gate can be released in", types.ExprString(expr))
		}
		d, _ := l.lookup(ast.Unparen(value), in)
		value, in = d.value, d.scope
	}
	text, err := l.text(expr, in)
	if err != nil {
		return "", err
	}
	stage := featuregates.GA
	if text != "" {
		err = stage.UnmarshalText([]byte(text))
	}
	return stage, err
}

func isVersionParser(name string) bool { return strings.HasPrefix(name, "MustParse") }

// version also reports whether it was written with a patch, which AddVersioned refuses.
func (l *loader) version(expr ast.Expr, in scope) (v featuregates.Version, hasPatch bool, err error) {
	value, in, _ := l.follow(expr, in)
	if baseName(value) == "nil" {
		return v, false, nil
	}
	call, ok := value.(*ast.CallExpr)
	if !ok {
		return v, false, notConstant(expr)
	}
	switch name := baseName(call.Fun); {
	case isVersionParser(name) && len(call.Args) == 1:
		text, err := l.text(call.Args[0], in)
		if err != nil {
			return v, false, err
		}
		parsed, err := version.ParseGeneric(text)
		if err != nil {
			return v, false, fmt.Errorf("%q is not a version", text)
		}
		return featuregates.MajorMinor(parsed.Major(), parsed.Minor()), len(parsed.Components()) > 2 && name != "MustParseMajorMinor", nil
	case name == "MajorMinor" && len(call.Args) == 2:
		major, majorOK := l.number(call.Args[0], in)
		minor, minorOK := l.number(call.Args[1], in)
		if majorOK && minorOK {
			return featuregates.MajorMinor(major, minor), false, nil
		}
	}
	return v, false, notConstant(expr)
}

func (l *loader) number(expr ast.Expr, in scope) (uint, bool) {
	value, _, _ := l.follow(expr, in)
	literal, ok := value.(*ast.BasicLit)
	if !ok {
		return 0, false
	}
	n, err := strconv.ParseUint(literal.Value, 0, 31)
	return uint(n), err == nil
}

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
func (l *loader) entries(expr ast.Expr, in scope, values shape) ([]featuregates.Spec, []gatedecl.Entry, error) {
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
	var entries []gatedecl.Entry
	for _, item := range items {
		spec, hasPatch, err := l.spec(item, in)
		if err != nil {
			return nil, nil, err
		}
		if values != versionedSpecs {
			// Add overwrites the version of an unversioned spec.
			spec.Version, hasPatch = featuregates.Version{}, false
		}
		specs, entries = append(specs, spec), append(entries, gatedecl.Entry{Span: l.span(item), PatchVersion: hasPatch})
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
