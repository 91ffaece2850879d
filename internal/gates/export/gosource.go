package export

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/templates"
)

// goFile is the data of the template gates.go.tmpl.
type goFile struct {
	Header, Package string
	Gates           []goGate
	// Each gate is also in one of Versioned and Unversioned.
	Versioned, Unversioned []goGate
	// Needing holds the gates that have dependencies.
	Needing []goGate
}

type goGate struct {
	featuregates.Gate
	Identifier string
	Comment    []string
	// Needs holds a Go expression for each dependency: a constant, or a quoted name.
	Needs []string
}

func goSource(registry featuregates.Registry, t config.Export) ([]byte, error) {
	packageName, err := goPackageName(t)
	if err != nil {
		return nil, err
	}
	parsed, err := template.ParseFS(templates.FS(), "gates.go.tmpl")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := parsed.Execute(&out, newGoFile(packageName, existing(registry))); err != nil {
		return nil, err
	}
	return format.Source(out.Bytes())
}

// isHandWritten reports whether a Go file has code, and does not say that it is generated.
func isHandWritten(text []byte) bool {
	file, _ := parser.ParseFile(token.NewFileSet(), "", string(text), parser.ParseComments) // broken code counts too
	return len(file.Decls) > 0 && !ast.IsGenerated(file)
}

// goPackageName returns the name that was asked for, or else that of the output's folder, or else "features".
func goPackageName(t config.Export) (string, error) {
	if t.Package != "" {
		if !token.IsIdentifier(t.Package) {
			return "", fmt.Errorf("%q cannot name a Go package", t.Package)
		}
		return t.Package, nil
	}
	if folder := filepath.Base(filepath.Dir(t.Output)); token.IsIdentifier(folder) {
		return folder, nil
	}
	return "features", nil
}

func newGoFile(packageName string, gates []featuregates.Gate) goFile {
	file := goFile{Header: gosource.GeneratedHeader, Package: packageName}
	identifiers := goIdentifiers(gates)
	for _, gate := range gates {
		item := goGate{Gate: gate, Identifier: identifiers[gate.Name], Comment: goComment(gate)}
		for _, name := range gate.DependsOn(featuregates.Version{}) {
			item.Needs = append(item.Needs, cmp.Or(identifiers[name], strconv.Quote(name)))
		}
		file.Gates = append(file.Gates, item)
		if gate.Versioned() || len(gate.Specs) > 1 {
			file.Versioned = append(file.Versioned, item)
		} else {
			file.Unversioned = append(file.Unversioned, item)
		}
		if item.Needs != nil {
			file.Needing = append(file.Needing, item)
		}
	}
	return file
}

// goIdentifiers gives each gate a distinct exported name.
func goIdentifiers(gates []featuregates.Gate) map[string]string {
	identifiers := map[string]string{}
	taken := map[string]bool{"AddFeatureGates": true} // The template declares this function.
	for _, gate := range gates {
		identifier := exportedIdentifier(gate.Name)
		for taken[identifier] {
			identifier += "_"
		}
		taken[identifier] = true
		identifiers[gate.Name] = identifier
	}
	return identifiers
}

var identifierWord = regexp.MustCompile(`[A-Za-z0-9]+`)

// exportedIdentifier turns "widget-cache" into "WidgetCache", and "2d" into "Gate2d".
func exportedIdentifier(name string) string {
	var identifier strings.Builder
	for _, word := range identifierWord.FindAllString(name, -1) {
		identifier.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if !token.IsExported(identifier.String()) {
		return "Gate" + identifier.String()
	}
	return identifier.String()
}

// goComment returns the lines above a gate's constant, in the form that gatelog reads back.
func goComment(gate featuregates.Gate) []string {
	var lines []string
	if len(gate.Owners) > 0 {
		// An owner may have been written with its "@" already.
		owners := strings.ReplaceAll(strings.Join(gate.Owners, ", @"), "@@", "@")
		lines = append(lines, "owner: @"+owners)
	}
	for _, link := range gate.Links {
		lines = append(lines, linkTag(link)+": "+link)
	}
	if gate.Description != "" {
		if len(lines) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, gate.Description)
	}
	// A line break in any of them would end the comment.
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(inert.Printable(line)), " ")
	}
	return lines
}

func linkTag(link string) string {
	if _, isKEP := kep.ParseLink(link); isKEP {
		return "kep"
	}
	if strings.Contains(link, "/pull/") {
		return "pr"
	}
	return "issue"
}
