package gaterules

import (
	"bytes"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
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
	advice, addLink := `add "// kep: %s" to its comment`, addLinkToComment
	if !isGo(d.File) {
		advice, addLink = `add "links: [%s]"`, addLinkToRegistry
	}
	if d.Pattern != "" {
		return finding(d.Name, d.Home(), "%s has no link to its design; give it one, as other gates here have", d.Name)
	}
	message := "%s has no KEP link; " + advice
	suggested := in.suggestions(d.Name)
	if len(suggested) == 1 {
		f := finding(d.Name, d.Home(), message, d.Name, suggested[0])
		f.Fix = addLink(in.Texts[f.File], d, suggested[0])
		return f
	}
	f := finding(d.Name, d.Home(), message, d.Name, "URL")
	if len(suggested) > 1 {
		f.Detail = "These KEPs list it:\n" + strings.Join(suggested, "\n")
	}
	return f
}

// addLinkToComment puts the link above the gate, or below its owner if it has one.
func addLinkToComment(text []byte, d decl.Declaration, link string) []lint.Edit {
	home := d.Home().Start
	start := lineStart(text, home.Offset)
	if lead := strings.TrimSpace(string(text[start:home.Offset])); lead != "" && lead != "const" && lead != "var" {
		return nil // the gate shares its line
	}
	for _, line := range d.Comment {
		tag, _ := line.Tag()
		if tag != "owner" || line.Start.Filename != home.Filename || line.Start.Line >= home.Line {
			continue
		}
		if lead := text[lineStart(text, line.Start.Offset):line.Start.Offset]; bytes.Contains(lead, []byte("//")) {
			start = lineEnd(text, line.Start.Offset)
			break
		}
	}
	return insertion(text, start, "// kep: "+link+"\n")
}

// addLinkToRegistry puts the link below the gate's name, where that has a line to itself.
func addLinkToRegistry(text []byte, d decl.Declaration, link string) []lint.Edit {
	start, _, alone := ownLines(text, d.Whole)
	inBraces := text[d.Whole.Start.Offset] == '{'
	if !alone || inBraces || bytes.Contains(text[start:d.Whole.End.Offset], []byte("links:")) {
		return nil
	}
	indent := strings.Repeat(" ", d.Whole.Start.Column-1)
	return insertion(text, lineEnd(text, d.Key.Start.Offset), indent+"links: ["+link+"]\n")
}
