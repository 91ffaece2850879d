package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// location is where in a file a node or a text lies.
type location struct {
	// line is the line of the file on which the content starts.
	line int
	// exact is set if each line of the content is a line of the file. That is not
	// so for content in a quoted or folded string.
	exact bool
	// name is that of the file, or of the key that holds the embedded file.
	name string
	// kind is that of the nearest object that has one, and keys lead from that object to the node.
	kind string
	keys []string
	// embedded counts the files within files.
	embedded int
}

// kindCluster is the kind recorded for a cluster of the tool kind, since other APIs have a "Cluster" too.
const kindCluster = "kind cluster"

// lineOf turns a line of the content into a line of the file.
func (l location) lineOf(inner int) int {
	if !l.exact {
		return l.line
	}
	return l.line + inner - 1
}

// key returns the innermost key for 0, its parent for 1, and so on. It is empty past the outermost.
func (l location) key(back int) string {
	if back >= len(l.keys) {
		return ""
	}
	return l.keys[len(l.keys)-1-back]
}

// under returns the location of the value under a key.
func (l location) under(key string) location {
	l.keys = append(slices.Clip(l.keys), key) // Clip keeps sibling keys from sharing an array.
	return l
}

// inObject returns the location within a mapping. One that has a kind starts a new path of keys.
func (l location) inObject(node *yaml.Node) location {
	kind := yamlfile.Field(node, "kind").Value
	if kind == "" {
		return l
	}
	if kind == "Cluster" && strings.HasPrefix(yamlfile.Field(node, "apiVersion").Value, "kind.") {
		kind = kindCluster
	}
	l.kind = kind
	l.keys = nil
	return l
}

// inScalar returns the location of the text of a scalar, taken as an embedded file.
func (l location) inScalar(node *yaml.Node) location {
	inner := location{line: l.lineOf(node.Line), name: l.key(0), embedded: l.embedded + 1}
	if l.exact && node.Style == yaml.LiteralStyle {
		// A literal block keeps its line breaks, and starts on the line after its "|".
		inner.line++
		inner.exact = true
	}
	return inner
}

// program returns whose settings are under the innermost key.
func (l location) program() string {
	key, parent := l.key(0), l.key(1)
	isTopLevel := parent == ""
	inKubeadm := l.kind == "ClusterConfiguration" || slices.Contains(l.keys, "clusterConfiguration")
	// Keys such as controllerManager are trusted only here, since any Helm chart may have one.
	describesCluster := inKubeadm || l.key(2) == "cluster"
	switch {
	case key == "kubeletExtraArgs", isTopLevel && l.kind == "KubeletConfiguration":
		return "kubelet"
	case isTopLevel && l.kind == "KubeProxyConfiguration":
		return "kube-proxy"
	case isTopLevel && l.kind == kindCluster:
		return everyComponent
	case inKubeadm && (isTopLevel || parent == "clusterConfiguration"):
		return kubeadm
	case inKubeadm && slices.Contains(l.keys, "etcd"):
		return "etcd"
	case describesCluster && slices.Contains([]string{"apiServer", "controllerManager", "scheduler", "proxy"}, parent):
		return component("kube" + parent)
	}
	return cmp.Or(component(key), component(parent), parent, l.kind)
}
