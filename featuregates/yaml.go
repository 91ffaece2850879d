package featuregates

import (
	"errors"
	"fmt"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

const schemaVersion = 1

type registryFile struct {
	SchemaVersion int          `yaml:"schemaVersion"`
	Releases      []Version    `yaml:"releases,omitempty,flow"`
	Gates         []gateRecord `yaml:"gates"`
}

type gateRecord struct {
	Name        string             `yaml:"name"`
	Description string             `yaml:"description,omitempty"`
	Owners      []string           `yaml:"owners,omitempty,flow"`
	Links       []string           `yaml:"links,omitempty"`
	DependsOn   []dependencyRecord `yaml:"dependsOn,omitempty"`
	Specs       []Spec             `yaml:"specs"`
	Absent      []Span             `yaml:"absent,omitempty"`
	Removed     Version            `yaml:"removed,omitempty"`
}

// dependencyRecord is a bare name unless it holds for some releases only.
type dependencyRecord struct {
	Name  string  `yaml:"name"`
	Since Version `yaml:"since,omitempty"`
	Until Version `yaml:"until,omitempty"`
}

func (d *dependencyRecord) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&d.Name)
	}
	type fields dependencyRecord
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
	parse, list := parseOwn, yamlfile.Field(root, "gates")
	if root.Kind == yaml.SequenceNode {
		parse, list = parseKubernetes, root
	}
	for _, node := range yamlfile.Items(list) {
		if node.Tag == "!!null" {
			return Registry{}, fmt.Errorf("%s:%d: the list item is empty; remove it", filename, node.Line)
		}
	}
	registry, err := parse(filename, root)
	if err != nil {
		return Registry{}, err
	}
	var errs []error
	for i, node := range yamlfile.Items(list) {
		gate := &registry.Gates[i]
		gate.File, gate.Line = filename, node.Line
		if err := gate.checkComplete(); err != nil {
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
		return Registry{}, fmt.Errorf("%s:%d: a registry starts with \"schemaVersion: %d\"; add that line", filename, root.Line, schemaVersion)
	}
	registry := Registry{Releases: file.Releases}
	for _, record := range file.Gates {
		gate := Gate{
			Name: record.Name, Description: record.Description, Owners: record.Owners, Links: record.Links,
			Specs: record.Specs, Absent: record.Absent, Removed: record.Removed,
		}
		for _, d := range record.DependsOn {
			gate.Dependencies = append(gate.Dependencies, Dependency{Name: d.Name, Span: Span{Since: d.Since, Until: d.Until}})
		}
		registry.Gates = append(registry.Gates, gate)
	}
	return registry, nil
}

func (g Gate) checkComplete() error {
	if g.Name == "" {
		return errors.New("the gate has no name; add one")
	}
	if len(g.Specs) == 0 {
		return fmt.Errorf("%s has no entries; add at least one", g.Name)
	}
	for i, spec := range g.Specs {
		if spec.Stage == "" {
			return fmt.Errorf("entry %d of %s has no stage; add Alpha, Beta, GA or Deprecated", i+1, g.Name)
		}
	}
	return nil
}

// YAML returns the registry in gatelog's format, which [Parse] reads.
func (r Registry) YAML() ([]byte, error) {
	file := registryFile{SchemaVersion: schemaVersion, Releases: r.Releases}
	for _, gate := range r.Gates {
		record := gateRecord{
			Name: gate.Name, Description: gate.Description, Owners: gate.Owners, Links: gate.Links,
			Specs: gate.Specs, Absent: gate.Absent, Removed: gate.Removed,
		}
		for _, d := range gate.Dependencies {
			record.DependsOn = append(record.DependsOn, dependencyRecord{Name: d.Name, Since: d.Span.Since, Until: d.Span.Until})
		}
		file.Gates = append(file.Gates, record)
	}
	var root yaml.Node
	if err := root.Encode(file); err != nil {
		return nil, err
	}
	// One line an entry keeps a gate's life readable at a glance.
	for _, gate := range yamlfile.Items(yamlfile.Field(&root, "gates")) {
		for _, list := range []string{"specs", "absent", "dependsOn"} {
			for _, item := range yamlfile.Items(yamlfile.Field(gate, list)) {
				item.Style |= yaml.FlowStyle
				if list == "dependsOn" && len(item.Content) == 2 {
					*item = *yamlfile.Field(item, "name")
				}
			}
		}
	}
	return yamlfile.Marshal(&root)
}
