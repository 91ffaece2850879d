package gosource

import (
	"go/ast"
	"go/token"
	"path"
)

// Package is the syntax of one folder, without its tests. It is empty for a package that is not in the tree.
type Package struct {
	Dir, Name string
	Files     []*ast.File
}

// PackageOf returns the package in a file's folder.
func (f *Finder) PackageOf(file string) Package { return f.packageIn(path.Dir(file)) }

// Locate returns the folder of a package that a file imports.
func (f *Finder) Locate(file string, spec *ast.ImportSpec) (dir string, isInTree bool) {
	return f.loader.locate(path.Dir(file), ImportPath(spec))
}

// Imported returns the package that a file imports.
func (f *Finder) Imported(file string, spec *ast.ImportSpec) Package {
	dir, isInTree := f.Locate(file, spec)
	if !isInTree {
		return Package{}
	}
	return f.packageIn(dir)
}

func (f *Finder) packageIn(dir string) Package {
	loaded := f.loader.load(dir)
	p := Package{Dir: dir, Name: loaded.name}
	for _, file := range loaded.files {
		p.Files = append(p.Files, file.File)
	}
	return p
}

// IsHome reports whether a folder declares one of the finder's gates, or its constant.
func (f *Finder) IsHome(dir string) bool { return f.homes[dir] }

// Position returns where a node of a package starts.
func (f *Finder) Position(node ast.Node) token.Position { return f.loader.position(node.Pos()) }

// Functions returns the functions and the methods that have a name.
func (p Package) Functions(name string) []*ast.FuncDecl {
	var found []*ast.FuncDecl
	for _, file := range p.Files {
		for _, node := range file.Decls {
			if function, ok := node.(*ast.FuncDecl); ok && function.Name.Name == name {
				found = append(found, function)
			}
		}
	}
	return found
}

// Lookup returns the function, the type or the value that has a name in the package's scope, or nil.
func (p Package) Lookup(name string) ast.Node {
	for _, function := range p.Functions(name) {
		if function.Recv == nil {
			return function
		}
	}
	for _, file := range p.Files {
		for _, node := range file.Decls {
			if block, ok := node.(*ast.GenDecl); ok {
				if spec := specOf(block, name); spec != nil {
					return spec
				}
			}
		}
	}
	return nil
}

func specOf(block *ast.GenDecl, name string) ast.Spec {
	for _, spec := range block.Specs {
		var names []*ast.Ident
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = []*ast.Ident{spec.Name}
		case *ast.ValueSpec:
			names = spec.Names
		}
		for _, declared := range names {
			if declared.Name == name {
				return spec
			}
		}
	}
	return nil
}
