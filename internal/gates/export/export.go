// Package export writes a registry in the forms that projects commit.
package export

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Files returns what an export consists of, keeping what people wrote in the
// files that are already there.
func Files(registry featuregates.Registry, t config.Export, about About) ([]textfile.Change, error) {
	switch t.Format {
	case "website":
		return websitePages(registry, t.Output)
	case "markdown":
		file, err := textfile.Amend(t.Output, func(old []byte) ([]byte, error) { return markdownPage(registry, old) })
		return []textfile.Change{file}, err
	}
	file, err := textfile.Rewrite(t.Output, func(old []byte) ([]byte, error) {
		if isPage := strings.EqualFold(filepath.Ext(t.Output), ".md"); isPage && isProse(old) {
			return nil, fmt.Errorf("the %s format would replace all of this page; export it as markdown, or to another file", t.Format)
		}
		switch t.Format {
		case "registry":
			text, err := registry.YAML()
			return withComments(old, text, ""), err
		case "kubernetes":
			text, err := kubernetesList(registry)
			return withComments(old, text, kubernetesHeader), err
		case "html":
			return htmlPage(registry, about)
		case "go":
			if isHandWritten(old) {
				return nil, errors.New("people wrote this Go file, and an export would replace all of it; delete it first, or export to another")
			}
			return goSource(registry, t)
		}
		return nil, fmt.Errorf("there is no format %q", t.Format)
	})
	file.Replaces = true
	return []textfile.Change{file}, err
}

func existing(registry featuregates.Registry) []featuregates.Gate {
	return slices.DeleteFunc(slices.Clone(registry.Gates), func(g featuregates.Gate) bool { return !g.Removed.IsZero() })
}

// isProse reports whether a text is more than what an export writes.
func isProse(text []byte) bool {
	_, err := featuregates.Parse("", text)
	return len(bytes.TrimSpace(text)) > 0 && err != nil && !bytes.HasPrefix(bytes.ToLower(text), []byte("<!doctype"))
}
