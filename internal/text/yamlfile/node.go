package yamlfile

import (
	"bytes"
	"iter"

	"gopkg.in/yaml.v3"
)

// Resolve returns what an alias stands for, and any other node as it is.
func Resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// Pairs yields the keys and values of a mapping, merged ones (<<) last.
func Pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		seen := map[string]bool{}
		for queue := []*yaml.Node{Resolve(node)}; len(queue) > 0; queue = queue[1:] {
			mapping := queue[0]
			if mapping.Kind != yaml.MappingNode {
				continue
			}
			for i := 0; i < len(mapping.Content); i += 2 {
				key := mapping.Content[i]
				value := Resolve(mapping.Content[i+1])
				if key.Tag == "!!merge" {
					// The value is one mapping, or a list of them.
					queue = append(queue, value)
					queue = append(queue, Items(value)...)
					continue
				}
				if seen[key.Value] {
					continue
				}
				seen[key.Value] = true
				if !yield(key, value) {
					return
				}
			}
		}
	}
}

// Items returns the items of a sequence, and nothing for any other node.
func Items(node *yaml.Node) []*yaml.Node {
	node = Resolve(node)
	if node.Kind != yaml.SequenceNode {
		return nil
	}
	var items []*yaml.Node
	for _, item := range node.Content {
		items = append(items, Resolve(item))
	}
	return items
}

// Field returns the value under a key of a mapping, or else a zero node.
func Field(node *yaml.Node, name string) *yaml.Node {
	for key, value := range Pairs(node) {
		if key.Value == name {
			return value
		}
	}
	return &yaml.Node{}
}

// Marshal encodes documents with the two-space indent that people write.
func Marshal[T any](documents ...T) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	for _, document := range documents {
		if err := encoder.Encode(document); err != nil {
			return nil, err
		}
	}
	err := encoder.Close()
	return out.Bytes(), err
}
