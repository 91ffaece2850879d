package featuregates

import (
	"fmt"
	"strings"

	"github.com/gatelog/gatelog/internal/text/english"
)

// Stage is how far a feature has come. It is empty for a gate whose project gives it none.
type Stage string

// The stages, in the order in which a gate passes through them.
const (
	Alpha      Stage = "Alpha"
	Beta       Stage = "Beta"
	GA         Stage = "GA"
	Deprecated Stage = "Deprecated"
)

// UnmarshalText accepts a stage in any letter case, "stable" for GA, and "none" or nothing for no stage.
func (s *Stage) UnmarshalText(text []byte) error {
	switch strings.ToLower(strings.TrimSpace(string(text))) {
	case "alpha":
		*s = Alpha
	case "beta":
		*s = Beta
	case "ga", "stable":
		*s = GA
	case "deprecated":
		*s = Deprecated
	case "none", "":
		*s = ""
	default:
		return fmt.Errorf("%q is not a stage; write Alpha, Beta, GA or Deprecated", text)
	}
	return nil
}

// Spec is one entry in a gate's life.
type Spec struct {
	// Version is when the entry takes effect. It is zero in an unversioned gate.
	Version Version `json:"version,omitzero" yaml:"version,omitempty"`
	Stage   Stage   `json:"stage" yaml:"stage"`
	Default bool    `json:"default" yaml:"default"`
	// Locked means that the gate can be set only to its default.
	Locked bool `json:"locked" yaml:"locked,omitempty"`
	// MinCompatibilityVersion holds the entry back until a program no longer
	// has to be compatible with anything older.
	MinCompatibilityVersion Version `json:"minCompatibilityVersion,omitzero" yaml:"minCompatibilityVersion,omitempty"`
	// OrEarlier means that Version is only where a history begins, and the state may be older.
	OrEarlier bool `json:"orEarlier,omitempty" yaml:"orEarlier,omitempty"`
}

// Since says when the entry took effect: "1.30", "1.26 or earlier", or nothing in an unversioned gate.
func (s Spec) Since() string {
	if s.OrEarlier {
		return s.Version.String() + " or earlier"
	}
	return s.Version.String()
}

// SameState reports whether two entries have the same stage, default and lock.
func (s Spec) SameState(other Spec) bool {
	return s.Stage == other.Stage && s.Default == other.Default && s.Locked == other.Locked
}

// State describes the entry without its versions: "Beta, on by default".
func (s Spec) State() string {
	value := english.OnOff(s.Default) + " by default"
	if s.Locked {
		value = "locked " + english.OnOff(s.Default)
	}
	if s.Stage == "" {
		return value
	}
	return string(s.Stage) + ", " + value
}
