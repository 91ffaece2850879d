package gosource

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
)

// Reference is a place where Go code names a gate, by its constant or in a string.
type Reference struct {
	Gate string
	decl.Span
	// IsRead is set where the code asks whether the gate is enabled.
	IsRead bool
}

// Finder finds the references to some gates, in one file at a time.
type Finder struct {
	loader *loader
	// byConstant holds the gates by the folders and the names of their constants.
	byConstant map[constantName]string
	isGate     map[string]bool
	// homes holds the folders of the gates and of their constants.
	homes map[string]bool
	// words are the names of the gates and of their constants. A file with none of them is not parsed.
	words [][]byte
}

type constantName struct{ dir, name string }

// NewFinder returns one for some of a tree's gates.
func (r *Reader) NewFinder(fsys fs.FS, gates []decl.Declaration) *Finder {
	f := &Finder{loader: r.newLoader(fsys), byConstant: map[constantName]string{}, isGate: map[string]bool{}, homes: map[string]bool{}}
	var words []string
	for _, d := range gates {
		f.isGate[d.Name] = true
		f.homes[path.Dir(d.File)] = true
		words = append(words, d.Name)
		for _, constant := range d.Identifiers() {
			f.byConstant[constantName{path.Dir(constant.Start.Filename), constant.Name}] = d.Name
			f.homes[path.Dir(constant.Start.Filename)] = true
			words = append(words, constant.Name)
		}
	}
	for _, word := range sortedUnique(words) {
		f.words = append(f.words, []byte(word))
	}
	return f
}

// Find returns a file's references and comments. A file that names none of the gates is not parsed, and so gives no error.
func (f *Finder) Find(name string, text []byte) ([]Reference, []decl.Comment, error) {
	if !slices.ContainsFunc(f.words, func(word []byte) bool { return bytes.Contains(text, word) }) {
		return nil, nil, nil
	}
	file := f.loader.parseAnew(name, text)
	if file.err != nil {
		return nil, nil, file.err
	}
	var references []Reference
	ast.PreorderStack(file.syntax, nil, func(node ast.Node, stack []ast.Node) bool {
		gate := f.gateOf(node, stack, name, file.syntax)
		if gate != "" {
			references = append(references, Reference{Gate: gate, Span: f.loader.span(node), IsRead: isRead(node, stack)})
		}
		return gate == ""
	})
	var comments []decl.Comment
	for _, group := range file.syntax.Comments {
		comments = append(comments, f.loader.lines(group))
	}
	return references, comments, nil
}

// gateOf returns the gate that a node names, or "".
func (f *Finder) gateOf(node ast.Node, stack []ast.Node, name string, file *ast.File) string {
	switch node := node.(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(node.Value); node.Kind == token.STRING && err == nil && f.isGate[text] {
			return text
		}
	case *ast.Ident:
		if selector, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok && selector.Sel == node {
			return ""
		}
		if _, isField := stack[len(stack)-1].(*ast.Field); isField {
			return ""
		}
		if gate := f.byConstant[constantName{path.Dir(name), node.Name}]; gate != "" {
			return gate
		}
		return f.imported(name, file, ".", node.Name)
	case *ast.SelectorExpr:
		if qualifier, ok := node.X.(*ast.Ident); ok {
			return f.imported(name, file, qualifier.Name, node.Sel.Name)
		}
	}
	return ""
}

// imported returns the gate whose constant has some name in the package that a file knows by a qualifier.
func (f *Finder) imported(name string, file *ast.File, qualifier, constant string) string {
	if _, isWord := slices.BinarySearchFunc(f.words, []byte(constant), bytes.Compare); !isWord {
		return ""
	}
	for _, spec := range file.Imports {
		if spec.Name != nil && spec.Name.Name != qualifier || spec.Name == nil && qualifier == "." {
			continue
		}
		dir, isInTree := f.loader.locate(path.Dir(name), ImportPath(spec))
		gate := f.byConstant[constantName{dir, constant}]
		if isInTree && gate != "" && (isImportedAs(spec, qualifier) || f.loader.load(dir).name == qualifier) {
			return gate
		}
	}
	return ""
}

var gateWord = regexp.MustCompile(`(?i)feature|gate`)

// NamesGates reports whether a name in Go, such as gates.Enabled or isFeatureEnabled, is about gates.
func NamesGates(name string) bool { return gateWord.MatchString(name) }

// IsAsker reports whether a function is named as the libraries of gates name the one that gives a gate's state.
func IsAsker(name string) bool { return name == "Enabled" || name == "IsEnabled" }

// These match the names of functions, in lower case.
var (
	asksOfGates   = regexp.MustCompile(`feature|gate|active|^(?:is)?on$`)
	asksOtherwise = regexp.MustCompile(`^(?:set|with|skip)|disabled|not|off$|inactive|explicit|known|valid|exist|locked|deprecated`)
)

// isRead reports whether a gate is asked if it is enabled, or is handed to a function that has "enabled"
// in its name, or to one such as hasFeature whose answer is a condition.
func isRead(node ast.Node, stack []ast.Node) bool {
	if method, ok := stack[len(stack)-1].(*ast.SelectorExpr); ok {
		return IsAsker(method.Sel.Name)
	}
	call, ok := stack[len(stack)-1].(*ast.CallExpr)
	if !ok || len(call.Args) == 0 || call.Args[len(call.Args)-1] != node {
		return false
	}
	_, function := splitName(call.Fun)
	if selector, isMethod := call.Fun.(*ast.SelectorExpr); isMethod {
		function = selector.Sel.Name
	}
	function = strings.ToLower(function)
	if function == "string" || function == "feature" {
		return isRead(call, stack[:len(stack)-1]) // it is a conversion
	}
	if _, isUnused := stack[len(stack)-2].(*ast.ExprStmt); isUnused || asksOtherwise.MatchString(function) {
		return false
	}
	// A string may as well be the name of a plugin or a controller.
	if _, isText := node.(*ast.BasicLit); isText {
		return strings.Contains(function, "enabled") && NamesGates(types.ExprString(call.Fun))
	}
	if strings.Contains(function, "enabled") {
		return true
	}
	if len(call.Args) > 1 || !asksOfGates.MatchString(function) {
		return false
	}
	switch around := stack[len(stack)-2].(type) {
	case *ast.IfStmt:
		return around.Cond == call
	case *ast.UnaryExpr:
		return around.Op == token.NOT
	case *ast.BinaryExpr:
		return around.Op == token.LAND || around.Op == token.LOR
	}
	return false
}
