// Package yamlfile reads YAML within limits, with errors that name the file
// and the line.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

const (
	maxDepth   = 200
	maxEntries = 750_000
	// maxValues limits the keys and values of a file once its aliases are expanded.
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
	if estimateEntries(text) > maxEntries {
		return nil, fmt.Errorf("%s is %w of about %d keys and items; split it", name, textfile.ErrOverLimit, maxEntries)
	}
	var documents []*yaml.Node
	budget := maxValues
	decoder := yaml.NewDecoder(bytes.NewReader(textfile.LF(text)))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			fault := locateMessage(name, err.Error())
			fault.Problem = fmt.Errorf("%w; %s", fault.Problem, syntaxAdvice(text))
			return nil, fault
		}
		root := document.Content[0]
		if err := checkLimits(root, 0, &budget); err != nil {
			return nil, &Error{File: name, Line: root.Line, Problem: err}
		}
		if root.Tag != "!!null" {
			documents = append(documents, &document)
		}
	}
}

// estimateEntries counts the punctuation that can start a key or an item. The
// parser builds its whole tree at once, so a huge file must be refused before parsing.
func estimateEntries(text []byte) int {
	count := 0
	for _, mark := range []string{":", ",", "[", "{", "?", "- ", "-\t", "-\n", "-\r"} {
		count += bytes.Count(text, []byte(mark))
	}
	return count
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
		return nil, &Error{File: name, Line: roots[1].Line, Problem: errors.New("a second document starts here; remove the --- line")}
	}
	return roots[0], nil
}

// checkLimits refuses deep nesting, and takes one from the budget for each node.
func checkLimits(node *yaml.Node, depth int, budget *int) error {
	if depth > maxDepth {
		return fmt.Errorf("nesting is %w of %d levels; flatten it", textfile.ErrOverLimit, maxDepth)
	}
	*budget--
	if *budget < 0 {
		return fmt.Errorf("with its aliases expanded, the file is %w of %d values; use fewer aliases", textfile.ErrOverLimit, maxValues)
	}
	for _, child := range Resolve(node).Content {
		if err := checkLimits(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

// syntaxAdvice guesses the cause of a syntax error. Some causes are invisible
// in an editor, and the library's message does not name them.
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

// libraryLine matches the "yaml: line 3: " before a message. Either part may be missing.
var libraryLine = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)

// locate rewrites the library's "yaml: line 3: …" as "name:3: …".
func locate(name string, err error) error {
	messages := []string{err.Error()}
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = mismatch.Errors
	}
	var errs []error
	for _, message := range messages {
		errs = append(errs, locateMessage(name, message))
	}
	return errors.Join(errs...)
}

func locateMessage(name, message string) *Error {
	match := libraryLine.FindStringSubmatch(message)
	line, _ := strconv.Atoi(match[1]) // zero if there is none
	problem := strings.TrimPrefix(message, match[0])
	// The library gives no number for a syntax error on line 1. It gives none for a
	// bad alias or encoding either, but those can be on any line.
	if line == 0 && isSyntaxProblem(problem) {
		line = 1
	}
	return &Error{File: name, Line: line, Problem: errors.New("invalid YAML: " + problem)}
}

func isSyntaxProblem(problem string) bool {
	return strings.HasPrefix(problem, "found ") ||
		strings.Contains(problem, "did not find") ||
		strings.Contains(problem, "not allowed in this context")
}
