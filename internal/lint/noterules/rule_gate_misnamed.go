package noterules

import (
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/lazyregexp"
)

var gateMisnamed = rule{
	Rule: lint.Rule{
		Name:     "gate-misnamed",
		Severity: lint.Warning,
		Summary:  "A note calls something a feature gate that is nearly a gate's name.",
		Doc:      "That is a slip of a letter or two, a dropped prefix, or the gate's Go identifier. Notes also name other programs' gates, so a name that is near nothing is fine.",
	},
	Run: eachAuthor(func(in *input, pr *pull, pass *lint.Pass) {
		for _, note := range pr.notes {
			for _, name := range calledGates(note.Text) {
				if meant := meantGate(in, name); meant != "" {
					f := pr.finding("the note calls %s a feature gate, and there is none of that name; did you mean %s?", name, meant)
					f.Gate = meant
					pass.Report(f)
				}
			}
		}
	}),
}

const (
	quotedName = "[`'\"*]*[A-Za-z][A-Za-z0-9]*[A-Z][A-Za-z0-9]*[`'\"*]*"
	nameList   = quotedName + `(?:(?:,|,? and|,? or) ` + quotedName + `)*`
	gateNoun   = `(?i:feature[- ]?(?:gate|flag)s?|gates?)\b`
)

var (
	// gatePhrase matches "the A and B feature gates", "feature gate: A" and "--feature-gates=A=true".
	gatePhrase  = lazyregexp.New(`(` + nameList + `) (?i:(?:alpha|beta|ga|stable) )?` + gateNoun + `|\b` + gateNoun + `:? (` + nameList + `)|feature-gates[= ]"?((?:\w+=\w+,?)+)`)
	mixedCase   = lazyregexp.New(`\b[A-Za-z][A-Za-z0-9]*[A-Z][A-Za-z0-9]*`)
	spaceInNote = lazyregexp.New(`\s+`)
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

// meantGate returns the gate that a wrong name probably stands for, or "".
func meantGate(in *input, name string) string {
	if _, wasGate := in.before[name]; wasGate || in.isGate(name) {
		return ""
	}
	if gate := in.byIdentifier[name]; gate != "" {
		return gate
	}
	if in.Foreign(name) {
		return ""
	}
	slips := min(2, len(name)/6) // a longer name may have more wrong letters
	if nearest, edits := in.spellings.Nearest(name, slips); nearest != "" && !isOtherVersion(name, nearest, edits) {
		return nearest
	}
	for _, gate := range in.gateNames {
		if isMostOf(name, gate) {
			return gate
		}
	}
	return ""
}

// isOtherVersion tells "V2" for "V1", which is another gate, from a slip. With no edits, only the letter case differs.
func isOtherVersion(name, gate string, edits int) bool {
	const digits = "0123456789"
	return edits > 0 && strings.TrimRight(name, digits) == strings.TrimRight(gate, digits)
}

// isMostOf reports whether a name is a gate's, but for a short word that was dropped at either end or added in front.
func isMostOf(name, gate string) bool {
	short := min(len(gate), len(name))
	long := max(len(gate), len(name))
	if short < 10 || 10*short < 7*long {
		return false
	}
	return strings.HasSuffix(gate, name) || strings.HasPrefix(gate, name) || strings.HasSuffix(name, gate)
}
