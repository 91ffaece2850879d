package gosource

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"regexp"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/pattern"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// ErrTooLarge is wrapped in the error for a Go file that is too large to read.
var ErrTooLarge = errors.New("over the limit")

// loader parses packages as they are asked for, and works out the values of names in them.
type loader struct {
	*Reader
	fsys fs.FS
	fset *token.FileSet
	// packages and modules are caches, by folder.
	packages map[string]*goPackage
	modules  map[string][]module
	// gateTypes are the names of the tree's own exported types that hold gates, and typeDirs their folders.
	gateTypes, typeDirs []string
	// namedLiterals are the literals that were reached through a variable's name.
	// They belong to a gate although they stand outside its map.
	namedLiterals []ast.Node
	// err is the first failure to read the tree. It is returned with the result,
	// which may lack gates because of it.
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
	// mayMatch are the patterns whose identifiers occur in its text.
	mayMatch []pattern.Pattern
}

// definition is what a name stands for.
type definition struct {
	// value is nil if it is known only at run time.
	value ast.Expr
	// scope is where the names within value are looked up.
	scope scope
	// name is nil for a type.
	name *ast.Ident
	// spec, and the block around it, are set only for a name declared with const or var.
	spec  *ast.ValueSpec
	block *ast.GenDecl
}

func (r *Reader) newLoader(fsys fs.FS) *loader {
	return &loader{Reader: r, fsys: fsys, fset: token.NewFileSet(), packages: map[string]*goPackage{}, modules: map[string][]module{}}
}

func isMissing(err error) bool { return errors.Is(err, fs.ErrNotExist) }

func readSource(fsys fs.FS, name string, into *bytes.Buffer) error {
	err := textfile.ReadInto(into, fsys, name)
	if errors.Is(err, textfile.ErrOverLimit) {
		return fmt.Errorf("%s is %w of %d MiB", name, ErrTooLarge, textfile.MaxSize>>20)
	}
	return err
}

// ignoreTag matches "//go:build ignore" and "// +build ignore".
var ignoreTag = regexp.MustCompile(`(?m)^//(?:go:build| \+build) ignore\s*$`)

func isNeverBuilt(text []byte) bool {
	header, _, _ := bytes.Cut(text, []byte("\npackage "))
	return bytes.Contains(header, []byte("build ignore")) && ignoreTag.Match(header)
}

// load returns the package in dir, which is empty if there is no such folder.
// A failure to read it is kept in l.err.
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
		name := path.Join(dir, entry.Name())
		if !l.isSource(name, entry) {
			continue
		}
		err := readSource(l.fsys, name, &text)
		switch {
		case errors.Is(err, textfile.ErrLost):
			pkg.problems = append(pkg.problems, lostFile(name))
		case err != nil:
			l.err = cmp.Or(l.err, err)
		case !isNeverBuilt(text.Bytes()):
			l.parse(pkg, name, text.Bytes())
		}
	}
	return pkg
}

// isSource counts a link to a Go file too, as the go command does, if it stays within the tree.
func (l *loader) isSource(name string, entry fs.DirEntry) bool {
	if !IsSourceName(entry.Name()) {
		return false
	}
	if !isLink(entry) {
		return entry.Type().IsRegular()
	}
	target, err := textfile.Resolve(l.fsys, name)
	if err != nil {
		return false
	}
	info, err := fs.Stat(l.fsys, target)
	return err == nil && info.Mode().IsRegular()
}

func lostFile(name string) decl.Problem {
	at := token.Position{Filename: name, Line: 1, Column: 1}
	return decl.Problem{
		Span:        decl.Span{Start: at, End: at},
		IsWholeFile: true,
		IsLost:      true,
		Message:     "git cannot read the file, so any gates in it are not read; fetch it, or run `git fsck`",
	}
}

func (l *loader) parse(pkg *goPackage, name string, text []byte) {
	parsed := l.parsed(name, text)
	if list, ok := errors.AsType[scanner.ErrorList](parsed.err); ok {
		at := list[0].Pos
		at.Filename = name
		pkg.problems = append(pkg.problems, decl.Problem{
			Span:        decl.Span{Start: at, End: at},
			IsWholeFile: true,
			Message:     fmt.Sprintf("the file does not parse (%s), so its gates are not read; fix the syntax", list[0].Msg),
		})
		return
	}
	file := &goFile{File: parsed.syntax, path: name, pkg: pkg, mayMatch: parsed.mayMatch}
	pkg.name = file.Name.Name
	pkg.files = append(pkg.files, file)
	for _, node := range file.Decls {
		if block, ok := node.(*ast.GenDecl); ok {
			defineTypes(block, scope{file: file}, pkg.types)
			defineValues(block, scope{file: file}, pkg.values)
		}
	}
}

// defineTypes adds the types that a block declares to a table.
func defineTypes(block *ast.GenDecl, in scope, table map[string]definition) {
	for _, spec := range block.Specs {
		if spec, ok := spec.(*ast.TypeSpec); ok {
			table[spec.Name.Name] = definition{value: spec.Type, scope: in}
		}
	}
}

// defineValues adds the constants and variables that a block declares to a table.
func defineValues(block *ast.GenDecl, in scope, table map[string]definition) {
	for _, spec := range block.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok {
			continue
		}
		for i, name := range spec.Names {
			def := definition{scope: in, name: name, spec: spec, block: block}
			// A name can be defined twice, behind build tags or in separate blocks
			// of a function. There is then no telling which value applies.
			_, twice := table[name.Name]
			if !twice && len(spec.Values) == len(spec.Names) {
				def.value = spec.Values[i]
			}
			table[name.Name] = def
		}
	}
}

func (l *loader) span(node ast.Node) decl.Span {
	return decl.Span{Start: l.position(node.Pos()), End: l.position(node.End())}
}

// position ignores //line directives, since findings and fixes need the real place.
func (l *loader) position(pos token.Pos) token.Position { return l.fset.PositionFor(pos, false) }
