package gaterules

import (
	"bytes"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/lint"
)

var missingKEP = rule{
	Rule: lint.Rule{
		Name:     "missing-kep",
		Severity: lint.Warning,
		Summary:  "A gate has no link to its design.",
		Doc: "A `kep:`, `issue:`, `pr:` or `main PR:` line counts (`gates.linkTags` narrows that), and so does a KEP address anywhere in the comment. " +
			"It is an error for a gate that is new since `--base`, if most gates there have a link. With `--keps` it suggests the KEP that lists the gate, and `--fix` adds that link.",
	},
	needs: func(in *input, needs *Needs) {
		needDeclarationTexts(in, needs)
		needKEPPaths(in, needs)
	},
	run: func(in *input, pass *lint.Pass) {
		isLinked := func(d decl.Declaration) bool { return hasLink(d, in.Config.Gates.LinkTags) }
		linksAreUsual := in.baseGates.most(isLinked)
		for _, d := range in.ownGates {
			if isLinked(d) || in.isKubernetesList(d) {
				continue
			}
			f := missingLink(in, d)
			if linksAreUsual && !in.baseGates.has(d.Name) {
				f.Severity = lint.Error
			}
			pass.Report(f)
		}
	},
}

func hasLink(d decl.Declaration, tags []string) bool {
	for _, address := range d.Links {
		// A registry has no tags, so any link counts there.
		if _, isKEP := kep.ParseLink(address); isKEP || !isGo(d.File) {
			return true
		}
	}
	return slices.ContainsFunc(d.Comment, func(line decl.Line) bool {
		tag, _ := line.Tag()
		return slices.Contains(tags, tag) && line.Links() != nil
	})
}

func missingLink(in *input, d decl.Declaration) lint.Finding {
	advice, addLink := `add "// kep: %s" to its comment`, addLinkToComment
	if !isGo(d.File) {
		advice, addLink = `add "links: [%s]"`, addLinkToRegistry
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
