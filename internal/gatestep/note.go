package gatestep

import (
	"fmt"
	"strings"

	"github.com/gatelog/gatelog/featuregates"
	"github.com/gatelog/gatelog/internal/text/english"
)

// note returns the release note, in words that the rules on notes can check against the code.
func (s *step) note() string {
	gate := fmt.Sprintf("the `%s` feature gate", s.Name)
	switch s.Kind {
	case Add:
		return sentences(fmt.Sprintf("Added %s, which is %s and %s.", gate, stageName(s.To.Stage), valueOf(*s.To)), s.Gate.Description)
	case Promote:
		return sentences(fmt.Sprintf("Promoted %s to %s.", gate, stageName(s.To.Stage)), s.newValue())
	case Deprecate:
		return sentences(fmt.Sprintf("Deprecated %s.", gate), s.newValue(), s.Reason)
	case Set:
		return sentences(fmt.Sprintf("Changed %s.", gate), s.newValue())
	case Remove:
		behaviour := "Its feature is always on."
		if !s.From.Default {
			behaviour = "Its feature is no longer available."
		}
		return sentences(fmt.Sprintf("Removed %s.", gate), behaviour, "Delete it from your configuration if you set it.")
	}
	return "NONE"
}

func stageName(stage featuregates.Stage) string {
	if stage == featuregates.GA {
		return string(stage)
	}
	return strings.ToLower(string(stage))
}

func valueOf(state featuregates.Spec) string {
	switch {
	case state.Locked && state.Default:
		return "always enabled"
	case state.Locked:
		return "always disabled"
	case state.Default:
		return "enabled by default"
	}
	return "disabled by default"
}

func (s *step) newValue() string {
	switch {
	case s.To.Locked && (!s.From.Locked || s.From.Default != s.To.Default):
		return fmt.Sprintf("It is now %s, and can no longer be turned %s.", valueOf(*s.To), english.OnOff(!s.To.Default))
	case s.To.Default != s.From.Default:
		return fmt.Sprintf("It is now %s.", valueOf(*s.To))
	case s.From.Locked && !s.To.Locked:
		return fmt.Sprintf("It can be turned %s again.", english.OnOff(!s.To.Default))
	case s.Kind == Promote:
		return fmt.Sprintf("It is still %s.", valueOf(*s.To))
	}
	return ""
}

// sentences joins those that are not empty into one line, each with a capital and a final stop.
func sentences(texts ...string) string {
	var all []string
	for _, text := range texts {
		text = strings.Join(strings.Fields(text), " ")
		if text == "" {
			continue
		}
		if !strings.ContainsAny(text[len(text)-1:], ".!?") {
			text += "."
		}
		all = append(all, english.Capitalize(text))
	}
	return strings.Join(all, " ")
}
