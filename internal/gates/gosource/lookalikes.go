package gosource

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
)

var (
	gateFileName = regexp.MustCompile(`(?i)(?:^|/)(?:\w*feature\w*|gates?)/[^/]+$|feature[^/]*$`)
	// ownGateType matches the declaration of a type or a table of a project's own.
	ownGateType    = regexp.MustCompile(`(?m)^(?:type|var) \w*[Ff]eature(?:Gate|Flag)s?\w* `)
	declaresValues = regexp.MustCompile(`(?m)^(?:const|var|type) `)
)

// Lookalikes returns a few files below dirs that look as if they declare gates, the likeliest first.
func Lookalikes(fsys fs.FS, dirs []string, index Index) ([]string, error) {
	const most = 3
	found, err := search(fsys, dirs, index, searchForWords("eatureGate", "eatureFlag", "eature gate", "eature flag", "package feature"))
	if err != nil {
		return nil, err
	}
	names := found.files
	scores := map[string]int{}
	for _, name := range names {
		text, _ := textfile.ReadFS(fsys, name) // one that cannot be read is no lead
		// A file with an empty map of component-base's is read as it should be.
		if IsTestSupport(name) || containsAny(text, specWords()...) || strings.Contains(path.Base(name), "generated") {
			continue
		}
		if gateFileName.MatchString(name) && declaresValues.Match(text) {
			scores[name] += 2
		}
		if ownGateType.Match(text) {
			scores[name]++
		}
	}
	names = slices.DeleteFunc(sortedUnique(names), func(name string) bool { return scores[name] == 0 })
	slices.SortStableFunc(names, func(a, b string) int { return scores[b] - scores[a] })
	return names[:min(most, len(names))], nil
}
