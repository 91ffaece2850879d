package changelogfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

type heading struct {
	offset, level int
	text          string
	// version is set if the heading starts a release.
	version *semver.Version
}

var (
	headingLine  = regexp.MustCompile(`^(#{1,6})[ \t]+(.*?)\s*$`)
	releaseTitle = regexp.MustCompile(`^(?i:release |version |changelog for )?[\[*` + "`" + `]*(?:[\w./-]*?[-/])?v?(\d+\.\d+(?:\.\d+(?:-[0-9A-Za-z.-]+)?)?)(?:$|[\]\s*:(` + "`" + `])`)
)

// scan goes line by line, where a Markdown parser would let one unclosed fence
// in an old release hide every release after it.
func scan(file []byte) []heading {
	var headings []heading
	lines := slices.Collect(strings.Lines(string(file)))
	isBlank := func(i int) bool { return i < 0 || i >= len(lines) || strings.TrimSpace(lines[i]) == "" }
	offset, inFence := 0, false
	for i, line := range lines {
		if (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) && strings.Count(line, "```") <= 1 {
			inFence = !inFence
		} else if match := headingLine.FindStringSubmatch(line); match != nil {
			h := heading{offset: offset, level: len(match[1]), text: match[2]}
			if title := releaseTitle.FindStringSubmatch(h.text); title != nil && h.level <= 3 {
				h.version, _ = semver.NewVersion(title[1]) // nil says enough
			}
			if inFence && h.version != nil && isBlank(i-1) && isBlank(i+1) {
				inFence = false
			}
			if !inFence {
				headings = append(headings, h)
			}
		}
		offset += len(line)
	}
	return headings
}
