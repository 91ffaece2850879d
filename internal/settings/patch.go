package settings

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// isPatch reports whether a node is an operation of a JSON patch that sets something.
func isPatch(node *yaml.Node) bool {
	operation := yamlfile.Field(node, "op").Value
	return (operation == "add" || operation == "replace") && strings.HasPrefix(yamlfile.Field(node, "path").Value, "/")
}

// readPatch reads the value of a JSON patch as though it stood at the patch's path.
func (f *finder) readPatch(node *yaml.Node, at location) {
	pointer := yamlfile.Field(node, "path")
	keys := strings.Split(pointer.Value, "/")[1:]
	value := yamlfile.Field(node, "value")
	if value.Kind == 0 {
		value = yamlfile.Field(yamlfile.Field(node, "valueFrom"), "template") // Cluster API's
	}
	if value.Kind == 0 {
		return
	}
	at.kind, at.keys = "", nil
	if len(keys) > 1 {
		at.kind = f.PatchedKinds[keys[1]]
	}
	first := len(f.groups)
	f.walk(nested(keys, pointer.Line, value), at)
	for i := range f.groups[first:] {
		f.groups[first+i].IsPart = true
	}
}

// nested returns a value inside the mappings and lists that a path leads through. The path is written on one line.
func nested(keys []string, line int, value *yaml.Node) *yaml.Node {
	for _, key := range slices.Backward(keys) {
		isIndex := key == "-" || strings.Trim(key, "0123456789") == ""
		if isIndex {
			value = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}
			continue
		}
		name := &yaml.Node{Kind: yaml.ScalarNode, Value: key, Line: line}
		value = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{name, value}}
	}
	return value
}
