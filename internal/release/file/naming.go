package file

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/text/textfile"
	"github.com/gatelog/gatelog/internal/versions/tagname"
)

// fileName is a name such as "CHANGELOG-v1.2.0.md", taken apart.
type fileName struct {
	prefix string
	// isShort is set if it has only the minor version.
	isShort bool
}

func parseFileName(base string) (fileName, bool) {
	stem, isMarkdown := strings.CutSuffix(base, ".md")
	prefix, version := tagname.SplitShort(stem)
	isShort := tagname.IsShort(stem)
	// "1.2-upgrade.md" is a page about a version, and "k8s-1.2.md" is about another project's.
	isOther := version == nil || isShort && version.Prerelease()+version.Metadata() != "" || strings.ContainsFunc(prefix, unicode.IsDigit)
	return fileName{prefix: prefix, isShort: isShort}, isMarkdown && !isOther
}

// pattern returns the name with a placeholder for the version.
func (n fileName) pattern() string {
	if n.isShort {
		return n.prefix + "{minor}.md"
	}
	return n.prefix + "{number}.md"
}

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
	if _, version := tagname.Split(release); version == nil {
		return filepath.Join(path, best)
	}
	usual := best
	votes := map[string]int{}
	for _, entry := range entries {
		other, hasVersion := parseFileName(entry.Name())
		if !hasVersion {
			continue
		}
		like := tagname.Expand(other.pattern(), release)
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
	own, hasVersion := parseFileName(filepath.Base(path))
	entries, _ := os.ReadDir(filepath.Dir(path)) // a new folder has none
	return hasVersion && slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if other, ok := parseFileName(entry.Name()); !ok || other.prefix != own.prefix {
			return false
		}
		text, _ := textfile.Read(filepath.Join(filepath.Dir(path), entry.Name()))
		return bytes.Contains(text, []byte(beginTOC))
	})
}

// Pattern returns a path with {number} or {minor} instead of any version in the file's name.
func Pattern(name string) string {
	folder, base := path.Split(name)
	versioned, hasVersion := parseFileName(base)
	if !hasVersion {
		return name
	}
	return folder + versioned.pattern()
}
