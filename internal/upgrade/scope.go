package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/text/spelling"
)

// Unjudged is settings that were found and not checked.
type Unjudged struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`
	Gates  []string `json:"gates"`
	Reason string   `json:"reason"`
}

func unjudged(settings []Setting, reason string) Unjudged {
	u := Unjudged{File: settings[0].File, Line: settings[0].Line, Reason: reason}
	for _, setting := range settings {
		u.Gates = append(u.Gates, setting.Gate)
	}
	return u
}

// sortOut keeps of each group what the registry can speak for.
func (c *catalog) sortOut(groups []Group) (judged []Group, rest []Unjudged) {
	for _, g := range groups {
		if len(g.Settings) == 0 {
			continue
		}
		if reason := c.whyNot(g); reason != "" {
			rest = append(rest, unjudged(g.Settings, reason))
			continue
		}
		for _, setting := range g.Settings {
			if reason := setting.whyNot(); reason != "" {
				rest = append(rest, unjudged([]Setting{setting}, reason))
			}
		}
		judged = append(judged, g)
	}
	return judged, rest
}

func (s Setting) isJudged() bool { return s.whyNot() == "" }

// whyNot says why a setting is not judged, or "" if it is.
func (s Setting) whyNot() string {
	if s.isTemplate() {
		return "it is filled in later; render the file first"
	}
	if prefix, _, hasPrefix := strings.Cut(s.Gate, ":"); hasPrefix {
		return "it is for the component " + prefix + ", which has its own gates"
	}
	return ""
}

// whyNot says why a group is not judged, or "" if it is.
func (c *catalog) whyNot(g Group) string {
	isOnCommandLine := g.Settings[0].File == ""
	switch {
	case isOnCommandLine, slices.Contains(c.Programs, g.Program):
		return ""
	case g.Program == kubeadm:
		return "these are kubeadm's own gates"
	case c.speaksFor(g):
		return ""
	case g.Program == "":
		return "nothing says which program these are for"
	}
	return fmt.Sprintf("%s has its own gates; pass --program %[1]q if they are the registry's", g.Program)
}

// speaksFor reports whether the registry is that of the group's program.
func (c *catalog) speaksFor(g Group) bool {
	isKubernetes := func(s Setting) bool { return c.IsKubernetesGate(s.Gate) }
	if g.isKubernetes() {
		return c.ofKubernetes || slices.ContainsFunc(g.Settings, c.isListed) || !slices.ContainsFunc(g.Settings, isKubernetes)
	}
	if !c.ofKubernetes && slices.ContainsFunc(g.Settings, c.isListed) {
		return true
	}
	// Flags of no known program count if they name only the registry's gates.
	isOther := func(s Setting) bool { return !c.isListed(s) && !strings.HasPrefix(s.Gate, "All") }
	return g.Program == "" && !g.FromConfig && !slices.ContainsFunc(g.Settings, isOther)
}

// isListed reports whether a setting names one of the registry's gates, or nearly does.
func (c *catalog) isListed(s Setting) bool {
	_, isNear := spelling.Suggest(s.Gate, c.names)
	return isNear
}
