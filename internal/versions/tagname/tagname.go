// Package tagname reads the version in the name of a release.
package tagname

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/gatelog/gatelog/featuregates"
)

var pattern = regexp.MustCompile(`^(.*?)(\d+\.\d+\.\d+(?:[-+].*)?)$`)

// Split takes a name such as "v1.2.3" or "widget-1.2.3" apart. The version is
// nil if it has none.
func Split(name string) (prefix string, version *semver.Version) {
	match := pattern.FindStringSubmatch(name)
	if match == nil {
		return "", nil
	}
	version, _ = semver.StrictNewVersion(match[2]) // nil says enough
	return match[1], version
}

// Minor returns the minor version in "1.30", "v1.30.2" or "widget-1.30.2".
func Minor(name string) (featuregates.Version, error) {
	if _, version := Split(name); version != nil {
		return featuregates.MajorMinor(uint(version.Major()), uint(version.Minor())), nil
	}
	return featuregates.ParseVersion(name)
}

var digits = regexp.MustCompile(`\d+`)

// Compare orders versions as people mean them: rc9 is before rc10, and
// "+dist.0" before "+dist.1". It returns -1, 0 or 1.
func Compare(a, b *semver.Version) int {
	padded := func(text string) string {
		return digits.ReplaceAllStringFunc(text, func(number string) string { return fmt.Sprintf("%020s", number) })
	}
	order := a.Compare(b)
	sameNumbers := a.Major() == b.Major() && a.Minor() == b.Minor() && a.Patch() == b.Patch()
	if sameNumbers && a.Prerelease() != "" && b.Prerelease() != "" {
		order = strings.Compare(padded(a.Prerelease()), padded(b.Prerelease()))
	}
	return cmp.Or(order, strings.Compare(padded(a.Metadata()), padded(b.Metadata())))
}
