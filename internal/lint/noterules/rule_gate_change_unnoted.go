package noterules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gatelog/gatelog/changelog"
	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/lint"
	"github.com/gatelog/gatelog/internal/text/english"
)

var gateChangeUnnoted = rule{
	Rule: lint.Rule{
		Name: "gate-change-unnoted", Severity: lint.Warning,
		Summary: "A gate changed, and no note names it.",
		Doc:     "It is an error where the pull request says NONE. Over a release, any note that names the gate answers it.",
	},
	whole: func(p *pass) {
		for _, change := range p.Release.Gates {
			if p.isNamed(change.Gate) {
				continue
			}
			f := lint.Finding{
				Gate: change.Gate, Detail: block(sentence(change.Change)),
				Message: fmt.Sprintf("%s %s, and no release note names it; add a sentence such as this", change.Gate, describe(change.Change)),
			}
			number := 0
			if len(change.PRs) > 0 {
				number = change.PRs[len(change.PRs)-1]
			}
			if pr := p.byNumber[number]; pr != nil && pr.reason == changelog.ReasonNone {
				f.Severity = lint.Error
			} else if pr != nil && pr.reason == changelog.ReasonFiltered {
				continue
			}
			p.addAtGate(number, f)
		}
	},
}

func (p *pass) isNamed(gate string) bool {
	return slices.ContainsFunc(p.Release.Notes, func(note changelog.Note) bool {
		return strings.Contains(note.Text, gate) && slices.Contains(word.FindAllString(note.Text, -1), gate)
	})
}

var word = regexp.MustCompile(`\w+`)

func describe(change featuregates.Change) string {
	if change.From == nil || change.To == nil {
		return "was " + string(change.Kind())
	}
	return "changed (" + change.String() + ")"
}

func sentence(change featuregates.Change) string {
	gate := "the `" + change.Gate + "` feature gate"
	if change.To == nil {
		return "Removed " + gate + "."
	}
	stage, value := strings.Replace(strings.ToLower(string(change.To.Stage)), "ga", "GA", 1), english.OnOff(change.To.Default)+" by default"
	if change.To.Locked {
		value = "locked " + english.OnOff(change.To.Default)
	}
	switch {
	case change.From == nil:
		return fmt.Sprintf("Added %s (%s, %s).", gate, stage, value)
	case change.Promotes():
		return fmt.Sprintf("Promoted %s to %s. It is %s.", gate, stage, value)
	case change.To.Stage == featuregates.Deprecated && change.From.Stage != featuregates.Deprecated:
		return fmt.Sprintf("Deprecated %s. It is %s.", gate, value)
	}
	return fmt.Sprintf("Changed %s: it is now %s and %s.", gate, stage, value)
}
