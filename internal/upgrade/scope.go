package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/settings"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

// Unjudged is settings that were found and not checked. It has no gates if it is a whole file.
type Unjudged struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`
	Gates  []string `json:"gates"`
	Reason string   `json:"reason"`
}

func unjudged(settings []settings.Setting, reason string) Unjudged {
	u := Unjudged{File: settings[0].File, Line: settings[0].Line, Reason: reason}
	for _, setting := range settings {
		u.Gates = append(u.Gates, setting.Gate)
	}
	return u
}

// CountUnjudged counts the settings that were not judged, and a file as one.
func (r Result) CountUnjudged() int {
	count := 0
	for _, u := range r.Unjudged {
		count += max(1, len(u.Gates))
	}
	return count
}

// countJudged counts a setting once, however many programs it goes to.
func (c *catalog) countJudged(groups []settings.Group) int {
	judged := map[settings.Setting]bool{}
	for _, g := range groups {
		for _, setting := range slices.Concat(g.Settings, g.Versions) {
			if c.whyNotJudged(g, setting) == "" {
				judged[setting] = true
			}
		}
	}
	return len(judged)
}

// sortOut keeps the groups that the registry can speak for, and lists all settings that it cannot. Of those, the doubtful ones may be its own.
func (c *catalog) sortOut(groups []settings.Group) (judged, doubtful []settings.Group, rest []Unjudged) {
	for _, g := range groups {
		all := slices.Concat(g.Settings, g.Versions)
		if len(all) == 0 {
			continue
		}
		if reason := c.whyNot(g); reason != "" {
			rest = append(rest, unjudged(all, reason))
			if c.isDoubtful(g) {
				doubtful = append(doubtful, g)
			}
			continue
		}
		for _, setting := range g.Settings {
			if reason := c.whyNotJudged(g, setting); reason != "" {
				rest = append(rest, unjudged([]settings.Setting{setting}, reason))
			}
		}
		judged = append(judged, g)
	}
	return judged, doubtful, rest
}

const filledInLater = "filled in later; render the file first"

// whyNotJudged says why one setting of a judged group is not, or "" if it is.
func (c *catalog) whyNotJudged(g settings.Group, s settings.Setting) string {
	prefix, _, hasPrefix := strings.Cut(s.Gate, ":")
	_, isKnown := c.gates[s.Gate]
	switch {
	case s.IsTemplate():
		return "it is " + filledInLater
	case hasPrefix:
		return "it is for the component " + prefix + ", which has its own gates"
	case slices.Contains(c.Assumed, s.Gate):
		return "the list of " + c.To.String() + " leaves out the gates of client-go"
	case c.isUndecided(s.Gate):
		return "the registry gives it two entries for one version, and not the condition between them"
	case c.syntaxOf(s.Gate) == featuregates.Signed && !c.isListed(s):
		// Such a program is put together from plug-ins, and each brings gates of its own.
		return "the registry does not have it, and it may be a plug-in's; `gates history --merge` adds the gates of another repository"
	case g.Lenient != "" && !isKnown:
		return "it is no gate of Kubernetes, and may be one of " + g.Lenient + "'s own"
	}
	return ""
}

// whyNot says why a group is not judged, or "" if it is.
func (c *catalog) whyNot(g settings.Group) string {
	isAskedFor := g.File == "" || slices.Contains(c.Programs, g.Program)
	advice := fmt.Sprintf("; pass --program %q if these are the registry's gates", g.Program)
	switch {
	case slices.ContainsFunc(g.Versions, settings.Setting.IsTemplate):
		return "the version that the program emulates is " + filledInLater
	case isAskedFor:
		return ""
	case g.HasOwnGates:
		return "these are " + g.Program + "'s own gates"
	case c.isForeign(g):
		return "--foreign says that these are another program's"
	case c.speaksFor(g):
		return ""
	case g.Program == "":
		return "nothing says which program these are for; if they are the registry's gates, check them with --feature-gates"
	case !c.ofKubernetes:
		return g.Program + " is given none of the registry's gates" + advice
	case g.IsKubernetes() && !slices.ContainsFunc(g.Settings, c.isListed):
		return "none is a gate of Kubernetes, and only a key suggests " + g.Program + advice
	case g.IsKubernetes():
		return "these may be for " + g.Program + ", but not all are gates of Kubernetes" + advice
	}
	return g.Program + " is not known to be a component of Kubernetes" + advice
}

// speaksFor reports whether the registry is that of the group's program.
func (c *catalog) speaksFor(g settings.Group) bool {
	isKubernetes := func(s settings.Setting) bool { return c.IsKubernetesGate(s.Gate) }
	isOther := func(s settings.Setting) bool { return !c.isListed(s) && !decl.IsBlanket(s.Gate) && !s.IsTemplate() }
	switch {
	case !c.ofKubernetes && slices.ContainsFunc(g.Settings, c.isListed):
		return true
	case g.IsSurelyKubernetes():
		return c.ofKubernetes || !slices.ContainsFunc(g.Settings, isKubernetes)
	}
	return g.Guessed && !slices.ContainsFunc(g.Settings, isOther)
}

// isListed reports whether a setting names one of the registry's gates, or nearly does.
func (c *catalog) isListed(s settings.Setting) bool {
	_, isNear := spelling.Suggest(s.Gate, c.names)
	return isNear
}
