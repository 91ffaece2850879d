package yamlfile

import (
	"bytes"
	"encoding/json"
	"fmt"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

// DocumentsOrJSON is Documents for decoded text that may be JSON. The YAML
// library reads most JSON, but not an escaped slash, a surrogate pair or a long key.
func DocumentsOrJSON(name string, text []byte) ([]*yaml.Node, error) {
	if !json.Valid(text) {
		return Documents(name, text)
	}
	return jsonDocuments(name, text)
}

// jsonDocuments builds YAML nodes from valid JSON.
func jsonDocuments(name string, text []byte) ([]*yaml.Node, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	top := &yaml.Node{}
	open := []*yaml.Node{top} // the objects and arrays not yet closed, innermost last
	line := 1
	var offset int64 // the end of the previous token
	for range maxValues {
		token, err := decoder.Token()
		if err != nil {
			// The text is valid, so the only error is its end.
			return top.Content, nil
		}
		line += bytes.Count(text[offset:decoder.InputOffset()], []byte("\n"))
		offset = decoder.InputOffset()
		if token == json.Delim('}') || token == json.Delim(']') {
			open = open[:len(open)-1]
			continue
		}
		node := jsonNode(token, line)
		parent := open[len(open)-1]
		parent.Content = append(parent.Content, node)
		if node.Kind != yaml.ScalarNode {
			open = append(open, node)
		}
		if len(open) > maxDepth {
			break
		}
	}
	return nil, fmt.Errorf("%s:%d: the file is %w of %d values or %d levels; split it", name, line, textfile.ErrOverLimit, maxValues, maxDepth)
}

// jsonNode returns the node that a token starts.
func jsonNode(token json.Token, line int) *yaml.Node {
	switch token {
	case json.Delim('{'):
		return &yaml.Node{Kind: yaml.MappingNode, Line: line}
	case json.Delim('['):
		return &yaml.Node{Kind: yaml.SequenceNode, Line: line}
	case nil:
		return &yaml.Node{Kind: yaml.ScalarNode, Line: line, Tag: "!!null", Value: "null"}
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Line: line, Value: fmt.Sprint(token)}
}
