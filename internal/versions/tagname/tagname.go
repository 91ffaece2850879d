// Package tagname reads the version in the name of a release.
package tagname

import (
	"regexp"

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
