package noterules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/internal/notes/label"
	"github.com/gatelog/gatelog/internal/notes/maps"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/notes/body"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var unknownLabel = rule{
	Rule: lint.Rule{
		Name:     "unknown-label",
		Severity: lint.Warning,
		Summary:  "A /kind or /sig line, or a map, asks for a label that does not exist.",
		Doc:      "Known kinds are those of the sections, of the pull request template, of real labels and of `known.kinds`. In a description, a SIG is reported only if it is malformed or nearly a known one. In a map, which no bot has checked, it must be among real labels or `known.sigs`.",
	},
	Run: func(in *input, pass *lint.Pass) {
		eachPull(checkDescription)(in, pass)
		for _, m := range in.Maps {
			if in.byNumber[m.PR] != nil {
				checkEdit(in, pass, m, m.Edit)
			}
		}
	},
}

func checkDescription(in *input, pr *pull, pass *lint.Pass) {
	checkCommands(pass, pr, "kind", in.labels.kinds, func(string) bool { return true })
	// The project may have SIGs that nothing here names, so only a likely slip counts.
	checkCommands(pass, pr, "sig", in.labels.sigs, func(value string) bool {
		_, isNear := spelling.Suggest(value, in.labels.sigs)
		return isNear && len(value) > 3 || !body.IsLabelValue(value)
	})
}

func checkEdit(in *input, pass *lint.Pass, m maps.Map, edit changelog.Edit) {
	check := func(group, prefix string, values *[]string, known []string) {
		for _, value := range label.Typed(orNone(values), prefix) {
			if !slices.Contains(known, value) {
				pass.Report(atMap(m, finding(m.PR, "the map gives the %s %q, which is not known; %s", group, value, labelAdvice(value, known))))
			}
		}
	}
	check("kind", in.Config.Notes.Labels.Kind, edit.Kinds, in.labels.kinds)
	check("SIG", in.Config.Notes.Labels.SIG, edit.SIGs, in.labels.sigs)
	for _, entry := range orNone(edit.Entries) {
		checkEdit(in, pass, m, entry)
	}
}

func orNone[T any](list *[]T) []T {
	if list == nil {
		return nil
	}
	return *list
}

// checkCommands reports the first value of each command that is not known, and that isWrong confirms.
func checkCommands(pass *lint.Pass, pr *pull, group string, known []string, isWrong func(value string) bool) {
	for _, command := range pr.description.Commands(group) {
		i := slices.IndexFunc(command.Values, func(value string) bool { return !slices.Contains(known, value) && isWrong(value) })
		if i < 0 || command.Remove {
			continue
		}
		value := command.Values[i]
		pass.Report(finding(pr.Number, "%q asks for the label %q, which is not known; %s", command.Line, group+"/"+value, labelAdvice(value, known)))
	}
}

func labelAdvice(value string, known []string) string {
	if !strings.ContainsFunc(value, unicode.IsLetter) {
		return "remove it from the line"
	}
	if nearest, near := spelling.Suggest(value, known); near {
		return "did you mean " + nearest + "?"
	}
	for _, name := range known {
		if strings.HasPrefix(name, value) || strings.HasPrefix(value, name) {
			return "did you mean " + name + "?"
		}
	}
	return "use one of " + strings.Join(known, ", ")
}
