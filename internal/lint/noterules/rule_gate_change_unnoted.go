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
		Name:     "gate-change-unnoted",
		Severity: lint.Warning,
		Summary:  "A gate changed, and no note names it.",
		Doc:      "It is an error where the pull request says NONE. Over a release, any note that names the gate answers it.",
	},
	Run: func(in *input, pass *lint.Pass) {
		named := wordsOf(in.Release.Notes)
		for _, change := range in.Release.Gates {
			number := 0
			if len(change.PRs) > 0 {
				number = change.PRs[len(change.PRs)-1]
			}
			var reason changelog.Reason
			if pr := in.byNumber[number]; pr != nil {
				reason = pr.reason
			}
			if named[change.Gate] || reason == changelog.ReasonFiltered {
				continue
			}
			f := finding(number, "%s %s, and no release note names it; add a sentence such as this", change.Gate, describe(change.Change))
			f.Detail = in.sample(number, sentence(change.Change))
			if reason == changelog.ReasonNone {
				f.Severity = lint.Error
			}
			pass.Report(in.atGate(change.Gate, f))
		}
	},
}

var (
	word = regexp.MustCompile(`\w+`)
	// dottedName matches a gate such as "receiver.newMetrics" or "fast-path".
	dottedName = regexp.MustCompile(`\w+(?:[.-]\w+)+`)
)

func wordsOf(notes []changelog.Note) map[string]bool {
	words := map[string]bool{}
	for _, note := range notes {
		for _, w := range slices.Concat(word.FindAllString(note.Text, -1), dottedName.FindAllString(note.Text, -1)) {
			words[w] = true
		}
	}
	return words
}

func describe(change featuregates.Change) string {
	if kind := change.Kind(); kind == featuregates.ChangeAdded || kind == featuregates.ChangeRemoved {
		return "was " + string(kind)
	}
	return "changed (" + change.String() + ")"
}

// sentence returns a note that would tell of a change.
func sentence(change featuregates.Change) string {
	gate := "the `" + change.Gate + "` feature gate"
	if change.To == nil {
		return "Removed " + gate + "."
	}
	stage := string(change.To.Stage)
	if change.To.Stage != featuregates.GA {
		stage = strings.ToLower(stage)
	}
	value := english.OnOff(change.To.Default) + " by default"
	if change.To.Locked {
		value = "locked " + english.OnOff(change.To.Default)
	}
	switch {
	case change.Backdated != nil:
		return fmt.Sprintf("Added %s (%s, %s). Until now the feature was %s.", gate, stage, value, english.OnOff(change.Backdated.Default))
	case stage == "" && change.From == nil:
		return fmt.Sprintf("Added %s (%s).", gate, value)
	case stage == "":
		return fmt.Sprintf("Changed %s: it is now %s.", gate, value)
	case change.From == nil:
		return fmt.Sprintf("Added %s (%s, %s).", gate, stage, value)
	case change.Promotes():
		return fmt.Sprintf("Promoted %s to %s. It is %s.", gate, stage, value)
	case change.To.Stage == featuregates.Deprecated && change.From.Stage != featuregates.Deprecated:
		return fmt.Sprintf("Deprecated %s. It is %s.", gate, value)
	}
	return fmt.Sprintf("Changed %s: it is now %s and %s.", gate, stage, value)
}
