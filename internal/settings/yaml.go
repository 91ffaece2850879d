package settings

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// deepestEmbedding bounds the files within files.
const deepestEmbedding = 4

// readContent reads a file, or an embedded one, as YAML if it is that and otherwise as text.
func (f *finder) readContent(documents []*yaml.Node, text string, at location) {
	if !slices.ContainsFunc(documents, isStructured) {
		f.readText(text, at)
		return
	}
	for _, document := range documents {
		f.walk(document, at)
	}
}

// readEmbedded reads a file within another.
func (f *finder) readEmbedded(text string, at location) {
	if at.embedded > deepestEmbedding || !strings.ContainsAny(text, "=:") || !mayHoldSettings(text) {
		return
	}
	// The error is dropped because what is not YAML is read as text.
	documents, _ := yamlfile.DocumentsOrJSON(f.file, []byte(text))
	f.readContent(documents, text, at)
}

// isStructured tells real YAML from a unit file or a script that happens to parse as YAML.
// Only the real thing is a list, or has a mapping whose first key is a single word.
func isStructured(node *yaml.Node) bool {
	for firstKey := range yamlfile.Pairs(node) {
		return !strings.ContainsAny(firstKey.Value, " =") && !strings.EqualFold(firstKey.Value, "MIME-Version")
	}
	return holdsFlags(node) || slices.ContainsFunc(yamlfile.Items(node), isStructured)
}

// walk finds the settings in and below a node.
func (f *finder) walk(node *yaml.Node, at location) {
	switch {
	case node.Kind == yaml.ScalarNode:
		f.readScalar(node, at)
	case yamlfile.Resolve(node).Kind == yaml.SequenceNode:
		f.walkList(node, at)
	default:
		f.walkMapping(node, at)
	}
}

// readScalar reads a value that may be a file, as in a ConfigMap, or a line of arguments.
func (f *finder) readScalar(node *yaml.Node, at location) {
	text, isEncoded := f.decode(node.Value)
	if !mayHoldSettings(text) {
		return
	}
	inner := at.inScalar(node, cmp.Or(ownerOfFile(at.key(0)), f.ownerAt(at)))
	if isEncoded && f.encodedAt == 0 {
		f.encodedAt = at.lineOf(node.Line)
		defer func() { f.encodedAt = 0 }()
	}
	f.readEmbedded(text, inner)
}

func (f *finder) walkList(node *yaml.Node, at location) {
	if holdsFlags(node) {
		f.readArgumentList(node, at)
		return
	}
	for _, item := range yamlfile.Items(node) {
		f.walk(item, at)
	}
}

func (f *finder) walkMapping(node *yaml.Node, at location) {
	if isPatch(node) {
		f.readPatch(node, at)
		return
	}
	at = at.inMapping(node)
	inContainer := isContainer(node, at)
	if inContainer {
		f.readContainer(node, at)
	}
	f.readArgumentMap(node, at)
	for key, value := range yamlfile.Pairs(node) {
		inner := at.under(key.Value)
		switch {
		case inContainer && (key.Value == "command" || key.Value == "args"), isFlagPair(key, value):
			// These have been read.
		case setsNothing.MatchString(key.Value):
		case isGatesKey(key.Value):
			f.readGates(value, inner)
		default:
			f.walk(value, inner)
		}
	}
	f.readNameLists(node, at)
}
