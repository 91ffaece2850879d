// Package goapi lists what a Go package exports, for the test that holds released names in place.
package goapi

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

// Exported returns one line for each exported name, field and method of the
// package in dir. A line has the name's type, but not the names of parameters.
func Exported(dir string) ([]string, error) {
	names, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		ast.FileExports(file)
		for _, decl := range file.Decls {
			for _, line := range describeDecl(decl) {
				lines = append(lines, file.Name.Name+"."+line)
			}
		}
	}
	return lines, nil
}

func describeDecl(decl ast.Decl) []string {
	if function, ok := decl.(*ast.FuncDecl); ok {
		return describeFunc(function)
	}
	var lines []string
	for _, spec := range decl.(*ast.GenDecl).Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			lines = append(lines, describeType(spec)...)
		case *ast.ValueSpec:
			lines = append(lines, describeValues(spec)...)
		}
	}
	return lines
}

func describeFunc(function *ast.FuncDecl) []string {
	line := function.Name.Name + fieldTypes(function.Type.Params) + " " + fieldTypes(function.Type.Results)
	if function.Recv == nil {
		return []string{line}
	}
	receiver := types.ExprString(function.Recv.List[0].Type)
	if !token.IsExported(strings.TrimPrefix(receiver, "*")) {
		return nil
	}
	return []string{"(" + receiver + ")." + line}
}

func fieldTypes(list *ast.FieldList) string {
	if list == nil {
		return "()"
	}
	var words []string
	for _, field := range list.List {
		for range max(1, len(field.Names)) {
			words = append(words, types.ExprString(field.Type))
		}
	}
	return "(" + strings.Join(words, ", ") + ")"
}

func describeType(spec *ast.TypeSpec) []string {
	name := spec.Name.Name
	structure, ok := spec.Type.(*ast.StructType)
	if !ok {
		return []string{name + " " + types.ExprString(spec.Type)}
	}
	lines := []string{name + " struct"}
	for _, field := range structure.Fields.List {
		typ := types.ExprString(field.Type)
		if field.Names == nil {
			lines = append(lines, name+" embeds "+typ)
		}
		for _, fieldName := range field.Names {
			lines = append(lines, name+"."+fieldName.Name+" "+typ)
		}
	}
	return lines
}

func describeValues(spec *ast.ValueSpec) []string {
	var lines []string
	for i, name := range spec.Names {
		line := name.Name
		if spec.Type != nil {
			line += " " + types.ExprString(spec.Type)
		}
		if i < len(spec.Values) {
			if literal, ok := spec.Values[i].(*ast.BasicLit); ok {
				line += " = " + literal.Value
			}
		}
		lines = append(lines, line)
	}
	return lines
}
