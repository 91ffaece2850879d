package noterules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/decl"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var gateMisnamed = rule{
	Rule: lint.Rule{
		Name: "gate-misnamed", Severity: lint.Warning,
		Summary: "A note calls something a feature gate that is nearly a gate's name.",
		Doc:     "That is a slip of a letter or two, a dropped prefix, or the gate's Go identifier. Notes also name other programs' gates, so a name that is near nothing is fine.",
	},
	each: func(p *pass, pr *pull) {
		for _, note := range pr.notes {
			for _, name := range calledGates(note.Text) {
				if meant := p.meantGate(name); meant != "" {
					p.add(pr.Number, lint.Finding{Gate: meant, Message: fmt.Sprintf("the note calls %s a feature gate, and there is none of that name; did you mean %s?", name, meant)})
				}
			}
		}
	},
}

const (
	quotedName = "[`'\"*]*[A-Za-z][A-Za-z0-9]*[A-Z][A-Za-z0-9]*[`'\"*]*"
	nameList   = quotedName + `(?:(?:,|,? and|,? or) ` + quotedName + `)*`
	gateNoun   = `(?i:feature[- ]?(?:gate|flag)s?|gates?)\b`
)

var (
	gatePhrase  = regexp.MustCompile(`(` + nameList + `) (?i:(?:alpha|beta|ga|stable) )?` + gateNoun + `|\b` + gateNoun + `:? (` + nameList + `)|feature-gates[= ]"?((?:\w+=\w+,?)+)`)
	mixedCase   = regexp.MustCompile(`\b[A-Za-z][A-Za-z0-9]*[A-Z][A-Za-z0-9]*`)
	spaceInNote = regexp.MustCompile(`\s+`)
)

// calledGates returns the names that a note calls feature gates.
func calledGates(note string) []string {
	var names []string
	for _, match := range gatePhrase.FindAllStringSubmatch(spaceInNote.ReplaceAllString(note, " "), -1) {
		for _, name := range mixedCase.FindAllString(strings.Join(match[1:], " "), -1) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (p *pass) meantGate(name string) string {
	gates := slices.Concat(p.After.Names(), p.Before.Names())
	if slices.Contains(gates, name) {
		return ""
	}
	for _, d := range p.Declarations {
		if slices.ContainsFunc(d.Constants, func(c decl.Constant) bool { return c.Name == name }) {
			return d.Name
		}
	}
	if p.Foreign(name) {
		return ""
	}
	// "V2" for "V1" is another gate, not a slip.
	withoutDigits := func(text string) string { return strings.TrimRight(text, "0123456789") }
	if nearest, edits := spelling.Nearest(name, gates); nearest != "" && edits <= min(2, len(name)/6) && (edits == 0 || withoutDigits(name) != withoutDigits(nearest)) {
		return nearest
	}
	for _, gate := range gates {
		if long, short := max(len(gate), len(name)), min(len(gate), len(name)); short >= 10 && 10*short >= 7*long &&
			(strings.HasSuffix(gate, name) || strings.HasPrefix(gate, name) || strings.HasSuffix(name, gate)) {
			return gate
		}
	}
	return ""
}
