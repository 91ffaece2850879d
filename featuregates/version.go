package featuregates

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// Version is a minor release, such as 1.30. The zero Version means "none",
// and sorts before all others. Versions can be compared with ==.
type Version struct {
	major, minor uint
	set          bool
}

// MajorMinor returns the version major.minor.
func MajorMinor(major, minor uint) Version {
	return Version{major: major, minor: minor, set: true}
}

// ParseVersion returns the minor release of "1.30", "v1.30.2" or "v1.30.0-rc.1".
func ParseVersion(text string) (Version, error) {
	parsed, err := version.ParseGeneric(strings.ToLower(text))
	if err != nil {
		return Version{}, fmt.Errorf("%q is not a version; write it as 1.30", text)
	}
	return MajorMinor(parsed.Major(), parsed.Minor()), nil
}

// Major returns the 1 of 1.30.
func (v Version) Major() uint { return v.major }

// Minor returns the 30 of 1.30.
func (v Version) Minor() uint { return v.minor }

// IsZero reports whether v is no version at all. 0.0 is a version.
func (v Version) IsZero() bool { return !v.set }

// AddMinor returns the version n minor releases later, or earlier if n is
// negative, stopping at minor 0.
func (v Version) AddMinor(n int) Version {
	v.minor = uint(max(0, int(v.minor)+n))
	return v
}

// Compare returns -1, 0 or +1 as v is before, the same as, or after other.
func (v Version) Compare(other Version) int {
	switch {
	case v.set == other.set:
		return cmp.Or(cmp.Compare(v.major, other.major), cmp.Compare(v.minor, other.minor))
	case v.set:
		return 1
	}
	return -1
}

// Equal reports whether v and other are the same version.
func (v Version) Equal(other Version) bool { return v == other }

// Before reports whether v is earlier than other.
func (v Version) Before(other Version) bool { return v.Compare(other) < 0 }

// String returns "1.30", or "" for the zero Version.
func (v Version) String() string {
	if !v.set {
		return ""
	}
	return fmt.Sprintf("%d.%d", v.major, v.minor)
}

// MarshalText implements encoding.TextMarshaler.
func (v Version) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler. Unlike [ParseVersion] it
// refuses a patch release, which would be lost when the value is saved again.
func (v *Version) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		*v = Version{}
		return nil
	}
	parsed, err := ParseVersion(string(text))
	if err != nil {
		return err
	}
	bare := strings.TrimLeft(strings.TrimSpace(string(text)), "vV")
	if bare != parsed.String() && bare != parsed.String()+".0" {
		return fmt.Errorf("gates change only in minor releases: write %s, not %q", parsed, text)
	}
	*v = parsed
	return nil
}

// Span is the releases from Since up to, but not including, Until. A zero
// end is open.
type Span struct {
	Since Version `json:"since,omitzero" yaml:"since,omitempty"`
	Until Version `json:"until,omitzero" yaml:"until,omitempty"`
}

// Contains reports whether v lies in the span.
func (s Span) Contains(v Version) bool {
	return !v.Before(s.Since) && (s.Until.IsZero() || v.Before(s.Until))
}
