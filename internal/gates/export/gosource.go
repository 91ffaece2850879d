package export

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/gosource"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/text/inert"
	"github.com/gatelog/gatelog/templates"
)

type goFile struct {
	Header, Package                        string
	Gates, Versioned, Unversioned, Needing []goGate
}

type goGate struct {
	featuregates.Gate
	Identifier string
	Comment    []string
	// Needs are Go expressions.
	Needs []string
}

func goSource(registry featuregates.Registry, t Target) ([]byte, error) {
	file := goFile{Header: gosource.GeneratedHeader, Package: t.Package}
	if file.Package == "" {
		if file.Package = filepath.Base(filepath.Dir(t.Output)); !token.IsIdentifier(file.Package) {
			file.Package = "features"
		}
	} else if !token.IsIdentifier(file.Package) {
		return nil, fmt.Errorf("%q cannot name a Go package", file.Package)
	}
	gates := existing(registry)
	identifiers := goIdentifiers(gates)
	for _, gate := range gates {
		g := goGate{Gate: gate, Identifier: identifiers[gate.Name], Comment: goComment(gate)}
		for _, name := range gate.DependsOn(featuregates.Version{}) {
			g.Needs = append(g.Needs, cmp.Or(identifiers[name], strconv.Quote(name)))
		}
		if file.Gates = append(file.Gates, g); gate.Versioned() || len(gate.Specs) > 1 {
			file.Versioned = append(file.Versioned, g)
		} else {
			file.Unversioned = append(file.Unversioned, g)
		}
		if g.Needs != nil {
			file.Needing = append(file.Needing, g)
		}
	}
	parsed, err := template.ParseFS(templates.FS(), "gates.go.tmpl")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := parsed.Execute(&out, file); err != nil {
		return nil, err
	}
	return format.Source(out.Bytes())
}

var notInIdentifier = regexp.MustCompile(`[^A-Za-z0-9]+`)

// goIdentifiers gives each gate a distinct exported name.
func goIdentifiers(gates []featuregates.Gate) map[string]string {
	identifiers, taken := map[string]string{}, []string{"AddFeatureGates"}
	for _, gate := range gates {
		identifier := ""
		for _, word := range notInIdentifier.Split(gate.Name, -1) {
			identifier += strings.ToUpper(word[:min(1, len(word))]) + word[min(1, len(word)):]
		}
		if !token.IsExported(identifier) {
			identifier = "Gate" + identifier
		}
		for slices.Contains(taken, identifier) {
			identifier += "_"
		}
		identifiers[gate.Name], taken = identifier, append(taken, identifier)
	}
	return identifiers
}

func goComment(gate featuregates.Gate) []string {
	var lines []string
	if len(gate.Owners) > 0 {
		lines = append(lines, "owner: @"+strings.ReplaceAll(strings.Join(gate.Owners, ", @"), "@@", "@"))
	}
	for _, link := range gate.Links {
		tag := "issue: "
		if _, isKEP := kep.ParseLink(link); isKEP {
			tag = "kep: "
		} else if strings.Contains(link, "/pull/") {
			tag = "pr: "
		}
		lines = append(lines, tag+link)
	}
	if gate.Description != "" && lines != nil {
		lines = append(lines, "")
	}
	if gate.Description != "" {
		lines = append(lines, gate.Description)
	}
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(inert.Printable(line)), " ")
	}
	return lines
}
