package settings

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

func isGatesKey(key string) bool { return strings.HasSuffix(plainKey(key), "featuregates") }

// readGates reads a field such as featureGates. It may be a map of gates to values,
// a string such as "A=true,B=false", a list of those, or a list of objects with a name.
func (f *finder) readGates(node *yaml.Node, at location) {
	if isSchema(node) {
		return
	}
	group := Group{Owner: f.ownerAt(at), FromConfig: true}
	for key, value := range yamlfile.Pairs(node) {
		switch {
		case key.Kind != yaml.ScalarNode:
			// Without quotes, YAML takes "{{ gates }}" for a map whose key is a map.
			group.Settings = append(group.Settings, Setting{Gate: placeholderMark, Place: f.place("", at.lineOf(node.Line))})
		case value.Tag == "!!null":
			// In a patch this deletes the setting.
		case value.Kind != yaml.ScalarNode:
			f.readInnerGates(key, value, at, &group)
		case strings.Contains(value.Value, "="):
			f.readGates(value, at.under(key.Value))
		default:
			group.Settings = append(group.Settings, f.setting(key, gateValue(value), at))
		}
	}
	for _, item := range append(yamlfile.Items(node), node) {
		if item.Kind == yaml.ScalarNode && (isGateList(item.Value) || f.isSignedList(item.Value)) {
			f.readFlag(&group, featureGates, word{text: item.Value, line: at.lineOf(item.Line)})
		}
	}
	others := f.readGateObjects(yamlfile.Items(node), at, &group)
	for _, g := range slices.Concat([]Group{group}, others) {
		f.keep(g)
	}
}

// readInnerGates reads a value in a map of gates that is a list or a map itself.
func (f *finder) readInnerGates(key, value *yaml.Node, at location, group *Group) {
	if !f.isGate[key.Value] {
		f.readGates(value, at.under(key.Value)) // each component's gates may be a level down
		return
	}
	if value.Style == yaml.FlowStyle {
		// Without quotes, YAML takes "{{ on }}" for a map.
		group.Settings = append(group.Settings, f.setting(key, placeholderMark, at))
	}
}

// readGateObjects adds items such as {name: A, enabled: true} to a group.
// Those that list their components come back as a group for each.
func (f *finder) readGateObjects(items []*yaml.Node, at location, group *Group) []Group {
	byComponent := map[string][]Setting{}
	for _, item := range items {
		name, enabled := yamlfile.Field(item, "name"), yamlfile.Field(item, "enabled")
		// Only k0s is known to take a name with no value as off.
		if name.Value == "" || enabled.Kind == 0 && group.Program != EveryComponent {
			continue
		}
		// No chart for Kubernetes' own components is known to have this form, and many for operators do.
		if group.Guessed {
			group.Owner = Owner{Program: at.key(1)}
		}
		setting := f.setting(name, cmp.Or(gateValue(enabled), "false"), at)
		components := yamlfile.Items(yamlfile.Field(item, "components"))
		if components == nil {
			group.Settings = append(group.Settings, setting)
		}
		for _, component := range components {
			byComponent[component.Value] = append(byComponent[component.Value], setting)
		}
	}
	var groups []Group
	for _, program := range slices.Sorted(maps.Keys(byComponent)) {
		groups = append(groups, Group{Owner: Owner{Program: program}, Settings: byComponent[program], FromConfig: true})
	}
	return groups
}

// isGateList reports whether text gives gates values, or is a placeholder that may.
func isGateList(text string) bool {
	return !strings.HasPrefix(text, "-") && strings.ContainsAny(text, "=${")
}

// isSignedList reports whether a text starts with a sign and a gate, as "-a,+b" does. That tells it from a flag.
func (f *finder) isSignedList(text string) bool {
	settings := SplitList(text)
	return strings.IndexAny(text, "+-") == 0 && settings != nil && f.isGate[settings[0].Gate]
}

// isSchema reports whether a node describes the field, as in a CustomResourceDefinition, and sets nothing.
func isSchema(node *yaml.Node) bool {
	return slices.ContainsFunc([]string{"description", "type", "$ref"}, func(key string) bool {
		return yamlfile.Field(node, key).Kind != 0
	})
}

// readNameLists reads a mapping in which a tool has one list of the gates that are on, and one of those that are off.
func (f *finder) readNameLists(node *yaml.Node, at location) {
	t, _ := f.toolAt(at)
	if t.NamesThatAre == nil {
		return
	}
	group := Group{Owner: f.ownerAt(at), FromConfig: true}
	for key, list := range yamlfile.Pairs(node) {
		on, isList := t.NamesThatAre[key.Value]
		if !isList {
			continue
		}
		for _, name := range yamlfile.Items(list) {
			group.Settings = append(group.Settings, f.setting(name, strconv.FormatBool(on), at))
		}
	}
	f.keep(group)
}

func (f *finder) setting(name *yaml.Node, value string, at location) Setting {
	return Setting{Gate: name.Value, Value: value, Place: f.place(name.Value, at.lineOf(name.Line))}
}

// gateValue returns "true" or "false" for any of YAML's booleans, which include
// yes and no, and any other value as it is written.
func gateValue(node *yaml.Node) string {
	var on bool
	if node.Kind == 0 || node.Tag == "!!null" || node.Decode(&on) != nil {
		return node.Value
	}
	return strconv.FormatBool(on)
}
