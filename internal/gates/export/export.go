// Package export writes a registry in the forms that projects commit.
package export

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/config"
	"github.com/gatelog/gatelog/internal/text/textfile"
)

// Files returns what an export consists of, keeping what people wrote in the
// files that are already there.
func Files(registry featuregates.Registry, t config.Export) ([]textfile.Change, error) {
	if t.Format == "website" {
		return websitePages(registry, t.Output)
	}
	file, err := textfile.Rewrite(t.Output, func(old []byte) ([]byte, error) {
		switch t.Format {
		case "registry":
			text, err := registry.YAML()
			return slices.Concat(leadingComment.Find(old), text), err
		case "kubernetes":
			return kubernetesList(registry, leadingComment.Find(old))
		case "markdown":
			return markdownPage(registry, old)
		case "html":
			return htmlPage(registry)
		case "go":
			return goSource(registry, t)
		}
		return nil, fmt.Errorf("there is no format %q", t.Format)
	})
	return []textfile.Change{file}, err
}

var leadingComment = regexp.MustCompile(`\A(?:[ \t]*(?:#.*)?\n)+`)

func existing(registry featuregates.Registry) []featuregates.Gate {
	return slices.DeleteFunc(slices.Clone(registry.Gates), func(g featuregates.Gate) bool { return !g.Removed.IsZero() })
}
