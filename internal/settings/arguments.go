package settings

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// isFlagPair reports whether a key and its value are one of the flags, as in "feature-gates: A=true".
func isFlagPair(key, value *yaml.Node) bool {
	name := strings.TrimLeft(key.Value, "-")
	return isFlagName(name) && value.Kind != yaml.MappingNode && yamlfile.Field(firstItem(value), "name").Kind == 0
}

func firstItem(list *yaml.Node) *yaml.Node {
	return append(yamlfile.Items(list), &yaml.Node{})[0]
}

// isNamedFlag reports whether a node is such as {name: feature-gates, value: A=true}.
func isNamedFlag(node *yaml.Node) bool {
	value := yamlfile.Field(node, "value")
	return value.Kind != 0 && isFlagPair(yamlfile.Field(node, "name"), value)
}

// holdsFlags reports whether a node is a list of arguments with one of the flags in it.
func holdsFlags(node *yaml.Node) bool {
	return slices.ContainsFunc(yamlfile.Items(node), func(item *yaml.Node) bool {
		first, _, _ := strings.Cut(item.Value, " ")
		isWholeFlag := strings.HasPrefix(first, "--") || strings.Contains(first, "=")
		return isNamedFlag(item) || isWholeFlag && flagWord.MatchString(first)
	})
}

// readArgumentList reads a list of words, or of names and values. It may start with the program.
func (f *finder) readArgumentList(node *yaml.Node, at location) {
	var words []word
	for _, item := range yamlfile.Items(node) {
		switch {
		case isNamedFlag(item):
			words = append(words, namedArguments(yamlfile.Field(item, "name"), yamlfile.Field(item, "value"), at)...)
		case item.Kind == yaml.ScalarNode:
			words = append(words, argumentWords(item, at)...)
		default:
			f.walk(item, at)
		}
	}
	group := Group{Owner: f.ownerAt(at)}
	if program := component(programOf(words)); program != "" {
		group.Owner = Owner{Program: program}
	}
	f.readFlags(&group, words)
	f.keep(group)
}

// readArgumentMap reads the flags among a mapping's keys, or a mapping that is one flag.
func (f *finder) readArgumentMap(node *yaml.Node, at location) {
	var words []word
	if isNamedFlag(node) {
		words = namedArguments(yamlfile.Field(node, "name"), yamlfile.Field(node, "value"), at)
	}
	for key, value := range yamlfile.Pairs(node) {
		if isFlagPair(key, value) {
			words = append(words, namedArguments(key, value, at)...)
		}
	}
	if words == nil {
		return
	}
	group := Group{Owner: f.ownerAt(at)}
	f.readFlags(&group, words)
	f.keep(group)
}

// namedArguments returns "--name=value" for a value, and also for each of its items if it is a list.
func namedArguments(name, value *yaml.Node, at location) []word {
	prefix := "--" + strings.TrimLeft(name.Value, "-") + "="
	var words []word
	for _, node := range append(yamlfile.Items(value), value) {
		if node.Tag != "!!null" {
			words = append(words, word{text: prefix + node.Value, line: at.lineOf(node.Line)})
		}
	}
	return words
}

// argumentWords reads an item of a list of arguments. It keeps "--flag=a, b" whole,
// and splits "--flag value" and "--one=a --two=b".
func argumentWords(node *yaml.Node, at location) []word {
	line := at.lineOf(node.Line)
	first, _, hasSpace := strings.Cut(node.Value, " ")
	isOneFlag := strings.Contains(first, "=") && !strings.Contains(node.Value, " --")
	if !hasSpace || isOneFlag || hasJSON(node.Value) {
		return []word{{text: node.Value, line: line}}
	}
	return splitWords(node.Value, line)
}
