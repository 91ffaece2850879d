package upgrade

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/settings"
)

var gateDoubtful = rule{
	Rule: lint.Rule{
		Name:     "gate-doubtful",
		Severity: lint.Error,
		Summary:  "Nothing shows whose a setting is, and it would stop a component of Kubernetes.",
		Doc: "It is found only beside a name that is or was a gate of Kubernetes. If the settings are another program's, " +
			"pass `--foreign` with their file or folder.",
	},
	Run: func(p *process, pass *lint.Pass) {
		for _, f := range p.ifOurs {
			advice := ""
			if p.group.IsKubernetes() {
				advice = fmt.Sprintf("--program %q to settle that, or ", p.group.Program)
			}
			f.Message = fmt.Sprintf("nothing shows whose setting this is. If it is Kubernetes', %s. Pass %s--foreign %s if it is another program's",
				strings.TrimSuffix(f.Message, "?"), advice, asArgument(f.File))
			pass.Report(f)
		}
	},
}

// stdinName is what a finding calls standard input.
const stdinName = "stdin"

func asArgument(file string) string {
	if file == stdinName {
		return "-"
	}
	return file
}

// isDoubtful reports whether a group that is not judged may still be Kubernetes'. One with none of its gates is taken for another program's.
func (c *catalog) isDoubtful(g settings.Group) bool {
	isUntold := g.Program == "" || g.Guessed || g.IsVague
	isOurs := func(s settings.Setting) bool { return c.gates[s.Gate].Name != "" }
	// No component takes a bare name, so a program that is given one has a syntax of its own.
	isBare := func(s settings.Setting) bool { return s.Value == "" && !s.IsTemplate() }
	if !c.ofKubernetes || !isUntold || c.isForeign(g) || slices.ContainsFunc(g.Settings, isBare) {
		return false
	}
	return slices.ContainsFunc(g.Settings, isOurs) && !slices.ContainsFunc(g.Versions, settings.Setting.IsTemplate)
}

// isForeign reports whether the user has said that a group is another program's. That holds only where the file does not say whose it is.
func (c *catalog) isForeign(g settings.Group) bool {
	return !g.IsSurelyKubernetes() && slices.ContainsFunc(c.Foreign, func(path string) bool {
		below, err := filepath.Rel(path, asArgument(g.File))
		return err == nil && filepath.IsLocal(below)
	})
}

// doubts returns what would be errors if a group were Kubernetes'.
func (c *catalog) doubts(g settings.Group) []lint.Finding {
	ours := g
	ours.Owner = settings.Owner{Program: settings.EveryComponent}
	if g.IsKubernetes() {
		ours.Program = g.Program
	}
	isMild := func(f lint.Finding) bool { return f.Severity != lint.Error }
	found := slices.DeleteFunc(c.judge(ours, []settings.Group{ours}), isMild)
	for i := range found {
		found[i].Severity = "" // it is gate-doubtful's to say
	}
	return lint.Run([]rule{gateDoubtful}, &process{catalog: c, group: g, ifOurs: found}, c.Severities).Findings
}
