package noterules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/internal/notes/label"
)

// knownLabels are the kinds and SIGs that the project is seen to have.
type knownLabels struct {
	kinds, sigs []string
	usesSIGs    bool
}

var templateCommand = regexp.MustCompile(`(?m)(?:^|[\s>` + "`" + `])/(kind|sig) +([a-z][\w-]*)`)

var sigCommand = regexp.MustCompile("(?:^|[\\s>`])/sig(?:$|[\\s`])")

func findKnownLabels(facts Facts) knownLabels {
	kinds := facts.Config.Kinds()
	sigs := slices.Clone(facts.Config.Known.SIGs)
	for _, match := range templateCommand.FindAllStringSubmatch(facts.Template, -1) {
		if match[1] == "kind" {
			kinds = append(kinds, match[2])
		} else {
			sigs = append(sigs, match[2])
		}
	}
	for _, pr := range facts.Pulls {
		kinds = append(kinds, label.Values(pr.Labels, facts.Config.Notes.Labels.Kind)...)
		sigs = append(sigs, label.Values(pr.Labels, facts.Config.Notes.Labels.SIG)...)
	}
	slices.Sort(kinds)
	slices.Sort(sigs)
	return knownLabels{kinds: slices.Compact(kinds), sigs: slices.Compact(sigs), usesSIGs: usesSIGs(facts)}
}

func usesSIGs(facts Facts) bool {
	if facts.Config.Rules["missing-sig"] != "" || sigCommand.MatchString(facts.Template) {
		return true
	}
	asksForSIG := func(name string) bool { return strings.HasSuffix(name, "needs-sig") }
	for _, pr := range facts.Pulls {
		if slices.ContainsFunc(pr.Labels, asksForSIG) {
			return true
		}
	}
	withSIG := 0
	for _, note := range facts.Release.Notes {
		if len(note.SIGs) > 0 {
			withSIG++
		}
	}
	return withSIG > 0 && 2*withSIG >= len(facts.Release.Notes)
}
