package upgrade

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// context is where in a file a node or a text lies.
type context struct {
	// line is where the content starts. With exact, its own lines count on from there.
	line  int
	exact bool
	// name is that of the file, or of the key that holds the embedded file.
	name string
	// keys lead to the node from the nearest object that has a kind.
	keys []string
	kind string
	// embedded counts the files within files.
	embedded int
}

func (c context) lineOf(inner int) int {
	if !c.exact {
		return c.line
	}
	return c.line + inner - 1
}

func (c context) key(back int) string {
	if back >= len(c.keys) {
		return ""
	}
	return c.keys[len(c.keys)-1-back]
}

func (f *finder) readContent(documents []*yaml.Node, text string, at context) {
	// A unit file or a script can pass for YAML, but not for one with a key that is a single word.
	if !slices.ContainsFunc(documents, isStructured) {
		f.readText(text, at, "")
		return
	}
	for _, document := range documents {
		f.walk(document, at)
	}
}

func isStructured(node *yaml.Node) bool {
	for key := range yamlfile.Pairs(node) {
		return !strings.ContainsAny(key.Value, " =")
	}
	return node.Kind == yaml.SequenceNode && slices.ContainsFunc(yamlfile.Items(node), isStructured)
}

func (f *finder) walk(node *yaml.Node, at context) {
	if node.Kind == yaml.ScalarNode {
		f.readEmbedded(node, at)
		return
	}
	for _, item := range yamlfile.Items(node) {
		f.walk(item, at)
	}
	if kind := yamlfile.Field(node, "kind").Value; kind != "" {
		if at.kind, at.keys = kind, nil; kind == "Cluster" && strings.HasPrefix(yamlfile.Field(node, "apiVersion").Value, "kind.") {
			at.kind = kindCluster
		}
	}
	if f.readPatch(node, at) {
		return
	}
	isContainer := f.readContainer(node, at)
	for key, value := range yamlfile.Pairs(node) {
		inner := at
		inner.keys = append(slices.Clip(at.keys), key.Value)
		switch name := strings.ToLower(key.Value); {
		case isContainer && (name == "command" || name == "args"):
		case name == "managedfields" || strings.HasSuffix(name, "/last-applied-configuration"): // copies of the object
		case name == "featuregates" || name == "feature-gates" && value.Kind == yaml.MappingNode:
			f.readGateMap(value, inner)
		case strings.HasSuffix(name, "args") || strings.HasSuffix(name, "-arg"):
			f.readArguments(value, inner)
		default:
			f.walk(value, inner)
		}
	}
}

const kindCluster = "kind cluster"

// program returns whose settings are under the innermost key.
func (c context) program() string {
	inKubeadm := c.kind == "ClusterConfiguration" || slices.Contains(c.keys, "clusterConfiguration")
	switch parent := c.key(1); {
	case c.key(0) == "kubeletExtraArgs", parent == "" && c.kind == "KubeletConfiguration":
		return "kubelet"
	case parent == "" && c.kind == "KubeProxyConfiguration":
		return "kube-proxy"
	case parent == "" && c.kind == kindCluster:
		return everyComponent
	case inKubeadm && (parent == "" || parent == "clusterConfiguration"):
		return kubeadm
	case inKubeadm && slices.Contains(c.keys, "etcd"):
		return "etcd"
	// These keys are too common to trust anywhere else: any Helm chart may have a controllerManager.
	case (inKubeadm || c.key(2) == "cluster") && slices.Contains([]string{"apiServer", "controllerManager", "scheduler", "proxy"}, parent):
		return component("kube" + parent)
	}
	return cmp.Or(component(c.key(0)), component(c.key(1)), c.key(1), c.kind)
}

