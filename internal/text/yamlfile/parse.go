// Package yamlfile reads YAML within limits, with errors that name the file
// and the line.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

const (
	maxDepth   = 200
	maxEntries = 750_000
	// maxValues counts an alias as all that it stands for.
	maxValues = 2 * maxEntries
)

// Documents returns the root of each document that is not empty.
func Documents(name string, data []byte) ([]*yaml.Node, error) {
	documents, err := WholeDocuments(name, data)
	for i, document := range documents {
		documents[i] = document.Content[0]
	}
	return documents, err
}

// WholeDocuments is Documents for writing back: it keeps the node above each root, which holds comments.
func WholeDocuments(name string, data []byte) ([]*yaml.Node, error) {
	text, err := textfile.ReadAll(name, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// The parser builds its whole tree before anything can be counted.
	marks := 0
	for _, mark := range []string{":", ",", "[", "{", "?", "- ", "-\t", "-\n", "-\r"} {
		marks += bytes.Count(text, []byte(mark))
	}
	if marks > maxEntries {
		return nil, fmt.Errorf("%s is over the limit of about %d keys and items; split it", name, maxEntries)
	}
	var roots []*yaml.Node
	budget := maxValues
	for decoder := yaml.NewDecoder(bytes.NewReader(textfile.LF(text))); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w; %s", locate(name, err), syntaxAdvice(text))
		}
		root := document.Content[0]
		if err := checkLimits(root, 0, &budget); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, root.Line, err)
		}
		if root.Tag != "!!null" {
			roots = append(roots, &document)
		}
	}
}

// Document returns the root of a file's only document. An empty file is an
// empty mapping.
func Document(name string, data []byte) (*yaml.Node, error) {
	roots, err := Documents(name, data)
	switch {
	case err != nil:
		return nil, err
	case len(roots) == 0:
		return &yaml.Node{Kind: yaml.MappingNode, Line: 1, Column: 1}, nil
	case len(roots) > 1:
		return nil, fmt.Errorf("%s:%d: a second document starts here; remove the --- line", name, roots[1].Line)
	}
	return roots[0], nil
}

func checkLimits(node *yaml.Node, depth int, budget *int) error {
	if depth > maxDepth {
		return fmt.Errorf("nesting is over the limit of %d levels; flatten it", maxDepth)
	}
	if *budget--; *budget < 0 {
		return fmt.Errorf("with its aliases expanded, the file is over the limit of %d values; use fewer aliases", maxValues)
	}
	for _, child := range Resolve(node).Content {
		if err := checkLimits(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

// syntaxAdvice names the slips that cannot be seen, or that the library's words do not point at.
func syntaxAdvice(text []byte) string {
	switch {
	case bytes.HasPrefix(text, []byte("```")):
		return "remove the Markdown fence around it"
	case bytes.Contains(text, []byte("\n\t")):
		return "indent with spaces, not tabs"
	case bytes.Contains(text, []byte(":\u00a0")):
		return "a no-break space follows a colon, so retype it"
	}
	return "check the indentation, and quote text that holds \": \" or starts with @"
}

var libraryLine = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)

// locate rewrites the library's "yaml: line 3: …" as "name:3: …".
func locate(name string, err error) error {
	messages := []string{err.Error()}
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = mismatch.Errors
	}
	var errs []error
	for _, message := range messages {
		match := libraryLine.FindStringSubmatch(message)
		where := name + ":" + match[1]
		if match[1] == "" { // the library leaves out line 1, and has no line for an alias or an encoding
			where = name
			if strings.HasPrefix(message[len(match[0]):], "found ") || strings.Contains(message, "did not find") || strings.Contains(message, "not allowed in this context") {
				where += ":1"
			}
		}
		errs = append(errs, fmt.Errorf("%s: invalid YAML: %s", where, message[len(match[0]):]))
	}
	return errors.Join(errs...)
}
