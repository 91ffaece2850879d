package gosource

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// programDir matches where a project keeps its own programs: ".", "cmd" and "cmd/server".
	programDir = regexp.MustCompile(`^(?:\.$|cmd(?:/|$))`)
	// sampleOrTool matches a folder whose programs are not the product, such as "hack/gen" or "pkg/examples".
	sampleOrTool = regexp.MustCompile(`(?:^|/)(?:examples?|samples?|hack|tools|testing|mock\w*)(?:/|$)`)
)

// isLibrary reports whether the gates of the package in dir are there for other
// repositories: it can be imported, and the tree builds no program around it.
func (s *surveyor) isLibrary(dir string) bool {
	folders := strings.Split(dir, "/")
	if slices.Contains(folders, "third_party") {
		return true // It is a copy of another project's gates.
	}
	if slices.Contains(folders, "internal") || slices.ContainsFunc(s.programs, programDir.MatchString) {
		return false
	}
	return !s.isPartOfProgram(dir)
}

// isPartOfProgram reports whether the package in dir is a program, or one that a
// program imports, however indirectly. Samples and tools do not count as programs.
func (s *surveyor) isPartOfProgram(dir string) bool {
	queue := slices.DeleteFunc(slices.Clone(s.programs), sampleOrTool.MatchString)
	seen := map[string]bool{}
	for len(queue) > 0 {
		current := queue[0]
		queue = queue[1:]
		if current == dir {
			return true
		}
		for _, target := range s.imports[current] {
			if seen[target] {
				continue
			}
			seen[target] = true
			if found, ok := s.loader.locate(current, target); ok {
				queue = append(queue, found)
			}
		}
	}
	return false
}
