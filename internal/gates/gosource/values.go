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

// text evaluates a constant string, which may be a sum of several.
func (l *loader) text(expr ast.Expr, in scope) (string, error) {
	// The limit is on all steps and not on the depth, because a chain of
	// constants such as "b = a + a" doubles the work at each level.
	const maxSteps = 4 * maxHops
	type part struct {
		expr ast.Expr
		in   scope
	}
	var text strings.Builder
	stack := []part{{expr, in}}
	for steps := 0; len(stack) > 0 && steps < maxSteps; steps++ {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		value, valueScope, _ := l.follow(next.expr, next.in)
		if sum, ok := value.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
			stack = append(stack, part{sum.Y, valueScope}, part{sum.X, valueScope}) // The left side comes off first.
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

// boolean evaluates true or false, through any names and negations.
func (l *loader) boolean(expr ast.Expr, in scope) (bool, error) {
	value := expr
	negated := false
	for range maxHops {
		value, in, _ = l.follow(value, in)
		if not, ok := value.(*ast.UnaryExpr); ok && not.Op == token.NOT {
			value = not.X
			negated = !negated
			continue
		}
		switch baseName(value) {
		case "true":
			return !negated, nil
		case "false":
			return negated, nil
		}
	}
	return false, notConstant(expr)
}

// stage evaluates a PreRelease field: a name such as featuregate.Beta, or a string such as "BETA".
func (l *loader) stage(expr ast.Expr, in scope) (featuregates.Stage, error) {
	switch name := l.stageName(expr, in); name {
	case "":
		return l.stageFromText(expr, in)
	case "PreAlpha":
		return "", fmt.Errorf("%s is not a stage that a gate can be released in", types.ExprString(expr))
	default:
		return featuregates.Stage(name), nil
	}
}

// stageName follows names until one is that of a stage, and returns "" if none is.
// It goes by the name because the library that gives the values is seldom in the tree.
func (l *loader) stageName(expr ast.Expr, in scope) string {
	for range maxHops {
		expr = ast.Unparen(expr)
		qualifier, name := splitName(expr)
		switch name {
		case "Alpha", "Beta", "GA", "Deprecated":
			if !in.isLocal(qualifier) { // A local variable's field is no stage, whatever its name.
				return name
			}
		case "PreAlpha":
			return name
		}
		def, _ := l.lookup(expr, in)
		if def.value == nil {
			break
		}
		expr, in = def.value, def.scope
	}
	return ""
}

func (l *loader) stageFromText(expr ast.Expr, in scope) (featuregates.Stage, error) {
	text, err := l.text(expr, in)
	if err != nil {
		return "", err
	}
	if text == "" {
		return featuregates.GA, nil // This is how component-base spells GA.
	}
	var stage featuregates.Stage
	err = stage.UnmarshalText([]byte(text))
	return stage, err
}

func isVersionParser(name string) bool { return strings.HasPrefix(name, "MustParse") }

// version evaluates nil, or a call such as version.MustParse("1.30") or version.MajorMinor(1, 30).
// It also reports whether the value has a patch number, which AddVersioned refuses.
func (l *loader) version(expr ast.Expr, in scope) (v featuregates.Version, hasPatch bool, err error) {
	value, in, _ := l.follow(expr, in)
	if baseName(value) == "nil" {
		return featuregates.Version{}, false, nil
	}
	call, ok := value.(*ast.CallExpr)
	if !ok {
		return featuregates.Version{}, false, notConstant(expr)
	}
	switch name := baseName(call.Fun); {
	case isVersionParser(name) && len(call.Args) == 1:
		return l.parsedVersion(name, call.Args[0], in)
	case name == "MajorMinor" && len(call.Args) == 2:
		major, majorOK := l.number(call.Args[0], in)
		minor, minorOK := l.number(call.Args[1], in)
		if majorOK && minorOK {
			return featuregates.MajorMinor(major, minor), false, nil
		}
	}
	return featuregates.Version{}, false, notConstant(expr)
}

// parsedVersion evaluates a call of MustParse, or of another parser whose name starts so.
func (l *loader) parsedVersion(parser string, argument ast.Expr, in scope) (v featuregates.Version, hasPatch bool, err error) {
	text, err := l.text(argument, in)
	if err != nil {
		return featuregates.Version{}, false, err
	}
	parsed, err := version.ParseGeneric(text)
	if err != nil {
		return featuregates.Version{}, false, fmt.Errorf("%q is not a version", text)
	}
	dropsPatch := parser == "MustParseMajorMinor"
	hasPatch = len(parsed.Components()) > 2 && !dropsPatch
	return featuregates.MajorMinor(parsed.Major(), parsed.Minor()), hasPatch, nil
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
