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

// Next is what a user types instead of a version, to have the changes choose it.
const Next = "next"

// A prefix cannot end inside a number.
var (
	// fourNumbers captures the prefix with three numbers, the fourth, and any pre-release.
	fourNumbers  = regexp.MustCompile(`^((?:|.*?[^\d.]|.*?\D\.)\d+\.\d+\.\d+)\.(\d+)(-[^+]*)?$`)
	threeNumbers = regexp.MustCompile(`^(|.*?[^\d.]|.*?\D\.)(\d+\.\d+\.\d+(?:[-+].*)?)$`)
	twoNumbers   = regexp.MustCompile(`^(|.*?[^\d.])(\d+\.\d+(?:[-+].*)?)$`)
)

// Split takes a name such as "v1.2.3", "widget-1.2.3" or "2026.01.05" apart.
// The version is nil if it has none.
func Split(name string) (prefix string, version *semver.Version) {
	if match := fourNumbers.FindStringSubmatch(name); match != nil {
		name = match[1] + match[3] + "+" + fourth + match[2]
	}
	return split(threeNumbers, name)
}

// fourth starts the metadata that holds a fourth number, for which a semantic version has no field.
const fourth = "fourth-number."

// HasFourNumbers reports whether a version is one such as 2026.01.05.2.
func HasFourNumbers(version *semver.Version) bool {
	return strings.HasPrefix(version.Metadata(), fourth)
}

// Written returns a version as the name that it is from has it.
func Written(version *semver.Version) string {
	if !HasFourNumbers(version) {
		return version.Original()
	}
	text, number, _ := strings.Cut(version.Original(), "+"+fourth)
	numbers, _, _ := strings.Cut(text, "-")
	return numbers + "." + number + strings.TrimPrefix(text, numbers)
}

// SplitShort is Split for a name that may also lack the third number, such as "v26.04".
func SplitShort(name string) (prefix string, version *semver.Version) {
	if prefix, version := Split(name); version != nil {
		return prefix, version
	}
	return split(twoNumbers, name)
}

// IsShort reports whether the version in a name lacks the third number.
func IsShort(name string) bool {
	_, version := Split(name)
	return version == nil
}

func split(pattern *regexp.Regexp, name string) (prefix string, version *semver.Version) {
	match := pattern.FindStringSubmatch(name)
	if match == nil {
		return "", nil
	}
	version, err := semver.NewVersion(match[2])
	if err != nil {
		return "", nil
	}
	return match[1], version
}

// Fits reports whether a tag's own prefix is the wanted one, which may leave out the "v".
func Fits(own, wanted string) bool { return own == wanted || own == wanted+"v" }

// Line is the releases of one minor version, as their tags number them. Gates
// may number them otherwise. The zero Line is none.
type Line struct {
	Major, Minor uint
	set          bool
}

// NewLine returns the line major.minor.
func NewLine(major, minor uint) Line { return Line{Major: major, Minor: minor, set: true} }

// LineOf returns the line of a version: 1.2 for 1.2.3.
func LineOf(version *semver.Version) Line {
	return NewLine(uint(version.Major()), uint(version.Minor()))
}

// ParseLine returns the line in "1.30", "v1.30.2" or "widget-1.30.2".
func ParseLine(name string) (Line, error) {
	if _, version := SplitShort(name); version != nil {
		return LineOf(version), nil
	}
	version, err := featuregates.ParseVersion(name)
	if err != nil {
		return Line{}, err
	}
	return NewLine(version.Major(), version.Minor()), nil
}

// IsZero reports whether l is no line at all. 0.0 is one.
func (l Line) IsZero() bool { return !l.set }

// Compare returns -1, 0 or 1 as l has a lower number than other, the same, or a higher one.
func (l Line) Compare(other Line) int { return l.Literally().Compare(other.Literally()) }

// Before reports whether l has a lower number than other.
func (l Line) Before(other Line) bool { return l.Compare(other) < 0 }

// Literally returns the gate version with the same two numbers.
func (l Line) Literally() featuregates.Version {
	if l.IsZero() {
		return featuregates.Version{}
	}
	return featuregates.MajorMinor(l.Major, l.Minor)
}

// String returns "1.30", or "" for the zero Line.
func (l Line) String() string { return l.Literally().String() }

var digits = regexp.MustCompile(`\d+`)

// Compare orders versions as people mean them: rc9 is before rc10, and
// "+dist.0" before "+dist.1". It returns -1, 0 or 1.
func Compare(a, b *semver.Version) int {
	padded := func(text string) string {
		return digits.ReplaceAllStringFunc(text, func(number string) string { return fmt.Sprintf("%020s", number) })
	}
	order := a.Compare(b)
	sameNumbers := a.Major() == b.Major() && a.Minor() == b.Minor() && a.Patch() == b.Patch()
	// A fourth number counts before a pre-release does, unlike other metadata.
	if sameNumbers && (HasFourNumbers(a) || HasFourNumbers(b)) && padded(a.Metadata()) != padded(b.Metadata()) {
		return cmp.Compare(padded(a.Metadata()), padded(b.Metadata()))
	}
	if sameNumbers && a.Prerelease() != "" && b.Prerelease() != "" {
		order = strings.Compare(padded(a.Prerelease()), padded(b.Prerelease()))
	}
	if order != 0 {
		return order
	}
	return cmp.Compare(padded(a.Metadata()), padded(b.Metadata()))
}

// Expand fills in {version} (api/v1.2.3), {number} (1.2.3) and {minor} (1.2) from the name of a release.
func Expand(pattern, release string) string {
	prefix, _ := SplitShort(release)
	line, _ := ParseLine(release) // empty if there is none
	return strings.NewReplacer("{version}", release, "{number}", strings.TrimPrefix(release, prefix), "{minor}", line.String()).Replace(pattern)
}
