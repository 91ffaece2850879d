package mentions

import (
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/gatelog/gatelog/data"
)

// pastPaths knows the files that are not about today's gates.
type pastPaths struct {
	patterns []string
	// isPast holds what was found for each name of a file or a folder, since most come up many times.
	isPast map[string]bool
}

func newPastPaths() pastPaths {
	p := pastPaths{isPast: map[string]bool{}}
	if err := yaml.Unmarshal(data.PastPaths(), &p.patterns); err != nil {
		panic(err) // the file is compiled in
	}
	return p
}

func (p pastPaths) has(name string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(name), "/"), func(step string) bool {
		if _, isKnown := p.isPast[step]; !isKnown {
			p.isPast[step] = slices.ContainsFunc(p.patterns, func(pattern string) bool { return matches(pattern, step) })
		}
		return p.isPast[step]
	})
}

// matchesAny reads patterns much as .gitignore does, in any letter case. One with a slash
// inside starts at the root, and any other matches the name of a file or of a folder above it.
func matchesAny(patterns []string, name string) bool {
	steps := strings.Split(strings.ToLower(name), "/")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(pattern), "/**"), "/")
		if !strings.Contains(pattern, "/") {
			return slices.ContainsFunc(steps, func(step string) bool { return matches(pattern, step) })
		}
		return startsWith(steps, strings.Split(strings.TrimPrefix(path.Clean(pattern), "/"), "/"))
	})
}

func startsWith(steps, patterns []string) bool {
	switch {
	case len(patterns) == 0:
		return true
	case len(steps) == 0:
		return false
	case patterns[0] == "**":
		return startsWith(steps, patterns[1:]) || startsWith(steps[1:], patterns)
	}
	return matches(patterns[0], steps[0]) && startsWith(steps[1:], patterns[1:])
}

func matches(pattern, step string) bool {
	matched, _ := path.Match(pattern, step) // the config refuses a broken pattern
	return matched
}
