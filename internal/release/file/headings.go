package file

import (
	"regexp"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
)

type heading struct {
	offset, level int
	text          string
	underlined    bool
	// version is set if the heading starts a release.
	version *semver.Version
}

var (
	headingLine = regexp.MustCompile(`^(#{1,6})[ \t]+(.*?)\s*$`)
	// The groups are a word before the version, the version, and what follows it.
	releaseTitle = regexp.MustCompile(`^((?i:changelog for |[\w-]+ ))?[\[*` + "`" + `]*(?:[\w./-]*?[-/])?v?(\d+\.\d+(?:\.\d+(?:-[0-9A-Za-z.-]+)?)?)($|[\]\s*:(` + "`" + `].*)`)
	dateOrLink   = regexp.MustCompile(`^(?:\([^)]*\)|[^\pL])*$`)
	underline    = regexp.MustCompile(`^(?:={3,}|-{3,})\s*$`)
)

// scan goes line by line, where a Markdown parser would let one unclosed fence
// in an old release hide every release after it.
func scan(file []byte) []heading {
	var headings []heading
	lines := slices.Collect(strings.Lines(string(file)))
	isBlank := func(i int) bool { return i < 0 || i >= len(lines) || strings.TrimSpace(lines[i]) == "" }
	offset, inFence, releaseLevel := 0, false, 0
	for i, line := range lines {
		underlined := i+1 < len(lines) && underline.MatchString(lines[i+1]) && isBlank(i-1) && releaseTitle.MatchString(strings.TrimSpace(line))
		if underlined {
			line = map[byte]string{'=': "# ", '-': "## "}[lines[i+1][0]] + line
		}
		if (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) && strings.Count(line, "```") <= 1 {
			inFence = !inFence
		} else if match := headingLine.FindStringSubmatch(line); match != nil {
			h := heading{offset: offset, level: len(match[1]), text: match[2], underlined: underlined}
			h.version = versionIn(h, releaseLevel)
			if inFence && h.version != nil && isBlank(i-1) && isBlank(i+1) {
				inFence = false
			}
			if !inFence {
				if headings = append(headings, h); h.version != nil && releaseLevel == 0 {
					releaseLevel = h.level
				}
			}
		}
		offset += len(lines[i])
	}
	return headings
}

// versionIn returns the release that a heading starts, or nil. Below the level
// of the file's first release, only a version with no words around it starts one.
func versionIn(h heading, releaseLevel int) *semver.Version {
	title := releaseTitle.FindStringSubmatch(h.text)
	if title == nil || h.level > 3 {
		return nil
	}
	isBare, isNamed := dateOrLink.MatchString(title[3]), title[1] != "" && !slices.Contains([]string{"release ", "version "}, strings.ToLower(title[1]))
	if isNamed && (!isBare || strings.Count(title[2], ".") < 2) || releaseLevel > 0 && h.level > releaseLevel && (isNamed || !isBare) {
		return nil
	}
	version, _ := semver.NewVersion(title[2]) // nil says enough
	return version
}
