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
func (c *checker) sortOut(groups []Group) (judged []Group, rest []Unjudged) {
	for _, g := range groups {
		if len(g.Settings) == 0 {
			continue
		}
		if reason := c.whyNot(g); reason != "" {
			rest = append(rest, unjudged(g.Settings, reason))
			continue
		}
		for _, setting := range g.Settings {
			if prefix, _, ok := strings.Cut(setting.Gate, ":"); setting.isTemplate() {
				rest = append(rest, unjudged([]Setting{setting}, "it is filled in later; render the file first"))
			} else if ok {
				rest = append(rest, unjudged([]Setting{setting}, "it is for the component "+prefix+", which has its own gates"))
			}
		}
		judged = append(judged, g)
	}
	return judged, rest
}

func (s Setting) isJudged() bool { return !s.isTemplate() && !strings.Contains(s.Gate, ":") }

// whyNot says why a group is not judged, or "" if it is.
func (c *checker) whyNot(g Group) string {
	isOurs := func(s Setting) bool { _, near := spelling.Suggest(s.Gate, c.names); return near }
	isOther := func(s Setting) bool { return !isOurs(s) && !strings.HasPrefix(s.Gate, "All") }
	isKubernetes := func(s Setting) bool { return c.IsKubernetesGate(s.Gate) }
	switch {
	case g.Settings[0].File == "", slices.Contains(c.Programs, g.Program):
		return ""
	case g.Program == kubeadm:
		return "these are kubeadm's own gates"
	case g.isKubernetes() && (c.ofKubernetes || slices.ContainsFunc(g.Settings, isOurs) || !slices.ContainsFunc(g.Settings, isKubernetes)):
		return ""
	case !c.ofKubernetes && !g.isKubernetes() && slices.ContainsFunc(g.Settings, isOurs):
		return ""
	case g.Program == "" && !g.FromConfig && !slices.ContainsFunc(g.Settings, isOther):
		return "" // bare flags that name only our gates
	case g.Program == "":
		return "nothing says which program these are for"
	}
	return fmt.Sprintf("%s has its own gates; pass --program %[1]q if they are the registry's", g.Program)
}