func (f *finder) readGateMap(node *yaml.Node, at context) {
	g := Group{Program: at.program(), FromConfig: true}
	add := func(name *yaml.Node, value *yaml.Node) {
		setting := Setting{Gate: name.Value, Value: value.Value, Place: f.place(name.Value, at.lineOf(name.Line))}
		if on := false; value.Decode(&on) == nil && value.Tag != "!!null" { // YAML also says yes and no
			setting.Value = strconv.FormatBool(on)
		}
		g.Settings = append(g.Settings, setting)
	}
	for key, value := range yamlfile.Pairs(node) {
		if value.Kind != yaml.ScalarNode || slices.Contains([]string{"description", "type", "$ref"}, key.Value) {
			return // a schema that describes the field
		}
		add(key, value)
	}
	if node.Kind == yaml.ScalarNode && strings.Contains(node.Value, "=") {
		f.readFlag(&g, "feature-gates", word{text: node.Value, line: at.lineOf(node.Line)})
	}
	f.keep(g)
}

// readArguments takes extra arguments as a map, a list of names and values, a list of words, or one string.
func (f *finder) readArguments(node *yaml.Node, at context) {
	var words []word
	add := func(name, value *yaml.Node) {
		for _, v := range append(yamlfile.Items(value), value) {
			words = append(words, word{text: "--" + strings.TrimLeft(name.Value, "-") + "=" + v.Value, line: at.lineOf(v.Line)})
		}
	}
	for key, value := range yamlfile.Pairs(node) {
		add(key, value)
	}
	for _, item := range yamlfile.Items(node) {
		if item.Kind == yaml.MappingNode {
			add(yamlfile.Field(item, "name"), yamlfile.Field(item, "value"))
		} else {
			words = append(words, argument(item, at)...)
		}
	}
	if node.Kind == yaml.ScalarNode {
		words = splitWords(node.Value, at.lineOf(node.Line))
	}
	g := Group{Program: at.program()}
	f.readFlags(&g, words)
	f.keep(g)
}

// readPatch reads a JSON patch that sets a component's extra arguments.
func (f *finder) readPatch(node *yaml.Node, at context) bool {
	pointer, value := yamlfile.Field(node, "path").Value, yamlfile.Field(node, "value")
	keys := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	i := slices.IndexFunc(keys, func(key string) bool { return key == "extraArgs" || key == "kubeletExtraArgs" })
	if i < 0 || yamlfile.Field(node, "op").Value == "" {
		return false
	}
	switch last := keys[len(keys)-1]; {
	case i == len(keys)-1:
	case value.Kind == yaml.MappingNode: // one more item of a list
		value = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}
	default:
		value = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: last}, value}}
	}
	at.kind, at.keys = "ClusterConfiguration", keys[:i+1]
	f.readArguments(value, at)
	return true
}

// argument keeps a word whole, unless it is a script or a flag and its value in one.
func argument(node *yaml.Node, at context) []word {
	line := at.lineOf(node.Line)
	if first, _, _ := strings.Cut(node.Value, " "); first == node.Value || strings.Contains(first, "=") && !strings.Contains(node.Value, " --") {
		return []word{{text: node.Value, line: line}}
	}
	return splitWords(node.Value, line)
}

// inside returns the context for the text of a scalar.
func (c context) inside(node *yaml.Node) context {
	inner := context{line: c.lineOf(node.Line), name: c.key(0), embedded: c.embedded + 1}
	if c.exact && node.Style == yaml.LiteralStyle {
		inner.line, inner.exact = inner.line+1, true
	}
	return inner
}

// readEmbedded reads a file that is a value of another, as in a ConfigMap or a kind patch.
func (f *finder) readEmbedded(node *yaml.Node, at context) {
	const deepest = 4
	if at.embedded >= deepest || at.key(0) == "description" || !strings.ContainsAny(node.Value, "=:") || !mayHoldSettings.MatchString(node.Value) {
		return
	}
	documents, _ := yamlfile.DocumentsOrJSON(f.file, []byte(node.Value)) // what is not YAML is read as text
	f.readContent(documents, node.Value, at.inside(node))
}
