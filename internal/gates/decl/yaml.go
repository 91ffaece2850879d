package decl

import (
	"bytes"
	"fmt"
	"go/token"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// FromYAML reads a registry file's decoded text, keeping where each part stands.
func FromYAML(filename string, text []byte) (Set, error) {
	registry, err := featuregates.Parse(filename, text)
	if err != nil {
		return Set{}, err
	}
	root, err := yamlfile.Document(filename, text)
	if err != nil {
		return Set{}, err
	}
	list, specsKey := gateList(root)
	file := newYAMLText(filename, text)
	set := Set{Releases: registry.Releases}
	for i, node := range yamlfile.Items(list) {
		gate := registry.Gates[i]
		entries := file.entries(yamlfile.Field(node, specsKey))
		if len(entries) != len(gate.Specs) {
			return Set{}, fmt.Errorf("%s:%d: the entries of %s must be a plain list", filename, node.Line, gate.Name)
		}
		whole := file.span(node)
		set.Declarations = append(set.Declarations, Declaration{
			Gate:          gate,
			Key:           file.span(yamlfile.Field(node, "name")),
			Whole:         whole,
			List:          file.at(list.Line, list.Column),
			Entries:       entries,
			WantsVersions: gate.Versioned() || len(gate.Specs) > 1,
			Comment:       file.comment(whole),
		})
		set.Dependencies = append(set.Dependencies, file.dependencies(gate, node)...)
	}
	return set, nil
}

// gateList returns the list of gates, and the key under which each has its
// entries. Kubernetes' format is a bare list, and gatelog's is a mapping.
func gateList(root *yaml.Node) (list *yaml.Node, specsKey string) {
	if root.Kind == yaml.SequenceNode {
		return root, "versionedSpecs"
	}
	return yamlfile.Field(root, "gates"), "specs"
}

// yamlText finds the positions and comments of a file's nodes in its text.
type yamlText struct {
	name  string
	lines []string
	// starts holds the offset of each line.
	starts []int
}

func newYAMLText(name string, text []byte) yamlText {
	file := yamlText{name: name}
	offset := 0
	for line := range bytes.Lines(text) {
		file.lines = append(file.lines, strings.TrimRight(string(line), "\r\n"))
		file.starts = append(file.starts, offset)
		offset += len(line)
	}
	return file
}

func (f yamlText) entries(list *yaml.Node) []Entry {
	var entries []Entry
	for _, item := range yamlfile.Items(list) {
		if item.Tag != "!!null" {
			entries = append(entries, Entry{Span: f.span(item)})
		}
	}
	return entries
}

// dependencies returns what the gate declared at node needs today.
func (f yamlText) dependencies(gate featuregates.Gate, node *yaml.Node) []Dependency {
	if !gate.Removed.IsZero() {
		return nil
	}
	var dependencies []Dependency
	for _, needed := range gate.DependsOn(featuregates.Version{}) {
		span := f.span(yamlfile.Field(node, "dependsOn"))
		dependencies = append(dependencies, Dependency{Gate: gate.Name, Needs: needed, Span: span})
	}
	return dependencies
}

// line returns the text of a line, counting from 1.
func (f yamlText) line(number int) string { return f.lines[number-1] }

// at returns the position in the file that is nearest to a line and column.
func (f yamlText) at(line, column int) token.Position {
	line = min(max(line, 1), len(f.lines))
	column = min(max(column, 1), len(f.line(line))+1)
	return token.Position{Filename: f.name, Line: line, Column: column, Offset: f.starts[line-1] + column - 1}
}

// startOf turns the library's column, which counts characters, into one that counts bytes.
func (f yamlText) startOf(node *yaml.Node) token.Position {
	line := []rune(f.line(f.at(node.Line, 1).Line))
	before := line[:min(max(node.Column-1, 0), len(line))]
	return f.at(node.Line, len(string(before))+1)
}

// yamlComment matches "# text" at the end of a line. Its second group is the text.
var yamlComment = regexp.MustCompile(`(?:^|\s)(#+\s*)(.*?)\s*$`)

// span returns where a node stands. The library gives no end positions, so the span
// runs to the node's closing bracket, or else to the end of its last line, less any comment.
func (f yamlText) span(node *yaml.Node) Span {
	start := f.startOf(node)
	if node.Style == yaml.FlowStyle {
		return Span{Start: start, End: f.pastBrackets(start)}
	}
	last := node
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	end := f.at(last.Line, 1).Line
	if node.Kind == yaml.MappingNode {
		// A value may run on over the lines that are indented below its key.
		for end < len(f.lines) && indentation(f.line(end+1)) >= node.Column {
			end++
		}
	}
	code := strings.TrimRight(yamlComment.ReplaceAllString(f.line(end), ""), " \t")
	return Span{Start: start, End: f.at(end, len(code)+1)}
}

// bracketOrText matches a bracket, or else text in quotes or a comment, whose brackets do not count.
var bracketOrText = regexp.MustCompile(`[][{}]|"(?:[^"\\]|\\.)*"|\B'[^']*'|(?:^|\s)#.*`)

// pastBrackets returns the position after the bracket that closes the first one from start on.
func (f yamlText) pastBrackets(start token.Position) token.Position {
	depth := 0
	for number, from := start.Line, start.Column-1; number <= len(f.lines); number, from = number+1, 0 {
		code := f.line(number)[from:]
		for _, at := range bracketOrText.FindAllStringIndex(code, -1) {
			switch code[at[0]] {
			case '{', '[':
				depth++
			case '}', ']':
				depth--
				if depth == 0 {
					return f.at(number, from+at[1]+1)
				}
			}
		}
	}
	return start
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// comment returns the comments within a gate and directly above it.
func (f yamlText) comment(gate Span) Comment {
	first := gate.Start.Line
	for first > 1 && strings.HasPrefix(strings.TrimSpace(f.line(first-1)), "#") {
		first--
	}
	var comment Comment
	for number := first; number <= gate.End.Line; number++ {
		line := f.line(number)
		match := yamlComment.FindStringSubmatchIndex(line)
		if match == nil {
			continue
		}
		start, end := match[4], match[5]
		span := Span{Start: f.at(number, start+1), End: f.at(number, end+1)}
		comment = append(comment, Line{Text: line[start:end], Span: span})
	}
	return comment
}
