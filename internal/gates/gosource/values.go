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
