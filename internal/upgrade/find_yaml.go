package upgrade

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// readContent reads a file, or an embedded one, as YAML if it is that and otherwise as text.
func (f *finder) readContent(documents []*yaml.Node, text string, at location) {
	if !slices.ContainsFunc(documents, isStructured) {
		f.readText(text, at, "")
		return
	}
	for _, document := range documents {
		f.walk(document, at)
	}
}

// isStructured tells real YAML from a unit file or a script that happens to parse
// as YAML. Only the real thing has a mapping whose first key is a single word.
func isStructured(node *yaml.Node) bool {
	for firstKey := range yamlfile.Pairs(node) {
		return !strings.ContainsAny(firstKey.Value, " =")
	}
	return node.Kind == yaml.SequenceNode && slices.ContainsFunc(yamlfile.Items(node), isStructured)
}

// walk finds the settings in and below a node.
func (f *finder) walk(node *yaml.Node, at location) {
	switch {
	case node.Kind == yaml.ScalarNode:
		f.readEmbedded(node, at)
	case yamlfile.Resolve(node).Kind == yaml.SequenceNode:
		for _, item := range yamlfile.Items(node) {
			f.walk(item, at)
		}
	default:
		f.walkMapping(node, at.inObject(node))
	}
}

func (f *finder) walkMapping(node *yaml.Node, at location) {
	if keys, ok := patchedArguments(node); ok {
		f.readPatch(node, keys, at)
		return
	}
	inContainer := isContainer(node, at)
	if inContainer {
		f.readContainer(node, at)
	}
	for key, value := range yamlfile.Pairs(node) {
		inner := at.under(key.Value)
		switch name := strings.ToLower(key.Value); {
		case inContainer && (name == "command" || name == "args"):
			// readContainer has read these.
		case name == "managedfields", strings.HasSuffix(name, "/last-applied-configuration"):
			// These only repeat the object.
		case name == "featuregates", name == "feature-gates" && value.Kind == yaml.MappingNode:
			f.readGateMap(value, inner)
		case strings.HasSuffix(name, "args"), strings.HasSuffix(name, "-arg"):
			f.readArguments(value, inner)
		default:
			f.walk(value, inner)
		}
	}
}

// readGateMap reads a featureGates field: a map of gates to values, or one string such as "A=true".
func (f *finder) readGateMap(node *yaml.Node, at location) {
	group := Group{Program: at.program(), FromConfig: true}
	for key, value := range yamlfile.Pairs(node) {
		if value.Kind != yaml.ScalarNode || isSchemaKey(key.Value) {
			return // This is a schema that describes the field, and it sets nothing.
		}
		place := f.place(key.Value, at.lineOf(key.Line))
		group.Settings = append(group.Settings, Setting{Gate: key.Value, Value: gateValue(value), Place: place})
	}
	if node.Kind == yaml.ScalarNode && strings.Contains(node.Value, "=") {
		f.readFlag(&group, "feature-gates", word{text: node.Value, line: at.lineOf(node.Line)})
	}
	f.keep(group)
}

func isSchemaKey(key string) bool { return key == "description" || key == "type" || key == "$ref" }

// gateValue returns "true" or "false" for any of YAML's booleans, which include
// yes and no, and any other value as it is written.
func gateValue(node *yaml.Node) string {
	var on bool
	if node.Tag == "!!null" || node.Decode(&on) != nil {
		return node.Value
	}
	return strconv.FormatBool(on)
}

// readArguments takes extra arguments as a map, a list of names and values, a list of words, or one string.
func (f *finder) readArguments(node *yaml.Node, at location) {
	var words []word
	for name, value := range yamlfile.Pairs(node) {
		words = append(words, namedArguments(name, value, at)...)
	}
	for _, item := range yamlfile.Items(node) {
		if item.Kind == yaml.MappingNode {
			words = append(words, namedArguments(yamlfile.Field(item, "name"), yamlfile.Field(item, "value"), at)...)
		} else {
			words = append(words, argumentWords(item, at)...)
		}
	}
	if node.Kind == yaml.ScalarNode {
		words = splitWords(node.Value, at.lineOf(node.Line))
	}
	group := Group{Program: at.program()}
	f.readFlags(&group, words)
	f.keep(group)
}

// namedArguments returns "--name=value" for a value, and also for each of its items if it is a list.
func namedArguments(name, value *yaml.Node, at location) []word {
	prefix := "--" + strings.TrimLeft(name.Value, "-") + "="
	var words []word
	for _, node := range append(yamlfile.Items(value), value) {
		words = append(words, word{text: prefix + node.Value, line: at.lineOf(node.Line)})
	}
	return words
}

// argumentWords reads an item of a list of arguments. It keeps "--flag=a, b" whole,
// and splits "--flag value" and "--one=a --two=b".
func argumentWords(node *yaml.Node, at location) []word {
	line := at.lineOf(node.Line)
	first, _, hasSpace := strings.Cut(node.Value, " ")
	isOneFlag := strings.Contains(first, "=") && !strings.Contains(node.Value, " --")
	if !hasSpace || isOneFlag {
		return []word{{text: node.Value, line: line}}
	}
	return splitWords(node.Value, line)
}

// patchedArguments reports whether a node is a JSON patch operation on a
// component's extra arguments, and returns the keys of its path.
func patchedArguments(node *yaml.Node) (keys []string, ok bool) {
	pointer := yamlfile.Field(node, "path").Value
	keys = strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	return keys, slices.ContainsFunc(keys, isExtraArgsKey) && yamlfile.Field(node, "op").Value != ""
}

func isExtraArgsKey(key string) bool { return key == "extraArgs" || key == "kubeletExtraArgs" }

// readPatch reads the value of a JSON patch as though it stood at the patch's path in kubeadm's configuration.
func (f *finder) readPatch(node *yaml.Node, keys []string, at location) {
	argsIndex := slices.IndexFunc(keys, isExtraArgsKey)
	last := len(keys) - 1
	value := yamlfile.Field(node, "value")
	switch {
	case argsIndex == last:
		// The path ends in /extraArgs, so the value is all of the arguments.
	case value.Kind == yaml.MappingNode:
		// The path is like /extraArgs/-, and the value is one more item of a list.
		value = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}
	default:
		// The path is like /extraArgs/feature-gates, and names the argument.
		name := &yaml.Node{Kind: yaml.ScalarNode, Value: keys[last]}
		value = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{name, value}}
	}
	at.kind = "ClusterConfiguration"
	at.keys = keys[:argsIndex+1]
	f.readArguments(value, at)
}

// readEmbedded reads a file that is a value of another, as in a ConfigMap or a kind patch.
func (f *finder) readEmbedded(node *yaml.Node, at location) {
	const deepest = 4
	if at.embedded >= deepest || at.key(0) == "description" {
		return
	}
	if !strings.ContainsAny(node.Value, "=:") || !mayHoldSettings.MatchString(node.Value) {
		return
	}
	// The error is dropped because what is not YAML is read as text.
	documents, _ := yamlfile.DocumentsOrJSON(f.file, []byte(node.Value))
	f.readContent(documents, node.Value, at.inScalar(node))
}
