package gaterules

import (
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/edit"
	"github.com/gatelog/gatelog/internal/lint"
)

var missingKEP = rule{
	Rule: lint.Rule{
		Name:     "missing-kep",
		Severity: lint.Warning,
		Summary:  "A gate has no link to its design.",
		Doc: "A `kep:`, `issue:`, `pr:` or `main PR:` line counts, as do a tag that the project uses throughout and a link to a design document. " +
			"`gates.linkTags` narrows that, and a KEP's address always counts. It is an error for a gate that is new since `--base`, if most gates there, and more than one, have a link. " +
			"If a project has more than five gates, and under a fifth of them have a link, a single finding says so, unless the config gives this rule a severity. " +
			"With `--keps` it suggests the KEP that lists the gate, and `--fix` adds that link.",
	},
	needs: func(in *input, needs *Needs) {
		needDeclarationTexts(in, needs)
		needKEPPaths(in, needs)
	},
	run: func(in *input, pass *lint.Pass) {
		before := decl.NewHabits(in.baseGates, in.Config.Gates.LinkTags)
		isAskedFor := in.Config.Rules["missing-kep"] != ""
		var unexpected gateList
		for _, d := range in.ownGates {
			if in.habits.HasLink(d) || in.isKubernetesList(d) {
				continue
			}
			// A change that shifts the project's habit must not turn old gates into findings.
			if old, existed := in.baseGates.find(d.Name); existed && in.OnlyNew && !before.HasLink(old) {
				pass.Abstain()
				continue
			}
			if !isAskedFor && !in.habits.Expects(d) {
				unexpected = append(unexpected, d)
				continue
			}
			f := missingLink(in, d)
			if before.AreLinksRequired() && !in.baseGates.has(d.Name) {
				f.Severity = lint.Error
			}
			pass.Report(f)
		}
		reportRareLinks(in, pass, unexpected)
	},
}

// reportRareLinks says it once, and never of a change, which has not made it so.
func reportRareLinks(in *input, pass *lint.Pass, unlinked gateList) {
	if len(unlinked) > 0 {
		pass.Abstain()
	}
	if policed := unlinked.policed(); len(policed) > 0 && (in.Base == nil || !in.OnlyNew) {
		const advice = `set "rules: {missing-kep: warning}" to have each one named, or "off" if the project has no such documents`
		pass.Report(finding("", policed[0].Home(), "few or none of the gates link to a KEP or another design; %s", advice))
	}
}

func missingLink(in *input, d decl.Declaration) lint.Finding {
	advice := `add "// kep: %s" to its comment`
	if !d.IsInGo() {
		advice = `add "links: [%s]"`
	}
	if d.Pattern != "" {
		return finding(d.Name, d.Home(), "%s has no link to its design; give it one, as other gates here have", d.Name)
	}
	message := "%s has no KEP link; " + advice
	suggested := in.suggestions(d.Name)
	if len(suggested) == 1 {
		f := finding(d.Name, d.Home(), message, d.Name, suggested[0])
		f.Fix = edit.AddLink(in.Texts[f.File], d, suggested[0])
		return f
	}
	f := finding(d.Name, d.Home(), message, d.Name, "URL")
	if len(suggested) > 1 {
		f.Detail = "These KEPs list it:\n" + strings.Join(suggested, "\n")
	}
	return f
}

// isKubernetesList reports whether a gate is in the format that has no field for links or prose.
func (in *input) isKubernetesList(d decl.Declaration) bool {
	return edit.IsKubernetesList(in.Texts[d.File], d)
}
