package noterules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var unknownLabel = rule{
	Rule: lint.Rule{
		Name: "unknown-label", Severity: lint.Warning,
		Summary: "A /kind or /sig line asks for a label that does not exist.",
		Doc:     "Known kinds are those of the sections, of the pull request template, of real labels and of `known.kinds`. A SIG is reported only if it is malformed or nearly a known one.",
	},
	each: func(p *pass, pr *pull) {
		for _, group := range []struct {
			name  string
			known []string
		}{{"kind", p.labels.kinds}, {"sig", p.labels.sigs}} {
			for _, command := range pr.body.Commands(group.name) {
				i := slices.IndexFunc(command.Values, func(value string) bool {
					_, near := spelling.Suggest(value, group.known)
					return !slices.Contains(group.known, value) && (group.name == "kind" || near && len(value) > 3 || !body.IsLabelValue(value))
				})
				if i >= 0 && !command.Remove {
					p.reportf(pr.Number, "%q asks for the label %q, which is not known; %s", command.Line, group.name+"/"+command.Values[i], labelAdvice(command.Values[i], group.known))
				}
			}
		}
	},
}

func labelAdvice(value string, known []string) string {
	if !strings.ContainsFunc(value, unicode.IsLetter) {
		return "remove it from the line"
	}
	if nearest, near := spelling.Suggest(value, known); near {
		return "did you mean " + nearest + "?"
	}
	if i := slices.IndexFunc(known, func(label string) bool { return strings.HasPrefix(label, value) || strings.HasPrefix(value, label) }); i >= 0 {
		return "did you mean " + known[i] + "?"
	}
	return "use one of " + strings.Join(known, ", ")
}
