package yamlfile

import (
	"bytes"
	"encoding/json"
	"fmt"

	"gopkg.in/yaml.v3"
)

// DocumentsOrJSON is Documents for decoded text that may be JSON. YAML's reader
// takes most of that, but not an escaped slash, a surrogate pair or a long key.
func DocumentsOrJSON(name string, text []byte) ([]*yaml.Node, error) {
	if !json.Valid(text) {
		return Documents(name, text)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	open, line, counted := []*yaml.Node{{}}, 1, int64(0)
	for range maxValues {
		token, err := decoder.Token()
		if err != nil { // the end, since the text is valid
			return open[0].Content, nil
		}
		line, counted = line+bytes.Count(text[counted:decoder.InputOffset()], []byte("\n")), decoder.InputOffset()
		node, parent := &yaml.Node{Kind: yaml.ScalarNode, Line: line, Value: fmt.Sprint(token)}, open[len(open)-1]
		switch token {
		case json.Delim('}'), json.Delim(']'):
			open = open[:len(open)-1]
			continue
		case json.Delim('{'):
			node.Kind, node.Value, open = yaml.MappingNode, "", append(open, node)
		case json.Delim('['):
			node.Kind, node.Value, open = yaml.SequenceNode, "", append(open, node)
		case nil:
			node.Tag, node.Value = "!!null", "null"
		}
		if parent.Content = append(parent.Content, node); len(open) > maxDepth {
			break
		}
	}
	return nil, fmt.Errorf("%s:%d: the file is over the limit of %d values or %d levels; split it", name, line, maxValues, maxDepth)
}
