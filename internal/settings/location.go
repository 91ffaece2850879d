package settings

import (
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
	// around is whose the content is, by what holds it: a file's name, a key or a command.
	around Owner
	// kind and apiGroup are those of the nearest object that has a kind, and keys lead from that object to the node.
	kind, apiGroup string
	keys           []string
	// embedded counts the files within files.
	embedded int
}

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

// inMapping returns the location within a mapping. One that has a kind starts a new path of keys.
func (l location) inMapping(node *yaml.Node) location {
	if kind := yamlfile.Field(node, "kind").Value; kind != "" {
		l.kind = kind
		l.apiGroup, _, _ = strings.Cut(yamlfile.Field(node, "apiVersion").Value, "/")
		l.keys = nil
		// A file that is named after a component may hold other objects too, so the component is now only a guess.
		// Any other program around an object is no hint of whose it is.
		l.around = Owner{Program: l.around.Program, Guessed: true}
		if !l.around.IsKubernetes() {
			l.around = Owner{}
		}
		return l
	}
	// A file that cloud-init writes has a path, a patch has a target, and arguments may stand beside their command.
	for _, key := range []string{"path", "target", "command"} {
		if named := ownerOfFile(yamlfile.Field(node, key).Value); named.Program != "" {
			l.around = named
			l.keys = nil
		}
	}
	return l
}

// inScalar returns the location of the text of a scalar, taken as an embedded file of some owner.
func (l location) inScalar(node *yaml.Node, owner Owner) location {
	inner := location{line: l.lineOf(node.Line), around: owner, embedded: l.embedded + 1}
	if l.exact && node.Style == yaml.LiteralStyle {
		// A literal block keeps its line breaks, and starts on the line after its "|".
		inner.line++
		inner.exact = true
	}
	return inner
}
