package featuregates

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

const schemaVersion = 1

type registryFile struct {
	SchemaVersion int `yaml:"schemaVersion"`
	// Syntax is that of each gate that names none.
	Syntax   Syntax       `yaml:"syntax,omitempty"`
	Releases []Version    `yaml:"releases,omitempty,flow"`
	Gates    []gateRecord `yaml:"gates"`
}

type gateRecord struct {
	Name        string             `yaml:"name"`
	Description string             `yaml:"description,omitempty"`
	Owners      []string           `yaml:"owners,omitempty,flow"`
	Links       []string           `yaml:"links,omitempty"`
	DependsOn   []dependencyRecord `yaml:"dependsOn,omitempty"`
	Syntax      Syntax             `yaml:"syntax,omitempty"`
	Specs       []Spec             `yaml:"specs"`
	Absent      []Span             `yaml:"absent,omitempty"`
	Removed     Version            `yaml:"removed,omitempty"`
}

// dependencyRecord is written as a bare name, unless it holds for some releases only.
type dependencyRecord struct {
	Name  string  `yaml:"name"`
	Since Version `yaml:"since,omitempty"`
	Until Version `yaml:"until,omitempty"`
}

func (d *dependencyRecord) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&d.Name)
	}
	type fields dependencyRecord // It has no methods, so Decode does not call this one again.
	return node.Decode((*fields)(d))
}

// Parse reads a registry in gatelog's format or in that of Kubernetes'
// versioned_feature_list.yaml. The file name is used in errors and in
// [Gate.File]. Gates keep the order of the file, and lifecycles are not judged.
func Parse(filename string, data []byte) (Registry, error) {
	root, err := yamlfile.Document(filename, data)
	if err != nil {
		return Registry{}, err
	}
	parse := parseOwn
	gateNodes := yamlfile.Items(yamlfile.Field(root, "gates"))
	if root.Kind == yaml.SequenceNode {
		parse = parseKubernetes
		gateNodes = yamlfile.Items(root)
	}
	for _, node := range gateNodes {
		if node.Tag == "!!null" {
			return Registry{}, fmt.Errorf("%s:%d: the list item is empty; remove it", filename, node.Line)
		}
	}
	registry, err := parse(filename, root)
	if err != nil {
		return Registry{}, err
	}
	var errs []error
	for i, node := range gateNodes {
		gate := &registry.Gates[i]
		gate.File = filename
		gate.Line = node.Line
		if err := gate.checkComplete(node); err != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %w", filename, node.Line, err))
		}
	}
	return registry, errors.Join(errs...)
}

func parseOwn(filename string, root *yaml.Node) (Registry, error) {
	if err := yamlfile.CheckSchemaVersion(filename, root, schemaVersion); err != nil {
		return Registry{}, err
	}
	var file registryFile
	if err := yamlfile.Decode(filename, root, &file); err != nil {
		return Registry{}, err
	}
	if file.SchemaVersion == 0 {
		return Registry{}, fmt.Errorf("%s:%d: a registry starts with \"schemaVersion: %d\"; add that line",
			filename, root.Line, schemaVersion)
	}
	registry := Registry{Releases: file.Releases}
	for _, record := range file.Gates {
		record.Syntax = cmp.Or(record.Syntax, file.Syntax)
		registry.Gates = append(registry.Gates, record.gate())
	}
	return registry, nil
}

func (r gateRecord) gate() Gate {
	gate := Gate{
		Name:        r.Name,
		Description: r.Description,
		Owners:      r.Owners,
		Links:       r.Links,
		Specs:       r.Specs,
		Syntax:      r.Syntax,
		Absent:      r.Absent,
		Removed:     r.Removed,
	}
	for _, needed := range r.DependsOn {
		span := Span{Since: needed.Since, Until: needed.Until}
		gate.Dependencies = append(gate.Dependencies, Dependency{Name: needed.Name, Span: span})
	}
	return gate
}

// checkComplete takes a stage that was left out for a slip. A gate that has none says so.
func (g Gate) checkComplete(node *yaml.Node) error {
	if g.Name == "" {
		return errors.New("the gate has no name; add one")
	}
	if len(g.Specs) == 0 {
		return fmt.Errorf("%s has no entries; add at least one", g.Name)
	}
	for i, entry := range yamlfile.Items(yamlfile.Field(node, "specs")) {
		if stage := yamlfile.Field(entry, "stage"); stage.Value == "" || stage.Tag == "!!null" {
			return fmt.Errorf("entry %d of %s has no stage; add Alpha, Beta, GA or Deprecated", i+1, g.Name)
		}
	}
	return nil
}

// YAML returns the registry in gatelog's format, which [Parse] reads.
func (r Registry) YAML() ([]byte, error) {
	file := registryFile{SchemaVersion: schemaVersion, Releases: r.Releases}
	if len(r.Gates) > 0 && !slices.ContainsFunc(r.Gates, func(g Gate) bool { return g.Syntax != r.Gates[0].Syntax }) {
		file.Syntax = r.Gates[0].Syntax
	}
	for _, gate := range r.Gates {
		if gate.Syntax == file.Syntax {
			gate.Syntax = ""
		}
		file.Gates = append(file.Gates, newGateRecord(gate))
	}
	var root yaml.Node
	if err := root.Encode(file); err != nil {
		return nil, err
	}
	for _, gate := range yamlfile.Items(yamlfile.Field(&root, "gates")) {
		compactLists(gate)
		spellOutNoStage(gate)
	}
	return yamlfile.Marshal(&root)
}

func newGateRecord(gate Gate) gateRecord {
	record := gateRecord{
		Name:        gate.Name,
		Description: gate.Description,
		Owners:      gate.Owners,
		Links:       gate.Links,
		Specs:       gate.Specs,
		Syntax:      gate.Syntax,
		Absent:      gate.Absent,
		Removed:     gate.Removed,
	}
	for _, needed := range gate.Dependencies {
		dependency := dependencyRecord{Name: needed.Name, Since: needed.Span.Since, Until: needed.Span.Until}
		record.DependsOn = append(record.DependsOn, dependency)
	}
	return record
}

// compactLists puts each item of a gate's lists on one line, so that the gate's
// life can be read at a glance.
func compactLists(gate *yaml.Node) {
	for _, list := range []string{"specs", "absent", "dependsOn"} {
		for _, item := range yamlfile.Items(yamlfile.Field(gate, list)) {
			item.Style |= yaml.FlowStyle
			hasOnlyName := list == "dependsOn" && len(item.Content) == 2 // one key and its value
			if hasOnlyName {
				*item = *yamlfile.Field(item, "name")
			}
		}
	}
}

func spellOutNoStage(gate *yaml.Node) {
	for _, entry := range yamlfile.Items(yamlfile.Field(gate, "specs")) {
		if stage := yamlfile.Field(entry, "stage"); stage.Value == "" {
			*stage = yaml.Node{Kind: yaml.ScalarNode, Value: "none"}
		}
	}
}
