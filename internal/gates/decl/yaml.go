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
	list, err := yamlfile.Document(filename, text)
	if err != nil {
		return Set{}, err
	}
	specsKey := "versionedSpecs"
	if list.Kind != yaml.SequenceNode {
		list, specsKey = yamlfile.Field(list, "gates"), "specs"
	}
	file := newYAMLText(filename, text)
	set := Set{Releases: registry.Releases}
	for i, node := range yamlfile.Items(list) {
		gate := registry.Gates[i]
		d := Declaration{
			Gate: gate, Key: file.span(yamlfile.Field(node, "name")), Whole: file.span(node), List: file.at(list.Line, list.Column),
			WantsVersions: gate.Versioned() || len(gate.Specs) > 1,
		}
		for _, entry := range yamlfile.Items(yamlfile.Field(node, specsKey)) {
			if entry.Tag != "!!null" {
				d.Entries = append(d.Entries, Entry{Span: file.span(entry)})
			}
		}
		if len(d.Entries) != len(d.Specs) {
			return Set{}, fmt.Errorf("%s:%d: the entries of %s must be a plain list", filename, node.Line, gate.Name)
		}
		d.Comment = file.comment(d.Whole)
		for _, needed := range gate.DependsOn(featuregates.Version{}) {
			if gate.Removed.IsZero() {
				set.Dependencies = append(set.Dependencies, Dependency{Gate: gate.Name, Needs: needed, Span: file.span(yamlfile.Field(node, "dependsOn"))})
			}
		}
		set.Declarations = append(set.Declarations, d)
	}
	return set, nil
}

type yamlText struct {
	name   string
	lines  []string
	starts []int
}

func newYAMLText(name string, text []byte) yamlText {
	file, offset := yamlText{name: name}, 0
	for line := range bytes.Lines(text) {
		file.lines, file.starts = append(file.lines, strings.TrimRight(string(line), "\r\n")), append(file.starts, offset)
		offset += len(line)
	}
	return file
}

func (f yamlText) at(line, column int) token.Position {
	line = min(max(line, 1), len(f.lines))
	column = min(max(column, 1), len(f.lines[line-1])+1)
	return token.Position{Filename: f.name, Line: line, Column: column, Offset: f.starts[line-1] + column - 1}
}

var yamlComment = regexp.MustCompile(`(?:^|\s)(#+\s*)(.*?)\s*$`)

// span runs to the end of the node's last line, less any comment; the library
// gives no end positions.
func (f yamlText) span(node *yaml.Node) Span {
	last := node
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	end := f.at(last.Line, 1).Line
	if node.Kind == yaml.MappingNode && node.Style != yaml.FlowStyle {
		// A value may run on over the lines that are indented below its key.
		for end < len(f.lines) && len(f.lines[end])-len(strings.TrimLeft(f.lines[end], " ")) >= node.Column {
			end++
		}
	}
	code := strings.TrimRight(yamlComment.ReplaceAllString(f.lines[end-1], ""), " \t")
	return Span{Start: f.at(node.Line, node.Column), End: f.at(end, len(code)+1)}
}

// comment returns the comments within a gate and directly above it.
func (f yamlText) comment(gate Span) Comment {
	first := gate.Start.Line
	for first > 1 && strings.HasPrefix(strings.TrimSpace(f.lines[first-2]), "#") {
		first--
	}
	var comment Comment
	for n := first; n <= gate.End.Line; n++ {
		if at := yamlComment.FindStringSubmatchIndex(f.lines[n-1]); at != nil {
			comment = append(comment, Line{Text: f.lines[n-1][at[4]:at[5]], Span: Span{Start: f.at(n, at[4]+1), End: f.at(n, at[5]+1)}})
		}
	}
	return comment
}
