package maps

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// Change is new values for some fields of a pull request's map.
type Change struct {
	changelog.Merge
	Fields Fields
}

// Update returns the files that hold some pull requests' maps, with their
// changes. A map's file is the last of existing to name it, since the last one
// wins, or else a new one in dir. Other documents, keys and comments are kept.
func Update(dir string, existing []Map, changes ...Change) ([]textfile.Change, error) {
	byFile := map[string][]Change{}
	for _, change := range changes {
		path := filepath.Join(dir, FileStem(change.Ref())+"-map.yaml")
		for _, m := range existing {
			if m.IsFor(change.Merge) {
				path = m.File
			}
		}
		byFile[path] = append(byFile[path], change)
	}
	var files []textfile.Change
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		file, err := textfile.Rewrite(path, func(old []byte) ([]byte, error) { return updateFile(path, old, byFile[path]) })
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// FileStem names the files about a pull request or a commit: "pr-12" or "commit-0123456789ab".
func FileStem(ref changelog.Ref) string {
	if ref.PR == 0 {
		return fmt.Sprintf("commit-%.12s", ref.Commit)
	}
	return fmt.Sprint("pr-", ref.PR)
}

// IsFor reports whether the map edits a pull request or a commit.
func (m Map) IsFor(merge changelog.Merge) bool {
	if m.PR != 0 {
		return m.PR == merge.Number
	}
	return strings.HasPrefix(cmp.Or(merge.Commit, merge.MergeCommit), m.Commit) || m.Identity != "" && m.Identity == merge.Identity
}

func updateFile(path string, text []byte, changes []Change) ([]byte, error) {
	for _, change := range changes {
		existing, _, err := Parse(path, text)
		if err != nil {
			return nil, err
		}
		line := 0
		for _, m := range existing {
			if m.IsFor(change.Merge) {
				line = m.Line
			}
		}
		before, old, after := cutDocument(text, line)
		document, err := change.apply(path, old)
		if err != nil {
			return nil, err
		}
		text = slices.Concat(before, document, after)
	}
	// A file that cannot be read back must never be written.
	_, _, err := Parse(path, text)
	return text, err
}

// separator matches the "---" between two documents, with any comment on its line.
var separator = regexp.MustCompile(`(?m)^---(?:[ \t]*(?:#.*)?(?:\n|\z)|[ \t]+)`)

// cutDocument takes out the document that holds a line, so that the others stay
// byte for byte. For line 0, it makes room for a new one at the end.
func cutDocument(text []byte, line int) (before, document, after []byte) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil, nil
	}
	if line == 0 {
		return slices.Concat(bytes.TrimSuffix(text, []byte("\n")), []byte("\n---\n")), nil, nil
	}
	start := 0
	for _, at := range separator.FindAllIndex(text, -1) {
		if bytes.Count(text[:at[0]], []byte("\n")) >= line {
			return endLine(text[:start]), text[start:at[0]], text[at[0]:]
		}
		start = at[1]
	}
	return endLine(text[:start]), text[start:], nil
}

// endLine ends the line of a "--- " that its document followed directly.
func endLine(text []byte) []byte {
	if len(text) == 0 || bytes.HasSuffix(text, []byte("\n")) {
		return text
	}
	return slices.Concat(bytes.TrimRight(text, " \t"), []byte("\n"))
}

// apply returns one document, which may be empty, with the change.
func (c Change) apply(path string, old []byte) ([]byte, error) {
	documents, err := yamlfile.WholeDocuments(path, old)
	if err != nil {
		return nil, err
	}
	root := &yaml.Node{Kind: yaml.MappingNode}
	whole := root
	if len(documents) > 0 {
		whole = documents[0]
		root = whole.Content[0]
	}
	var changes yaml.Node
	if err := changes.Encode(document{PR: c.Number, Commit: c.Ref().Commit, Identity: c.Identity, Note: c.Fields}); err != nil {
		return nil, err
	}
	dropOverruled(yamlfile.Field(root, "releasenote"), yamlfile.Field(&changes, "releasenote"))
	overlay(root, &changes)
	if c.Body != "" && c.Number != 0 {
		overlay(root, bodyField(c.Body))
	}
	return yamlfile.Marshal(whole)
}

// dropOverruled deletes from a map's fields what would keep some changes from taking effect.
func dropOverruled(fields, changes *yaml.Node) {
	for key := range yamlfile.Pairs(changes) {
		switch key.Value {
		case "text":
			deleteKeys(fields, "entries", "verbatim")
		case "entries":
			deleteKeys(fields, "text", "verbatim")
		case "do_not_publish":
		default:
			for _, entry := range yamlfile.Items(yamlfile.Field(fields, "entries")) {
				deleteKeys(entry, key.Value)
			}
		}
	}
}

func deleteKeys(mapping *yaml.Node, keys ...string) {
	for _, key := range keys {
		if i := valueIndex(mapping, key); i >= 0 {
			mapping.Content = slices.Delete(mapping.Content, i-1, i+1)
		}
	}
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
