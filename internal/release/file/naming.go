package file

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// versionedFile takes "CHANGELOG-v1.2.0.md" apart. It captures what is before
// the version, the version, and its patch number.
var versionedFile = regexp.MustCompile(`^(\D*)(\d+\.\d+((?:\.\d+){1,2}(?:[-+].+)?)?)\.md$`)

// isAlone reports whether the file is named after the release.
func (r Release) isAlone() bool {
	_, version := tagname.Split(r.Name)
	stem, isMarkdown := strings.CutSuffix(filepath.Base(r.Path), ".md")
	_, named := tagname.Split(stem)
	return isMarkdown && version != nil && named != nil && named.String() == version.String()
}

// Choose returns path, or the release's file if path is a folder. That is named
// as most files there are, after a release or a minor version, or else CHANGELOG-X.Y.md.
func Choose(path, release string) string {
	entries, err := os.ReadDir(path)
	if err != nil && !strings.HasSuffix(filepath.ToSlash(path), "/") {
		return path
	}
	best := tagname.Expand("CHANGELOG-{minor}.md", release)
	_, version := tagname.Split(release)
	if version == nil {
		return filepath.Join(path, best)
	}
	usual := best
	votes := map[string]int{}
	for _, entry := range entries {
		match := versionedFile.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		like := match[1] + tagname.Expand("{minor}.md", release)
		if match[3] != "" {
			like = match[1] + tagname.Written(version) + ".md"
		}
		if like == entry.Name() {
			return filepath.Join(path, like)
		}
		votes[like]++
		if votes[like] > votes[best] {
			best = like
		}
	}
	if votes[usual] > 0 {
		best = usual
	}
	return filepath.Join(path, best)
}

// siblingsHaveTOC reports whether a new file is one of a series, such as CHANGELOG-1.5.md, that has tables of contents.
func siblingsHaveTOC(path string) bool {
	own := versionedFile.FindStringSubmatch(filepath.Base(path))
	entries, _ := os.ReadDir(filepath.Dir(path)) // a new folder has none
	return own != nil && slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if other := versionedFile.FindStringSubmatch(entry.Name()); other == nil || other[1] != own[1] {
			return false
		}
		text, _ := textfile.Read(filepath.Join(filepath.Dir(path), entry.Name()))
		return bytes.Contains(text, []byte(beginTOC))
	})
}

// Pattern returns a path with {number} or {minor} in the place of any version in the file's name.
func Pattern(name string) string {
	folder, base := path.Split(name)
	match := versionedFile.FindStringSubmatch(base)
	switch {
	case match == nil:
		return name
	case match[3] == "":
		return folder + match[1] + "{minor}.md"
	}
	return folder + match[1] + "{number}.md"
}
