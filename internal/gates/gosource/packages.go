package gosource

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"io/fs"
	"path"
	"regexp"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrTooLarge is wrapped in the error for a Go file that is too large to read.
var ErrTooLarge = errors.New("over the limit")

// loader parses packages as they are asked for.
type loader struct {
	fsys     fs.FS
	fset     *token.FileSet
	packages map[string]*goPackage
	modules  map[string][]module
	// gateTypes are the names of the tree's own exported types that hold gates.
	gateTypes []string
	// namedLiterals are those that an entry reached through a variable.
	namedLiterals []ast.Node
	// err is the first failure to read the tree, which no result may hide.
	err error
}

type goPackage struct {
	name     string
	files    []*goFile
	values   map[string]definition
	types    map[string]definition
	problems []decl.Problem
}

type goFile struct {
	*ast.File
	path string
	pkg  *goPackage
}

// definition is what a name stands for. Its value is nil if that is known only at run time.
type definition struct {
	value ast.Expr
	scope scope
	name  *ast.Ident
	spec  *ast.ValueSpec
	decl  *ast.GenDecl
}

func newLoader(fsys fs.FS) *loader {
	return &loader{fsys: fsys, fset: token.NewFileSet(), packages: map[string]*goPackage{}, modules: map[string][]module{}}
}

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

func readSource(fsys fs.FS, name string, into *bytes.Buffer) error {
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	into.Reset()
	if _, err := into.ReadFrom(io.LimitReader(textfile.NewReader(file), textfile.MaxSize+1)); err != nil {
		return err
	}
	if into.Len() > textfile.MaxSize {
		return fmt.Errorf("%s is %w of %d MiB", name, ErrTooLarge, textfile.MaxSize>>20)
	}
	return nil
}

var neverBuilt = regexp.MustCompile(`(?m)^//(?:go:build| \+build) ignore\s*$`)

func (l *loader) load(dir string) *goPackage {
	if pkg := l.packages[dir]; pkg != nil {
		return pkg
	}
	pkg := &goPackage{values: map[string]definition{}, types: map[string]definition{}}
	l.packages[dir] = pkg
	entries, err := fs.ReadDir(l.fsys, dir)
	if !isMissing(err) {
		l.err = cmp.Or(l.err, err)
	}
	var text bytes.Buffer
	for _, entry := range entries {
		if !isSource(entry) {
			continue
		}
		name := path.Join(dir, entry.Name())
		if err := readSource(l.fsys, name, &text); err != nil {
			l.err = cmp.Or(l.err, err)
		} else if header, _, _ := bytes.Cut(text.Bytes(), []byte("\npackage ")); !neverBuilt.Match(header) {
			l.parse(pkg, name, text.Bytes())
		}
	}
	return pkg
}

func (l *loader) parse(pkg *goPackage, name string, text []byte) {
	syntax, err := parser.ParseFile(l.fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		at := list[0].Pos
		at.Filename = name
		pkg.problems = append(pkg.problems, decl.Problem{
			Span:    decl.Span{Start: at, End: at},
			Message: fmt.Sprintf("the file does not parse (%s), so its gates are not read; fix the syntax", list[0].Msg),
		})
		return
	}
	file := &goFile{File: syntax, path: name, pkg: pkg}
	pkg.name, pkg.files = syntax.Name.Name, append(pkg.files, file)
	for _, decl := range syntax.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok {
			define(decl, scope{file: file}, pkg.values, pkg.types)
		}
	}
}

func define(decl *ast.GenDecl, in scope, values, types map[string]definition) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			types[spec.Name.Name] = definition{value: spec.Type, scope: in}
		case *ast.ValueSpec:
			for i, name := range spec.Names {
				d := definition{scope: in, name: name, spec: spec, decl: decl}
				// A second definition sits behind a build tag or in another block.
				if _, twice := values[name.Name]; !twice && len(spec.Values) == len(spec.Names) {
					d.value = spec.Values[i]
				}
				values[name.Name] = d
			}
		}
	}
}

func (l *loader) span(node ast.Node) decl.Span {
	return decl.Span{Start: l.position(node.Pos()), End: l.position(node.End())}
}

// position ignores //line directives, since findings and fixes need the real place.
func (l *loader) position(pos token.Pos) token.Position { return l.fset.PositionFor(pos, false) }
