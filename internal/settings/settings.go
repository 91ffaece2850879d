// Package settings finds where files set feature gates.
package settings

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
)

// Place is where something is written. File is empty for the command line.
type Place struct {
	File         string
	Line, Column int
	Source       string
}

// Setting is one gate given one value.
type Setting struct {
	Gate, Value string
	// Prefixed is set if it was written as "kube:Gate".
	Prefixed bool
	// Sign is "+" or "-" if it was written so, with no value.
	Sign string
	Place
}

// On returns the value, and whether component-base takes it.
func (s Setting) On() (on, valid bool) {
	on, err := strconv.ParseBool(s.Value)
	return on, err == nil
}

// In returns the setting as a program with some syntax reads it, so that On tells what that makes of it.
func (s Setting) In(syntax featuregates.Syntax) Setting {
	if syntax == featuregates.Signed && s.Value == "" {
		s.Value = strconv.FormatBool(s.Sign != "-")
		s.Sign = cmp.Or(s.Sign, "+")
	}
	return s
}

// IsTemplate reports whether part of the setting is a placeholder, such as ${GATE}, that a tool fills in later.
func (s Setting) IsTemplate() bool { return HasPlaceholder(s.Gate + s.Value) }

// HasPlaceholder is IsTemplate for a name or a value alone.
func HasPlaceholder(text string) bool { return strings.ContainsAny(text, "${}<>%@") }

// The flags that say which version a program behaves as.
const (
	EmulatedVersion         = "emulated-version"
	MinCompatibilityVersion = "min-compatibility-version"
)

// Group is the settings that one program starts with.
type Group struct {
	Owner
	File     string
	Settings []Setting
	// Versions are what the two version flags are given for Kubernetes. The Gate of each is the flag's name.
	Versions []Setting
	// FromConfig is set if the settings come from a configuration file, and not from flags.
	FromConfig bool
	// IsPart is set for a variable or a patch's operation, which adds to the others of its file or replaces one.
	IsPart bool
}

// SplitList reads "A=true,kube:B=false" as component-base does, and "+a,-b" too.
func SplitList(list string) []Setting {
	var settings []Setting
	for item := range strings.SplitSeq(list, ",") {
		name, value, hasValue := strings.Cut(item, "=")
		name, prefixed := strings.CutPrefix(strings.TrimSpace(name), "kube:")
		name = strings.TrimPrefix(name, ":") // an empty prefix is none
		sign := ""
		if !hasValue && strings.IndexAny(name, "+-") == 0 {
			sign, name = name[:1], name[1:]
		}
		if name != "" {
			settings = append(settings, Setting{Gate: name, Value: strings.TrimSpace(value), Prefixed: prefixed, Sign: sign})
		}
	}
	return settings
}

// splitVersions returns what "1.31" or "kube=1.31,other=2.0" gives Kubernetes.
func splitVersions(list string) []string {
	var versions []string
	for item := range strings.SplitSeq(list, ",") {
		version := strings.TrimPrefix(strings.TrimSpace(item), "kube=")
		if version != "" && !strings.Contains(version, "=") {
			versions = append(versions, version)
		}
	}
	return versions
}
