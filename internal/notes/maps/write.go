package maps

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// Update returns the file that holds a pull request's map, with some fields
// changed. That is the last of existing to name it, since the last one wins,
// or else a new file in dir. Other documents, keys and comments are kept.
func Update(dir string, existing []Map, pr changelog.PullRequest, fields Fields) (textfile.Change, error) {
	path := filepath.Join(dir, fmt.Sprintf("pr-%d-map.yaml", pr.Number))
	for _, m := range existing {
		if m.PR == pr.Number {
			path = m.File
		}
	}
	return textfile.Rewrite(path, func(old []byte) ([]byte, error) {
		return updateFile(path, old, pr, fields)
	})
}

func updateFile(path string, old []byte, pr changelog.PullRequest, fields Fields) ([]byte, error) {
	documents, err := yamlfile.WholeDocuments(path, old)
	if err != nil {
		return nil, err
	}
	root := lastMapOf(pr.Number, documents)
	if root == nil {
		root = &yaml.Node{Kind: yaml.MappingNode}
		documents = append(documents, root)
	}
	var changes yaml.Node
	if err := changes.Encode(document{PR: pr.Number, Note: fields}); err != nil {
		return nil, err
	}
	overlay(root, &changes)
	if pr.Body != "" {
		overlay(root, bodyField(pr.Body))
	}
	text, err := yamlfile.Marshal(documents...)
	if err != nil {
		return nil, err
	}
	// A file that cannot be read back must never be written.
	if _, _, err := Parse(path, text); err != nil {
		return nil, err
	}
	return text, nil
}

// lastMapOf returns the root of the last document that names a pull request, or nil.
func lastMapOf(number int, documents []*yaml.Node) *yaml.Node {
	for _, d := range slices.Backward(documents) {
		root := d.Content[0]
		if yamlfile.Field(root, "pr").Value == strconv.Itoa(number) {
			return root
		}
	}
	return nil
}

// bodyField returns a mapping that holds only pr_body. The value is in double
// quotes, since no other style keeps every description exactly.
func bodyField(body string) *yaml.Node {
	key := &yaml.Node{Kind: yaml.ScalarNode, Value: "pr_body"}
	value := &yaml.Node{
		Kind:  yaml.ScalarNode,
		Tag:   "!!str",
		Style: yaml.DoubleQuotedStyle,
		Value: strings.ToValidUTF8(body, "\ufffd"),
	}
	return &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{key, value}}
}

// overlay sets the keys of one mapping in another, going down into mappings
// that both have. A value that it replaces passes on its comments.
func overlay(target, changes *yaml.Node) {
	for key, value := range yamlfile.Pairs(changes) {
		i := valueIndex(target, key.Value)
		if i < 0 {
			target.Content = append(target.Content, key, value)
			continue
		}
		old := target.Content[i]
		if old.Kind == yaml.MappingNode && value.Kind == yaml.MappingNode {
			overlay(old, value)
			continue
		}
		value.LineComment = old.LineComment
		value.FootComment = old.FootComment
		target.Content[i] = value
	}
}

// valueIndex returns where the value of a key is in a mapping's Content, or -1.
// Content holds keys and values in turn.
func valueIndex(mapping *yaml.Node, key string) int {
	index := -1
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			index = i + 1
		}
	}
	return index
}
