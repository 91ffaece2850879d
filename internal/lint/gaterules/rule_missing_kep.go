package gaterules

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/gates/kep"
	"github.com/gatelog/gatelog/internal/lint"
)

var missingKEP = rule{
	Rule: lint.Rule{
		Name: "missing-kep", Severity: lint.Warning,
		Summary: "A gate has no link to its design.",
		Doc: "A `kep:`, `issue:`, `pr:` or `main PR:` line counts (`gates.linkTags` narrows that), and so does a KEP address anywhere in the comment. " +
			"It is an error for a gate that is new since `--base`, if most gates there have a link. With `--keps` it suggests the KEP that lists the gate, and `--fix` adds that link.",
	},
	run: func(p *pass) {
		for _, d := range p.gates.own() {
			if p.hasLink(d) || isKubernetesList(p.text(d.File), d) {
				continue
			}
			f := lint.Finding{Gate: d.Name}
			link := "URL"
			if suggested := p.suggestions(d.Name); len(suggested) == 1 {
				link, f.Fix = suggested[0], p.linkAddition(d, suggested[0])
			} else if suggested != nil {
				f.Detail = "These KEPs list it:\n" + strings.Join(suggested, "\n")
			}
			if f.Message = fmt.Sprintf("%s has no KEP link; add \"// kep: %s\" to its comment", d.Name, link); !isGo(d.File) {
				f.Message = fmt.Sprintf("%s has no KEP link; add \"links: [%s]\"", d.Name, link)
			}
			if _, existed := p.baseGates.find(d.Name); !existed && p.baseGates.most(p.hasLink) {
				f.Severity = lint.Error
			}
			p.add(d.Home(), f)
		}
	},
}

func (p *pass) hasLink(d decl.Declaration) bool {
	isKEP := func(address string) bool { _, ok := kep.ParseLink(address); return ok }
	return !isGo(d.File) && len(d.Links) > 0 || slices.ContainsFunc(d.Links, isKEP) || slices.ContainsFunc(d.Comment, func(line decl.Line) bool {
		tag, _ := line.Tag()
		return slices.Contains(p.Config.Gates.LinkTags, tag) && line.Links() != nil
	})
}

// isKubernetesList reports whether a gate is in the format that has no place for links or prose.
func isKubernetesList(text []byte, d decl.Declaration) bool {
	return !isGo(d.File) && bytes.Contains(text[d.Whole.Start.Offset:d.Whole.End.Offset], []byte("versionedSpecs"))
}
