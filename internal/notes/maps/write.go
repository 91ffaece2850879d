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
		documents, err := yamlfile.WholeDocuments(path, old)
		if err != nil {
			return nil, err
		}
		var root *yaml.Node
		for _, d := range documents {
			if yamlfile.Field(d.Content[0], "pr").Value == strconv.Itoa(pr.Number) {
				root = d.Content[0]
			}
		}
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
			// Quoted, since only that form keeps every body exactly.
			body := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: strings.ToValidUTF8(pr.Body, "\ufffd")}
			overlay(root, &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: "pr_body"}, body}})
		}
		text, err := yamlfile.Marshal(documents...)
		if err == nil {
			_, _, err = Parse(path, text) // never write what cannot be read back
		}
		return text, err
	})
}

// overlay sets the keys of one mapping in another, going down into mappings that both have.
func overlay(target, changes *yaml.Node) {
	for key, value := range yamlfile.Pairs(changes) {
		i := -1
		for j := 0; j < len(target.Content); j += 2 {
			if target.Content[j].Value == key.Value {
				i = j + 1
			}
		}
		switch {
		case i < 0:
			target.Content = append(slices.Clip(target.Content), key, value)
		case target.Content[i].Kind == yaml.MappingNode && value.Kind == yaml.MappingNode:
			overlay(target.Content[i], value)
		default:
			value.LineComment, value.FootComment = target.Content[i].LineComment, target.Content[i].FootComment
			target.Content[i] = value
		}
	}
}
