package noterules

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/gates/claims"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/spelling"
)

var gateMisnamed = rule{
	Rule: lint.Rule{
		Name:     "gate-misnamed",
		Severity: lint.Warning,
		Summary:  "A note calls something a feature gate that is nearly a gate's name.",
		Doc:      "That is a slip of a letter or two, a dropped prefix, or the gate's Go identifier. A name counts as a gate's if the note says so, gives it a stage or a default, or says that it is enabled. Notes also name other programs' gates, so a name that is near nothing is fine.",
	},
	Run: eachAuthor(func(in *input, pr *pull, pass *lint.Pass) {
		for _, note := range pr.notes {
			for _, name := range in.takenForGates(note.Text) {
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
	gatePhrase  = regexp.MustCompile(`(` + nameList + `) (?i:(?:alpha|beta|ga|stable) )?` + gateNoun + `|\b` + gateNoun + `:? (` + nameList + `)|feature-gates[= ]"?((?:\w+=\w+,?)+)`)
	mixedCase   = regexp.MustCompile(`\b[A-Za-z][A-Za-z0-9]*[A-Z][A-Za-z0-9]*`)
	spaceInNote = regexp.MustCompile(`\s+`)
)

// switched matches "when A is enabled" and "guarded by A".
var switched = regexp.MustCompile(`(` + nameList + `)(?: feature)? (?:is |are )?(?:en|dis)abled\b|\b(?:(?:guard|gat)ed by|behind|[Ee]nabl(?:e|ed|ing)|[Dd]isabl(?:e|ed|ing)) (?:the )?(` + nameList + `)` +
	`|(` + nameList + `) feature\b`)

// takenForGates returns the names that a note calls gates, and the slips for a gate's name that it treats as one.
func (in *input) takenForGates(note string) []string {
	names := namesIn(gatePhrase, note)
	// Another letter case, or a plural, is how people write of the field or the feature that a gate is named after.
	isSlip := func(name string) bool {
		if in.isGate(name) || !token.IsExported(name) {
			return false
		}
		nearest, edits := spelling.Meant(name, in.gateNames)
		return edits > 0 && strings.TrimSuffix(name, "s") != strings.TrimSuffix(nearest, "s")
	}
	treated := namesIn(switched, note)
	for _, c := range claims.InNote(note, in.Building, func(name string) bool { return in.isGate(name) || isSlip(name) }) {
		treated = append(treated, c.Gate)
	}
	for _, name := range treated {
		if isSlip(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// namesIn returns the names that a phrase captures in a note.
func namesIn(phrase *regexp.Regexp, note string) []string {
	var names []string
	for _, match := range phrase.FindAllStringSubmatch(spaceInNote.ReplaceAllString(note, " "), -1) {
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
	if nearest, edits := spelling.Meant(name, in.gateNames); nearest != "" && !isOtherVersion(name, nearest, edits) {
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
