package export

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/yamlfile"
)

// front is the YAML of a page's front matter. It is edited as text, so what is not set stays as it was written.
type front []byte

// find returns a key's value, or nil, and the lines that they take.
func (f front) find(key string) (value *yaml.Node, start, end int, err error) {
	// The blank line stands for "---", so that errors have the page's line numbers.
	root, err := yamlfile.Document("the front matter", slices.Concat([]byte("\n"), f))
	if err != nil {
		return nil, 0, 0, err
	}
	if root.Kind != yaml.MappingNode || root.Style == yaml.FlowStyle {
		return nil, 0, 0, errors.New("the front matter must have one key on each line; rewrite it so")
	}
	lines := f.lines()
	for i := 0; i < len(root.Content); i += 2 {
		if root.Content[i].Value != key {
			continue
		}
		end = len(lines)
		if i+2 < len(root.Content) {
			end = root.Content[i+2].Line - 2
		}
		for strings.TrimSpace(lines[end-1]) == "" || lines[end-1][0] == '#' {
			end--
		}
		return root.Content[i+1], root.Content[i].Line - 2, end, nil
	}
	return nil, 0, 0, nil
}

func (f front) lines() []string { return slices.Collect(strings.Lines(string(f))) }

// add puts the lines of a key that is not there below those of another, or else at the top.
func (f *front) add(key, below, text string) error {
	value, _, _, err := f.find(key)
	if err != nil || value != nil {
		return err
	}
	_, _, end, err := f.find(below)
	*f = front(strings.Join(slices.Insert(f.lines(), end, text), ""))
	return err
}

// set gives a key new lines, or none. Its comments go above them.
func (f *front) set(key, text string) error {
	value, start, end, err := f.find(key)
	if err != nil || value == nil && text == "" {
		return err
	}
	if value == nil {
		*f = append(slices.Clip(*f), "\n"+text...)
		return nil
	}
	lines := f.lines()
	documents, _ := yamlfile.WholeDocuments("", *f) // find has parsed it
	known := commentsIn(documents...)
	var kept []string
	for _, line := range lines[start:end] {
		if comment, _ := commentOn(line, known); comment != "" {
			kept = append(kept, comment+"\n")
		}
	}
	if text == "" && kept == nil && start > 0 && lines[start-1] == "\n" {
		start--
	}
	*f = front(strings.Join(slices.Replace(lines, start, end, append(kept, text)...), ""))
	return nil
}

// checkStages refuses a key of a stage that would be lost.
func (f front) checkStages() error {
	stages, _, _, err := f.find("stages")
	if stages == nil {
		return err
	}
	for _, stage := range yamlfile.Items(stages) {
		for key := range yamlfile.Pairs(stage) {
			if !slices.Contains([]string{"stage", "defaultValue", "locked", "fromVersion", "toVersion"}, key.Value) {
				return fmt.Errorf("line %d: the stages are written anew, and %q would be lost; move it out of them", key.Line, key.Value)
			}
		}
	}
	return nil
}
