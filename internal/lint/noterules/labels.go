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

func (p *pass) findKnownLabels() knownLabels {
	known := knownLabels{kinds: p.Config.Kinds(), sigs: slices.Clone(p.Config.Known.SIGs)}
	for _, match := range templateCommand.FindAllStringSubmatch(p.Template, -1) {
		if match[1] == "kind" {
			known.kinds = append(known.kinds, match[2])
		} else {
			known.sigs = append(known.sigs, match[2])
		}
	}
	names, asked := p.Config.Notes.Labels, false
	for _, pr := range p.Pulls {
		known.kinds = append(known.kinds, label.Values(pr.Labels, names.Kind)...)
		known.sigs = append(known.sigs, label.Values(pr.Labels, names.SIG)...)
		asked = asked || slices.ContainsFunc(pr.Labels, func(label string) bool { return strings.HasSuffix(label, "needs-sig") })
	}
	known.kinds, known.sigs = slices.Compact(slices.Sorted(slices.Values(known.kinds))), slices.Compact(slices.Sorted(slices.Values(known.sigs)))
	withSIG := 0
	for _, note := range p.Release.Notes {
		withSIG += min(1, len(note.SIGs))
	}
	known.usesSIGs = asked || p.Config.Rules["missing-sig"] != "" || sigCommand.MatchString(p.Template) || withSIG > 0 && 2*withSIG >= len(p.Release.Notes)
	return known
}
